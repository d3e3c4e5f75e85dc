package native_test

import (
	"testing"

	"abrowse/browser"
	"abrowse/internal/standin"
)

// expectLetGo checks that the session refuses its tab, and leaves the person's as it was.
func (s *scene) expectLetGo(tab browser.Tab, theirs *standin.Tab) {
	s.Helper()
	tabs, url := len(s.app.Tabs()), theirs.Evaluate(`location.href`)
	_, err := tab.Run(s.Context(), `document.title = "Touched"`)
	s.expectError(err, browser.CodeTabGone, "Open the page again")
	s.expectError(tab.Navigate(s.Context(), site+"/touched"), browser.CodeTabGone, "")
	s.must(s.driver.Close(s.Context()))
	s.expectTabs(tabs)
	if theirs.Evaluate(`document.title`) != "Page" || theirs.Evaluate(`location.href`) != url {
		s.Fatal("the person's tab was changed")
	}
}

func (s *scene) beside(seen *standin.Tab, url string) *standin.Tab {
	s.Helper()
	theirs, err := seen.OpenBeside(url)
	s.must(err)
	return theirs
}

func TestTabIsFollowedAmongOthers(t *testing.T) {
	test := func(s *scene) {
		tab, seen := s.open("/")
		s.expect(tab, `document.title = "Ours"`, "Ours")
		twin, err := seen.Duplicate()
		s.must(err)
		s.app.ReverseTabs()
		s.expect(tab, `document.title`, "Ours")

		s.follow(seen, site+"/next")
		s.app.ReverseTabs()
		s.expect(tab, `location.pathname`, "/next")

		s.app.ReverseTabs()
		s.must(s.driver.Close(s.Context()))
		if tabs := s.app.Tabs(); len(tabs) != 1 || tabs[0] != twin {
			s.Fatal("the wrong tab was closed")
		}
	}
	inBoth(t, test)
	t.Run("dia without byId", func(t *testing.T) { test(inDia(t, standin.NoByID)) })
}

func TestTabsThatKeepChangingPlaces(t *testing.T) {
	inBoth(t, func(s *scene) {
		tab, seen := s.open("/ours")
		s.beside(seen, site+"/theirs")
		mac.SetQuirks(standin.NoByID, standin.Shuffled)
		for range 8 {
			// Giving up is safe; the other tab's answer is not.
			if path, err := tab.Run(s.Context(), `location.pathname`); err == nil && path != "/ours" {
				s.Fatalf("the script ran in %s", path)
			}
		}
	}, standin.NoByID)
}

func TestTabThatTookThePlaceIsLeftAlone(t *testing.T) {
	for name, replace := range map[string]func(*scene, *standin.Tab) *standin.Tab{
		"same address": func(s *scene, seen *standin.Tab) *standin.Tab { return s.beside(seen, site+"/") },
		"other site":   func(s *scene, seen *standin.Tab) *standin.Tab { return s.beside(seen, otherSite+"/") },
		"duplicate": func(s *scene, seen *standin.Tab) *standin.Tab {
			twin, err := seen.Duplicate()
			s.must(err)
			return twin
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBoth(t, func(s *scene) {
				tab, seen := s.open("/")
				theirs := replace(s, seen)
				seen.Close()
				s.expectLetGo(tab, theirs)
			}, standin.NoByID)
		})
	}
}

func TestDiaFollowsTabToAnotherWindowAndSpace(t *testing.T) {
	s := inDia(t)
	tab, seen := s.open("/ours")
	seen.MoveToNewWindow()
	s.expect(tab, `location.pathname`, "/ours")
}

func TestSafariDoesNotSearchOtherWindows(t *testing.T) {
	s := inSafari(t)
	tab, seen := s.open("/")
	theirs := s.beside(seen, site+"/")
	seen.MoveToNewWindow()
	s.expectLetGo(tab, theirs)
}

func TestSafariFollowsLinkToAnotherSiteOnlyWhileAlone(t *testing.T) {
	s := inSafari(t)
	tab, seen := s.open("/")
	s.follow(seen, otherSite+"/away")
	s.expect(tab, `location.pathname`, "/away")
	s.must(tab.Close(s.Context()))

	tab, seen = s.open("/")
	theirs := s.beside(seen, site+"/")
	s.follow(seen, otherSite+"/away")
	s.expectLetGo(tab, theirs)
}

func TestSafariWithScriptsOffActsOnlyWhileAlone(t *testing.T) {
	s := inSafari(t, standin.ScriptsOff)
	tab, seen := s.open("/")
	s.beside(seen, site+"/")
	s.expectError(tab.Close(s.Context()), browser.CodeTabGone, "other tabs")
	s.expectTabs(2)
}

func TestSafariSparesPinnedTabs(t *testing.T) {
	s := inSafari(t, standin.Pinned)
	tab, _ := s.open("/ours")
	s.expect(tab, `location.pathname`, "/ours")
	s.must(s.driver.Close(s.Context()))
	if tabs := s.app.Tabs(); len(tabs) != 1 || tabs[0].Evaluate(`location.href`) != "about:blank" {
		t.Fatal("the pinned tab was not the one left")
	}
}

func TestHoldSurvivesRestart(t *testing.T) {
	inBoth(t, func(s *scene) {
		_, seen := s.open("/")
		s.follow(seen, site+"/meanwhile")
		s.connect("", s.driver.Holds())
		s.expect(s.driver.Tabs()[0], `location.pathname`, "/meanwhile")

		theirs := s.beside(seen, site+"/meanwhile")
		seen.Close()
		s.connect("", s.driver.Holds())
		s.expectLetGo(s.driver.Tabs()[0], theirs)
	})
}

func TestHoldDoesNotSurviveTheApp(t *testing.T) {
	inBoth(t, func(s *scene) {
		s.open("/")
		held := s.driver.Holds()
		held[0].PID++ // The same ids, given out by another run of the app.
		s.connect("", held)
		s.must(s.driver.Close(s.Context()))
		s.expectTabs(1)
	}, standin.ScriptsOff)
}
