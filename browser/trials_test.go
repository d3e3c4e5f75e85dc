package browser_test

import (
	"cmp"
	"context"
	"html"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"abrowse/browser"
)

// A trial is one action on one hard page, and what must follow.
type trial struct {
	name, html string
	do         deed
	// code is the failure that is wanted, if any.
	code browser.Code
	// state is an expression for the page's own state, and want its JSON. The default is an empty `log`.
	state, want string
	// says and omits are parts of the changes, or of the error.
	says, omits []string
	needs       need
}

type deed func(context.Context, *page) (browser.Outcome, error)

func (t trial) needing(wanted need) trial {
	t.needs = wanted
	return t
}

// runTrials runs a table in one session. A refusal is not waited out.
func runTrials(t *testing.T, trials []trial, needs ...need) {
	t.Parallel()
	shared := newPage(t, needs...)
	shared.site.Route("/framed", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+shared.withSites(r.FormValue("html")))
	})
	for row, each := range trials {
		if !round.takes(row) {
			continue
		}
		t.Run(each.name, func(t *testing.T) {
			if !has(each.needs) || (strings.Contains(each.html, "{elsewhere}") && !has(crossOriginFrames)) {
				t.Skip("beyond " + round.name)
			}
			p := *shared
			p.T = t
			p.try(each)
		})
	}
}

func (p *page) try(each trial) {
	ctx := p.Context()
	if each.code != "" {
		ctx = browser.AtOnce(ctx)
	}
	p.show(p.withSites(each.html))
	outcome, err := each.do(ctx, p)
	said := outcome.Changes
	for _, notice := range outcome.Notices {
		said += "\n" + notice.Kind + ": " + notice.Text
	}
	if outcome.Reformatted != "" {
		said += "\nreformatted: " + outcome.Reformatted
	}
	if browser.CodeOf(err) != each.code || (err != nil && each.code == "") {
		p.Errorf("got %q (%v), want %q\n%s", browser.CodeOf(err), err, each.code, said)
	}
	if err != nil {
		said = err.Error()
	}
	p.holds(said, each.says...)
	p.lacks(said, each.omits...)
	p.expect(cmp.Or(each.state, "log"), cmp.Or(each.want, "[]"))
}

// withSites fills in the addresses of frames. Those of frames further in are still escaped.
func (p *page) withSites(html string) string {
	return strings.NewReplacer("{here}", p.site.Origin, "{elsewhere}", p.site.Other).Replace(html)
}

// frame is an iframe that shows the HTML from the site {here} or {elsewhere}.
func frame(site, style, content string) string {
	return `<iframe style="` + style + `" src="` + site + "/framed?html=" + html.EscapeString(url.QueryEscape(content)) + `"></iframe>`
}

// aimed reads "@words" as the ref on the snapshot's first line that holds the words.
func (p *page) aimed(target string) browser.Target {
	if words, isRef := strings.CutPrefix(target, "@"); isRef {
		return p.ref(p.text(), words)
	}
	return at(target)
}

func clicking(target string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.Click(ctx, p.aimed(target), browser.ClickOptions{})
	}
}

func hovering(target string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.Hover(ctx, p.aimed(target), false)
	}
}

func dragging(source, destination string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.Drag(ctx, p.aimed(source), p.aimed(destination))
	}
}

func filling(target, text string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) { return p.Fill(ctx, p.aimed(target), text) }
}

func typing(target, text string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) { return p.Type(ctx, p.aimed(target), text) }
}

func pressing(key string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.Press(ctx, browser.Focused(), key)
	}
}

func choosing(target string, values ...string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.Choose(ctx, p.aimed(target), values...)
	}
}

func checking(target string, checked bool) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.SetChecked(ctx, p.aimed(target), checked)
	}
}

// running has the page do something by itself.
func running(script string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		_, err := p.Evaluate(ctx, script+"; 0")
		return browser.Outcome{}, err
	}
}

// inOrder answers with the last deed's result. The others must succeed.
func inOrder(deeds ...deed) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		for _, earlier := range deeds[:len(deeds)-1] {
			p.did(earlier(p.Context(), p))
		}
		return deeds[len(deeds)-1](ctx, p)
	}
}

// gap pushes what follows it off the screen.
const gap = `<div style="height: 3000px"></div>`
