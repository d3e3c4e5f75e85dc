package chromium_test

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/chromium/relay"
	"abrowse/internal/browsertest"
)

func TestResumesInAnotherProcess(t *testing.T) {
	sideBySide(t, func(s *scene) {
		theirs := s.personOpens("/theirs", "<h1>Theirs</h1>", behind)
		s.remote.Ledger = openLedger{}
		before := s.attach()
		s.show(before, "/doomed", "")
		doomed := s.current(before).TargetID
		s.did(before.ClaimTab(s.Context(), theirs))
		s.did(before.OpenTab(s.Context(), s.site.Page("/draft", `<input value="draft"><button onclick="this.remove()">Go</button>`)))
		own, memo := s.current(before), before.Memo(s.Context())
		s.must(before.Leave(s.Context()))
		s.personCloses(doomed)

		s.remote.Hold = memo.Hold
		after := s.attach()
		s.must(after.Resume(s.Context(), *memo))
		if now := s.current(after); now != own || s.hits("/draft") != 1 {
			s.Fatalf("the session is on %v, and was on %v", now, own)
		}
		s.fails(errorOf(after.Click(s.Context(), browser.Select("@e2"), browser.ClickOptions{})), browser.CodeStaleRef, "")
		s.click(after, "button")
		s.must(after.Close(s.Context()))
		s.await("the session's own tab closes", func() bool { return s.tab(own.TargetID) == nil })
		if s.tab(theirs) == nil {
			s.Fatal("the claimed tab was closed")
		}
	})
}

// openLedger stands for one that outlives the process.
type openLedger struct{}

func (openLedger) Take(string, bool) error { return nil }
func (openLedger) Keep(string) bool        { return true }
func (openLedger) Drop(string)             {}

func TestCarriesLargeMessages(t *testing.T) {
	sideBySide(t, func(s *scene) {
		b := s.attach()
		// Past the browser's 1 MB to an extension, with characters across every cut.
		text := strings.Repeat(`😀é\"<`, 300_000)
		if echoed := s.js(b, `"`+text+`"`); len(echoed) < len(text) || strings.ContainsRune(echoed, '\uFFFD') {
			s.Fatalf("%d bytes came back for %d, or they are damaged", len(echoed), len(text))
		}
		if length := s.js(b, `[..."`+text+`"].length`); length != "1200000" {
			s.Fatalf("the page got %s characters", length)
		}
	})
}

func TestFilesGoBothWays(t *testing.T) {
	sideBySide(t, func(s *scene) {
		s.site.Route("/report", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/report.txt", http.StatusFound) })
		s.site.Route("/report.txt", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", "attachment")
			_, _ = io.WriteString(w, "figures")
		})
		b := s.attach()
		s.show(b, "/", `<input type=file><a id=served href="/report">Report</a><a id=made download=note.txt>Note</a>
			<script>made.href = URL.createObjectURL(new Blob(["figures"]))</script>`)
		for _, link := range []string{"#served", "#made"} {
			download, _, err := b.Download(s.Context(), browser.Select(link))
			s.must(err)
			if content, err := os.ReadFile(download.Path); string(content) != "figures" {
				s.Fatalf("%s holds %q (%v)", download.Path, content, err)
			}
		}
		path := filepath.Join(s.TempDir(), "cv.txt")
		s.must(os.WriteFile(path, []byte("my life"), 0o600))
		s.did(b.Upload(s.Context(), browser.Select("input"), path))
		s.holds(s.js(b, `document.querySelector("input").files[0].text()`), "my life")
	})
}

// A launched browser has its back/forward cache off, and a person's has not.
func TestGoesBackToACachedPage(t *testing.T) {
	sideBySide(t, func(s *scene) {
		b := s.attach()
		s.site.Page("/inner", `<button onclick="this.textContent = 'Inner done'">Inner</button>`)
		s.site.Page("/second", "<h1>Second</h1>")
		s.show(b, "/first", `<button onclick="confirm('Sure?') && (this.textContent = 'Done')">Do</button><a href="`+s.site.Other+`/second">On</a>
			<iframe src="`+s.site.Other+`/inner"></iframe>`)
		s.holds(s.click(b, "a").Changes, "Second")
		back := s.did(b.Back(s.Context()))
		s.holds(back.Changes, `button "Inner"`)
		if !back.Settled() || s.click(b, "button").Dialog == nil {
			s.Fatalf("pending: %q; or no dialog opened", back.Pending)
		}
		s.holds(s.did(b.AnswerDialog(s.Context(), true, nil)).Changes, "Done")
		s.holds(s.did(b.Forward(s.Context())).Changes, "Second")
	})
}

func TestOutlastsTheExtensionsWorker(t *testing.T) {
	s := newScene(t, (*browsertest.Running).OverExtension)
	b := s.attach()
	s.show(b, "/", `<button onclick="this.textContent = 'Done'">Do</button>`)
	own := s.current(b)
	s.restartWorker()
	s.must(s.look(b))
	s.holds(s.click(b, "button").Changes, "Done")
	if now := s.current(b); now != own {
		s.Fatalf("the session is on %v, and was on %v", now, own)
	}
}

func TestHeedsAPersonWhoStopsTheDebugger(t *testing.T) {
	s := newScene(t, (*browsertest.Running).OverExtension)
	b := s.attach()
	s.show(b, "/", "<h1>Page</h1>")
	id := s.current(b).TargetID
	defer s.personCloses(id)
	// A headless browser shows no bar with a Cancel button, so this does what that button does.
	s.personRuns(s.worker(), `chrome.debugger.getTargets().then(async all => {
		const { tabId } = all.find(each => each.id === "`+id+`")
		await chrome.debugger.detach({ tabId })
		chrome.debugger.onDetach.dispatch({ tabId }, "canceled_by_user")
	})`)
	s.fails(s.look(b), browser.CodeTabGone, "The person has stopped")
	s.must(b.Close(s.Context()))
	if tab := s.tab(id); tab == nil || tab.Attached {
		s.Fatalf("the tab is %+v", tab)
	}
}

func (s *scene) worker() string {
	for _, info := range s.targets("service_worker") {
		if strings.Contains(info.URL, relay.ExtensionID) {
			return string(info.TargetID)
		}
	}
	s.Fatal("the extension has no worker")
	return ""
}

// restartWorker ends the worker as the browser may, and wakes it by an event that it listens to.
func (s *scene) restartWorker() {
	listens := func() bool {
		relays, _ := filepath.Glob(filepath.Join(s.running.RelayDir, "*"))
		return slices.ContainsFunc(relays, func(socket string) bool {
			conn, err := net.Dial("unix", socket)
			return err == nil && conn.Close() == nil
		})
	}
	// Its alarm could wake it before the test has seen it gone.
	s.personRuns(s.worker(), "chrome.alarms.clearAll()")
	ask(s, s.running.Person, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(s.worker())})
	s.await("the relay ends", func() bool { return !listens() })
	s.personOpens("/any", "", behind)
	s.await("the relay is back", listens)
}
