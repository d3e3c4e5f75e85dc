package chromium_test

import (
	"slices"
	"strings"
	"testing"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/chromium/cdp"
	"abrowse/internal/browsertest"
)

// A scene is a person's running browser, a way into it, and a site.
type scene struct {
	*testing.T
	running *browsertest.Running
	remote  chromium.Remote
	site    *browsertest.Site
}

func newScene(t *testing.T, way func(*browsertest.Running) chromium.Remote) *scene {
	running := browsertest.SharedRunning(t)
	return &scene{t, running, way(running), browsertest.NewSite(t)}
}

var ways = map[string]func(*browsertest.Running) chromium.Remote{
	"cdp": (*browsertest.Running).OverCDP, "extension": (*browsertest.Running).OverExtension,
}

// inTurns runs a test that cares which tab is in front, over each way.
func inTurns(t *testing.T, test func(*scene)) {
	for name, way := range ways {
		t.Run(name, func(t *testing.T) { test(newScene(t, way)) })
	}
}

// sideBySide runs any other test, over each way.
func sideBySide(t *testing.T, test func(*scene)) {
	t.Parallel()
	inTurns(t, func(s *scene) {
		s.Parallel()
		test(s)
	})
}

func (s *scene) attach() *browser.Browser { return browsertest.Attach(s.T, s.remote) }

func ask[P, R any](s *scene, session *cdp.Session, command proto.Command[P, R], params P) R {
	s.Helper()
	result, err := cdp.Call(s.Context(), session, command, params)
	if err != nil {
		s.Fatal(err)
	}
	return result
}

// personOpens opens a tab that is closed with the test, and waits until its scripts have run.
func (s *scene) personOpens(path, html string, how target.CreateTargetParams) string {
	s.Helper()
	how.URL = s.site.Page(path, html+`<script>fetch(location.pathname + "/ready")</script>`)
	id := ask(s, s.running.Person, target.CreateTarget, how).TargetID
	s.Cleanup(func() { cdp.Post(s.running.Person, target.CloseTarget, target.CloseTargetParams{TargetID: id}) })
	s.await("the person's page loads", func() bool { return s.hits(path+"/ready") > 0 })
	return string(id)
}

var inFront, behind = target.CreateTargetParams{}, target.CreateTargetParams{Background: new(true)}

func (s *scene) personCloses(id string) {
	ask(s, s.running.Person, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(id)})
	s.await("the tab closes", func() bool { return s.tab(id) == nil })
}

// personRuns evaluates a script in a tab or a worker.
func (s *scene) personRuns(id, script string) string {
	s.Helper()
	person := s.running.Person
	attached := ask(s, person, target.AttachToTarget, target.AttachToTargetParams{TargetID: target.ID(id), Flatten: new(true)})
	answer := ask(s, person.Child(string(attached.SessionID)), runtime.Evaluate, runtime.EvaluateParams{Expression: script, ReturnByValue: new(true), AwaitPromise: new(true)})
	ask(s, person, target.DetachFromTarget, target.DetachFromTargetParams(attached))
	if answer.ExceptionDetails != nil {
		s.Fatal(answer.ExceptionDetails.Exception.Description)
	}
	return string(answer.Result.Value)
}

func (s *scene) targets(kind string) []*target.Info {
	return ask(s, s.running.Person, target.GetTargets, target.GetTargetsParams{Filter: target.Filter{{Type: kind}}}).TargetInfos
}

func (s *scene) tab(id string) *target.Info {
	for _, info := range s.targets("page") {
		if string(info.TargetID) == id {
			return info
		}
	}
	return nil
}

// shows reports whether the page of the site at the path is the one that its window shows.
func (s *scene) shows(path string) bool {
	return slices.ContainsFunc(s.targets("tab"), func(info *target.Info) bool {
		return info.URL == s.site.Origin+path && strings.Contains(string(info.EmbedderData), `"tabActive":true`)
	})
}

func (s *scene) hits(path string) (count int) {
	for _, hit := range s.site.Hits() {
		if hit == "127.0.0.1"+path {
			count++
		}
	}
	return count
}

func (s *scene) await(what string, holds func() bool) {
	s.Helper()
	browsertest.Eventually(s.T, what, holds)
}

// did fails the test unless the action succeeded.
func (s *scene) did(outcome browser.Outcome, err error) browser.Outcome {
	s.Helper()
	s.must(err)
	return outcome
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatalf("%s: %v", browser.CodeOf(err), err)
	}
}

func (s *scene) fails(err error, code browser.Code, words string) {
	s.Helper()
	if browser.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		s.Fatalf("got %q (%v), want %q with %q", browser.CodeOf(err), err, code, words)
	}
}

func (s *scene) holds(text, part string) {
	s.Helper()
	if !strings.Contains(text, part) {
		s.Fatalf("%q is missing from:\n%.1000s", part, text)
	}
}

func (s *scene) show(b *browser.Browser, path, html string) browser.Outcome {
	s.Helper()
	return s.did(b.Open(s.Context(), s.site.Page(path, html)))
}

func (s *scene) click(b *browser.Browser, selector string) browser.Outcome {
	s.Helper()
	return s.did(b.Click(s.Context(), browser.Select(selector), browser.ClickOptions{}))
}

func (s *scene) js(b *browser.Browser, script string) string {
	s.Helper()
	value, err := b.Evaluate(s.Context(), script)
	s.must(err)
	return string(value.JSON)
}

func (s *scene) look(b *browser.Browser) error {
	_, err := b.Snapshot(s.Context(), browser.SnapshotOptions{})
	return err
}

// current returns the session's current tab.
func (s *scene) current(b *browser.Browser) browser.TabEntry {
	s.Helper()
	tabs, err := b.Tabs(s.Context())
	s.must(err)
	at := slices.IndexFunc(tabs, func(tab browser.TabEntry) bool { return tab.Active })
	if at < 0 {
		s.Fatalf("no tab is current: %v", tabs)
	}
	return tabs[at]
}

func errorOf[T any](_ T, err error) error { return err }
