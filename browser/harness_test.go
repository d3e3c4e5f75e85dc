package browser_test

import (
	"regexp"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

// A page is a session with a site to show in it.
type page struct {
	*testing.T
	*browser.Browser
	site *browsertest.Site
}

var at = browser.Select

// newPage opens a session on the engine of the round (see engines_test.go).
func newPage(t *testing.T, needs ...need) *page {
	t.Helper()
	return &page{t, openSession(t, needs...), browsertest.NewSite(t)}
}

// show opens HTML and returns the snapshot that open gave.
func (p *page) show(html string) string {
	p.Helper()
	return p.did(p.Open(p.Context(), p.site.Page("/", html))).Changes
}

// did fails the test unless the action succeeded.
func (p *page) did(outcome browser.Outcome, err error) browser.Outcome {
	p.Helper()
	if err != nil {
		p.Fatalf("%s: %v", browser.CodeOf(err), err)
	}
	return outcome
}

// refused returns a check that the action failed with the code.
func (p *page) refused(code browser.Code) func(browser.Outcome, error) browser.Error {
	return func(_ browser.Outcome, err error) browser.Error {
		p.Helper()
		if browser.CodeOf(err) != code {
			p.Fatalf("got %q (%v), want a failure with %q", browser.CodeOf(err), err, code)
		}
		return *browser.AsError(err)
	}
}

func (p *page) click(target browser.Target) (browser.Outcome, error) {
	return p.Click(p.Context(), target, browser.ClickOptions{})
}

func (p *page) snapshot(options browser.SnapshotOptions) browser.Snapshot {
	p.Helper()
	seen, err := p.Snapshot(p.Context(), options)
	if err != nil {
		p.Fatal(err)
	}
	return seen
}

func (p *page) text() string { return p.snapshot(browser.SnapshotOptions{}).Text }

// js returns an expression's value as JSON.
func (p *page) js(expression string) string {
	p.Helper()
	value, err := p.Evaluate(p.Context(), expression)
	if err != nil {
		p.Fatal(err)
	}
	_ = value.JSON.Canonicalize()
	return string(value.JSON)
}

func (p *page) expect(expression, wantJSON string) {
	p.Helper()
	if got := p.js(expression); got != wantJSON {
		p.Errorf("%s = %s, want %s", expression, got, wantJSON)
	}
}

// ref returns the first ref on a line that holds the text.
func (p *page) ref(snapshot, text string) browser.Target {
	p.Helper()
	found := regexp.MustCompile(regexp.QuoteMeta(text) + `.*ref=(e\d+)`).FindStringSubmatch(snapshot)
	if found == nil {
		p.Fatalf("no ref for %s in:\n%s", text, snapshot)
	}
	return at(found[1])
}

func (p *page) holds(text string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

func (p *page) lacks(text string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			p.Errorf("%q should not be in:\n%.2000s", part, text)
		}
	}
}
