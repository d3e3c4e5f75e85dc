package chromium_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

func TestWorksBehindThePersonsTab(t *testing.T) {
	inTurns(t, func(s *scene) {
		theirs := s.personOpens("/inbox", `<script>document.onvisibilitychange = () => log.push(document.visibilityState)</script>`, inFront)
		b := s.attach()
		s.site.Page("/popup", "<h1>Popup</h1>")
		s.show(b, "/task", `<input><button onclick="requestAnimationFrame(() => setTimeout(() => this.textContent = 'Saved', 50))">Save</button>
			<a href="/popup" target="_blank">More</a>`)
		s.holds(s.click(b, "button").Changes, "Saved")
		s.did(b.Type(s.Context(), browser.Select("input"), "typed"))
		s.holds(s.js(b, `document.querySelector("input").value`), "typed")
		if picture, err := b.Screenshot(s.Context(), browser.Shot{}); err != nil || len(picture) == 0 {
			s.Fatalf("no screenshot: %v", err)
		}
		if seen := s.personRuns(theirs, "log"); seen != "[]" {
			s.Fatalf("the person's tab went through %s", seen)
		}

		popups := s.click(b, "a").NewTabs
		if len(popups) != 1 || !s.shows("/inbox") {
			s.Fatalf("popups: %v; the person's tab is in front: %t", popups, s.shows("/inbox"))
		}
		own := s.current(b).TargetID
		s.holds(s.did(b.SwitchTab(s.Context(), popups[0].ID)).Changes, "Popup")
		s.fails(errorOf(b.SwitchTab(s.Context(), theirs)), browser.CodeTabGone, "no tab")

		s.must(b.Close(s.Context()))
		s.await("the session's tabs close", func() bool { return s.tab(own) == nil && s.tab(popups[0].TargetID) == nil })
		if !s.shows("/inbox") || s.hits("/inbox") != 1 {
			s.Fatal("the person's tab was disturbed")
		}
	})
}

func TestClaimsTheTabInFrontOfTheLastWindow(t *testing.T) {
	inTurns(t, func(s *scene) {
		s.personOpens("/elsewhere", "<h1>Elsewhere</h1>", inFront)
		theirs := s.personOpens("/article", "<h1>Article</h1>", target.CreateTargetParams{NewWindow: new(true)})
		s.personOpens("/later", "<h1>Later</h1>", behind)
		b := s.attach()
		s.holds(s.did(b.ClaimTab(s.Context(), "")).Changes, "Article")
		if tabs, err := b.Tabs(s.Context()); len(tabs) != 1 || tabs[0].TargetID != theirs {
			s.Fatalf("the session has %v (%v)", tabs, err)
		}
	})
}

func TestClaimedTabIsGivenBack(t *testing.T) {
	sideBySide(t, func(s *scene) {
		title := "Draft " + s.Name()
		s.site.Page("/help", "<h1>Help</h1>")
		theirs := s.personOpens("/draft", `<title>`+title+`</title><a href="/help" target="_blank">Help</a>
			<button onclick="fetch('/late?ms=150&text=Sent').then(r => r.text()).then(t => this.textContent = t)">Send</button>`, behind)
		first, second := s.attach(), s.attach()
		s.fails(errorOf(first.ClaimTab(s.Context(), "no such title")), browser.CodeNotFound, "No tab")
		s.did(first.ClaimTab(s.Context(), "  "+title+" "))
		s.fails(errorOf(second.ClaimTab(s.Context(), theirs)), browser.CodeTabOwned, "Another session")
		// The page was there before the session, and what an action sets off is awaited all the same.
		s.holds(s.click(first, "button").Changes, "Sent")
		_, _, err := first.CloseTab(s.Context(), "")
		s.fails(err, browser.CodeInvalidInput, "person's own")

		s.must(errorOf(first.ReleaseTab(s.Context(), "")))
		s.fails(s.look(first), browser.CodeTabGone, "given back")
		s.show(first, "/own", "<h1>Own</h1>")

		s.holds(s.did(second.ClaimTab(s.Context(), theirs)).Changes, `button "Sent" [ref=e2]`)
		popup := s.click(second, "a").NewTabs[0].TargetID
		s.must(second.Close(s.Context()))
		if s.tab(theirs) == nil || s.tab(theirs).Attached || s.hits("/draft") != 1 || s.tab(popup) == nil {
			s.Fatalf("the tab is %+v and its popup %+v, after %d loads", s.tab(theirs), s.tab(popup), s.hits("/draft"))
		}
		s.personCloses(popup)
	})
}

func TestClaimedTabKeepsUnsavedWork(t *testing.T) {
	sideBySide(t, func(s *scene) {
		theirs := s.personOpens("/form", `<input><script>onbeforeunload = event => event.preventDefault()</script>`, behind)
		b := s.attach()
		s.did(b.ClaimTab(s.Context(), theirs))
		s.click(b, "input")
		s.fails(errorOf(b.Open(s.Context(), s.site.Page("/away", ""))), browser.CodeDialogOpen, "")
		s.did(b.AnswerDialog(s.Context(), false, nil))
		s.holds(s.js(b, "location.pathname"), "/form")
	})
}

func TestOwnTabClosesDespiteItsWarning(t *testing.T) {
	sideBySide(t, func(s *scene) {
		s.remote.Ledger = openLedger{}
		b := s.attach()
		s.show(b, "/form", `<input><script>onbeforeunload = event => event.preventDefault()</script>`)
		s.click(b, "input")
		own, memo := s.current(b).TargetID, b.Memo(s.Context())
		s.must(b.Leave(s.Context()))
		// This one has never attached to the tab, so it could answer no dialog.
		s.remote.Hold = memo.Hold
		b = s.attach()
		s.must(b.Resume(s.Context(), *memo))
		s.must(b.Close(s.Context()))
		s.await("the tab closes", func() bool { return s.tab(own) == nil })
	})
}

func TestClaimLapses(t *testing.T) {
	sideBySide(t, func(s *scene) {
		theirs := s.personOpens("/page", "<h1>Page</h1>", behind)
		patient := s.attach()
		s.remote.ClaimLapse = time.Millisecond
		idle := s.attach()
		s.did(idle.ClaimTab(s.Context(), theirs))
		s.await("the debugger leaves", func() bool { return !s.tab(theirs).Attached })
		s.fails(s.look(idle), browser.CodeTabGone, "lapsed")
		s.did(patient.ClaimTab(s.Context(), theirs))

		// A tab of the session's own does not lapse, and a call longer than the lapse is not cut short.
		s.show(idle, "/own", "<h1>Own</h1>")
		s.holds(s.js(idle, `new Promise(done => setTimeout(done, 50, location.pathname))`), "/own")
	})
}

func TestHungTabHoldsNothingUp(t *testing.T) {
	sideBySide(t, func(s *scene) {
		s.site.Page("/hung", `<script>const request = new XMLHttpRequest(); request.open("GET", "/never", false); request.send()</script>`)
		hung := ask(s, s.running.Person, target.CreateTarget, target.CreateTargetParams{URL: s.site.Other + "/hung", Background: new(true)}).TargetID
		defer s.personCloses(string(hung))
		s.await("the page hangs", func() bool { return len(s.site.Hits()) > 1 })
		b := s.attach()
		s.show(b, "/own", "<h1>Own</h1>")
		s.must(errorOf(b.AllTabs(s.Context())))
		s.fails(errorOf(b.With(browser.Settings{Timeout: 300 * time.Millisecond}).ClaimTab(s.Context(), string(hung))), browser.CodeTimeout, "")
		s.holds(s.current(b).URL, "/own")
	})
}

func TestVanishedTabIsNamedAndNotReplaced(t *testing.T) {
	sideBySide(t, func(s *scene) {
		b := s.attach()
		s.show(b, "/other", "<h1>Other</h1>")
		address := s.site.Page("/orders", "<h1>Orders</h1>")
		s.did(b.OpenTab(s.Context(), address+"?token=hush#secret"))
		id := s.current(b).TargetID
		s.personCloses(id)
		for range 2 {
			failure := browser.AsError(s.look(b))
			s.fails(failure, browser.CodeTabGone, id)
			if want := (browser.GoneTab{TargetID: id, LastURL: address}); failure.Data != want {
				s.Fatalf("got %v, want %v", failure.Data, want)
			}
		}
		s.holds(s.did(b.SwitchTab(s.Context(), "t1")).Changes, "Other")
	})
}

func TestPersonsCookiesAreNotCleared(t *testing.T) {
	sideBySide(t, func(s *scene) {
		s.fails(s.attach().ClearCookies(s.Context()), browser.CodeUnsupported, "sign")
	})
}

func TestSleepingTabs(t *testing.T) {
	sideBySide(t, func(s *scene) {
		b := s.attach()
		frozen := s.personOpens("/frozen", `<button onclick="setTimeout(() => this.textContent = 'Awake', 20)">Wake</button>`, behind)
		attached := ask(s, s.running.Person, target.AttachToTarget, target.AttachToTargetParams{TargetID: target.ID(frozen), Flatten: new(true)})
		ask(s, s.running.Person.Child(string(attached.SessionID)), page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "frozen"})
		s.did(b.ClaimTab(s.Context(), frozen))
		s.holds(s.click(b, "button").Changes, "Awake")

		discarded := s.personOpens("/discarded", "<h1>Discarded</h1>", behind)
		s.personRuns(s.worker(), `chrome.debugger.getTargets().then(all => chrome.tabs.discard(all.find(each => each.id === "`+discarded+`").tabId))`)
		s.show(s.attach(), "/own", "<h1>Own</h1>")
		if s.hits("/discarded") != 1 {
			s.Fatal("a new session woke the discarded tab")
		}
		hasty := b.With(browser.Settings{Timeout: 300 * time.Millisecond})
		s.fails(errorOf(hasty.ClaimTab(s.Context(), s.site.Origin+"/discarded")), browser.CodeTimeout, "")
	})
}

func TestExtensionKeepsOutOfTheBrowsersOwnPages(t *testing.T) {
	t.Parallel()
	s := newScene(t, (*browsertest.Running).OverExtension)
	b := s.attach()
	s.show(b, "/", "<h1>Page</h1>")
	s.fails(errorOf(b.Open(s.Context(), "chrome://version")), browser.CodeUnsupported, "extension")
	own := s.current(b)

	attached := ask(s, s.running.Person, target.AttachToTarget, target.AttachToTargetParams{TargetID: target.ID(own.TargetID), Flatten: new(true)})
	person := s.running.Person.Child(string(attached.SessionID))
	ask(s, person, page.Navigate, page.NavigateParams{URL: "chrome://version"})
	s.await("the tab is out of reach", func() bool { return strings.Contains(fmt.Sprint(s.look(b)), "lets no extension") })
	ask(s, person, page.Navigate, page.NavigateParams{URL: own.URL})
	s.await("the tab is back", func() bool { return s.look(b) == nil })
	if now := s.current(b); now.ID != own.ID || now.TargetID != own.TargetID {
		s.Fatalf("the session is on %v, and was on %v", now, own)
	}
}
