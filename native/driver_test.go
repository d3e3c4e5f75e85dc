package native_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"abrowse/browser"
	"abrowse/internal/standin"
)

func TestOpenNavigateAndClose(t *testing.T) {
	inBoth(t, func(s *scene) {
		tab, _ := s.open("/one")
		s.expect(tab, `location.pathname`, "/one")
		for _, url := range []string{otherSite + "/two", otherSite + "/two#part", site + "/strict", site + "/strict"} {
			s.expect(tab, `window.old = "old"`, "old")
			s.must(tab.Navigate(s.Context(), url))
			s.expect(tab, `location.href + " " + (!window.old || !!location.hash)`, url+" true")
		}
		info, err := tab.Info(s.Context())
		if err != nil || info.URL != site+"/strict" || info.TargetID == "" {
			s.Fatalf("info = %+v, %v", info, err)
		}
		s.must(s.driver.Close(s.Context()))
		s.expectTabs(0)
		_, err = tab.Run(s.Context(), `""`)
		s.expectError(err, browser.CodeTabGone, "closed")
		if len(s.driver.Holds()) > 0 || !s.app.Running() {
			s.Fatal("a tab is still held, or the app was quit")
		}
	})
}

func TestRunCostsOneEventAndKeepsItsText(t *testing.T) {
	inBoth(t, func(s *scene) {
		tab, _ := s.open("/")
		before := mac.Events()
		s.expect(tab, `'"Zoë 東京 👩🏽‍🚀\u2028\\n' + "x".repeat(200000)`, "\"Zoë 東京 👩🏽‍🚀\u2028\\n"+strings.Repeat("x", 200000))
		s.expect(tab, `""`, "")
		s.expect(tab, `"null" // a comment`, "null")
		if events := mac.Events() - before; events != 3 {
			s.Fatalf("three scripts took %d events", events)
		}
		_, err := tab.Run(s.Context(), `missing.name`)
		s.expectError(err, browser.CodeScript, "missing")
	})
}

func TestLostAnswerDoesNotActTwice(t *testing.T) {
	inBoth(t, func(s *scene) {
		tab, seen := s.open("/")
		s.app.LoseNextAnswer(func() {})
		s.expect(tab, `String(window.count = (window.count || 0) + 1)`, "1")

		s.app.LoseNextAnswer(func() { _ = seen.Await(`location.pathname === "/next"`) })
		if _, err := tab.Run(s.Context(), `(sessionStorage.count = Number(sessionStorage.count || 0) + 1, location.href = "/next")`); err == nil {
			s.Fatal("the call whose page went away reported an answer")
		}
		s.expect(tab, `sessionStorage.count`, "1")
	})
}

func TestSleepingTabIsWoken(t *testing.T) {
	s := inDia(t)
	tab, _ := s.open("/")
	mac.SetQuirks(standin.Asleep)
	s.expect(tab, `"awake"`, "awake")
}

func TestCallHeldByDialogFailsAndDoesNotActLate(t *testing.T) {
	inBoth(t, func(s *scene) {
		tab, seen := s.open("/")
		patience := s.worker.Patience
		s.worker.Patience = 300 * time.Millisecond
		_, err := tab.Run(s.Context(), `(alert("Hello"), "")`)
		if browser.CodeOf(err) == browser.CodeTimeout {
			_, err = tab.Run(s.Context(), `document.title = "Late"`)
		}
		s.expectError(err, browser.CodeTimeout, "dialog")
		s.worker.Patience = patience
		seen.DismissDialog()
		s.expect(tab, `document.title`, "Page")
	})
}

func TestAnswerToCancelledCallIsNotTheNextOnes(t *testing.T) {
	s := inDia(t)
	tab, _ := s.open("/")
	ctx, cancel := context.WithCancel(s.Context())
	resume := make(chan struct{})
	s.app.LoseNextAnswer(func() { cancel(); <-resume })
	_, err := tab.Run(ctx, `"first"`)
	close(resume)
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	s.expect(tab, `"second"`, "second")
}

func TestDiaOpensInTheNamedSpace(t *testing.T) {
	s := inDia(t)
	s.connect(" wORK ", nil)
	if _, seen := s.open("/"); seen.Space() != "Work" {
		t.Fatalf("opened in %q", seen.Space())
	}
	s.connect(`School"); quit(); ("`, nil)
	_, err := s.driver.NewTab(s.Context(), site)
	s.expectError(err, browser.CodeInvalidInput, `"Personal", "Work"`)
	s.expectTabs(1)
}

func TestDiaWithoutItsFlagIsLeftRunning(t *testing.T) {
	s := inDia(t)
	s.app.Start()
	tab, _ := s.open("/")
	_, err := tab.Run(s.Context(), `""`)
	s.expectError(err, browser.CodePermission, "quit Dia once")
	s.expectTabs(1)

	s.app.Quit()
	_, err = tab.Run(s.Context(), `""`)
	s.expectError(err, browser.CodeBrowserGone, "not running")
	if s.app.Running() {
		t.Fatal("a script started Dia, which then lacks its flag")
	}
	tab, _ = s.open("/")
	s.expect(tab, `"on"`, "on")
}

func TestSafariOpensAndClosesWithScriptsOff(t *testing.T) {
	s := inSafari(t, standin.ScriptsOff)
	tab, seen := s.open("/")
	_, err := tab.Run(s.Context(), `""`)
	s.expectError(err, browser.CodePermission, "Allow JavaScript from Apple Events")
	s.must(tab.Navigate(s.Context(), site+"/next"))
	s.must(seen.Await(`location.pathname === "/next"`))
	s.must(s.driver.Close(s.Context()))
	s.expectTabs(0)
}

func TestErrorNumbersHaveRemedies(t *testing.T) {
	s := inDia(t)
	for number, want := range map[int]struct {
		code  browser.Code
		words string
	}{
		-1743: {browser.CodePermission, "Privacy & Security > Automation"},
		-1744: {browser.CodePermission, "choose Allow"},
		-1728: {browser.CodeTabGone, "Open the page again"},
		-1719: {browser.CodeTabGone, "Open the page again"},
		-600:  {browser.CodeBrowserGone, "not running"},
		-609:  {browser.CodeBrowserGone, "quit during the call"},
		-1712: {browser.CodeTimeout, "did not answer"},
		-42:   {browser.CodeUnsupported, "doctor --native"},
	} {
		s.app.Start()
		s.app.FailNext(number)
		_, err := s.driver.NewTab(s.Context(), site)
		s.expectError(err, want.code, want.words)
	}
}

func TestPermissionGrantedLaterIsSeen(t *testing.T) {
	s := inDia(t, standin.Denied)
	_, err := s.driver.NewTab(s.Context(), site)
	s.expectError(err, browser.CodePermission, "Automation")
	mac.SetQuirks()
	s.open("/")
}

func TestMissingAppIsNamed(t *testing.T) {
	s := inDia(t, standin.NotInstalled)
	_, err := s.driver.NewTab(s.Context(), site)
	s.expectError(err, browser.CodeNoBrowser, "Dia is not installed")
}

func TestPageThatCannotLoadLeavesNoTab(t *testing.T) {
	s := inDia(t)
	_, err := s.driver.NewTab(s.Context(), site+"/hang-up")
	s.expectError(err, browser.CodeNavigation, "could not load")
	s.expectTabs(0)
}
