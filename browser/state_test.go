package browser_test

import (
	"io"
	"net/http"
	"reflect"
	"slices"
	"testing"

	"abrowse/browser"
)

func (p *page) state() browser.State {
	p.Helper()
	state, err := p.SaveState(p.Context())
	if err != nil {
		p.Fatal(err)
	}
	return state
}

func TestStateMovesBetweenSessionsWithoutARequest(t *testing.T) {
	t.Parallel()
	from, to := newPage(t, devTools, ownBrowser), newPage(t, devTools)
	from.site.Route("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, `onfetch = event => event.respondWith(new Response('<script>localStorage.ran = 1</script>', { headers: { 'Content-Type': 'text/html' } }))`)
	})
	from.site.Page("/page", "")
	from.did(from.Open(t.Context(), from.site.Other+"/page"))
	from.js(`localStorage.left = 'behind'; navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(() => 0)`)
	from.did(from.Open(t.Context(), from.site.Origin+"/page"))
	from.js(`document.cookie = 'user=ada'; localStorage.user = 'ada "é"'; sessionStorage.step = '</script>2'`)
	hits := func() []string {
		return slices.DeleteFunc(from.site.Hits(), func(hit string) bool { return hit[len(hit)-1] != '/' })
	}

	saved := from.state()
	want := []browser.OriginState{
		{Origin: from.site.Origin, LocalStorage: []browser.StorageItem{{Name: "user", Value: `ada "é"`}}, SessionStorage: []browser.StorageItem{{Name: "step", Value: "</script>2"}}},
		{Origin: from.site.Other, LocalStorage: []browser.StorageItem{{Name: "left", Value: "behind"}}},
	}
	if !reflect.DeepEqual(saved.Origins, want) || len(saved.Cookies) != 1 {
		t.Fatalf("saved %+v", saved)
	}
	to.show("<h1>Draft</h1>")
	withBad := saved
	withBad.Cookies = append([]browser.Cookie{{Name: "bad", Value: "a;b", Domain: "127.0.0.1", Path: "/"}}, saved.Cookies...)
	if refused, err := to.LoadState(t.Context(), withBad); err != nil || !slices.Equal(refused, []string{"bad"}) {
		t.Fatalf("refused %v: %v", refused, err)
	}
	to.holds(to.text(), "Draft")
	if tabs, _ := to.Tabs(t.Context()); len(tabs) != 1 || len(hits()) > 0 {
		t.Errorf("tabs %v, requests %v", tabs, hits())
	}
	if again := to.state(); !reflect.DeepEqual(again, saved) {
		t.Errorf("origins that were loaded and never visited are lost: %+v", again)
	}

	to.did(to.Open(t.Context(), from.site.Origin+"/page"))
	to.expect(`[document.cookie, localStorage.user, sessionStorage.step]`, `["user=ada","ada \"é\"","</script>2"]`)
	to.js(`sessionStorage.clear(); localStorage.clear()`)
	to.did(to.Reload(t.Context()))
	to.expect(`sessionStorage.length`, "0")
	if origins := to.state().Origins; !reflect.DeepEqual(origins, want[1:]) {
		t.Errorf("after signing out: %+v", origins)
	}
}

func TestStateIsSavedFromBehindADialog(t *testing.T) {
	t.Parallel()
	p := newPage(t, devTools, ownBrowser)
	p.show(`<button onclick="document.cookie = 'a=1'; localStorage.b = 2; setTimeout(() => confirm('Sure?'), 50)">Go</button>`)
	if p.did(p.click(at("button"))).Dialog == nil {
		t.Fatal("no dialog")
	}
	if state := p.state(); len(state.Cookies) != 1 || len(state.Origins) != 1 {
		t.Errorf("saved %+v", state)
	}
}
