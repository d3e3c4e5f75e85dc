package browser_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"abrowse/browser"
)

// scrolling scrolls the target, or with "" the page, and tells how far.
func scrolling(target string, dx, dy int) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		var within *browser.Target
		if target != "" {
			within = new(p.aimed(target))
		}
		scrolled, outcome, err := p.Scroll(ctx, within, dx, dy)
		outcome.Changes += fmt.Sprintf("\nmoved %d, at end %t", scrolled.Moved, scrolled.AtEnd)
		return outcome, err
	}
}

func TestScrollingMovesWhatReallyScrolls(t *testing.T) {
	const shell = `<style>html, body { height: 100%; margin: 0; overflow: hidden } nav, main { height: 100%; overflow: auto; float: left } main { width: 70% }</style>
		<nav id=side style="width: 20%">` + gap + `</nav><main id=pane><p>First</p>` + gap + `</main>`
	down := scrolling("", 0, 300)
	runTrials(t, []trial{
		{name: "the page, smoothly", html: `<style>html { scroll-behavior: smooth }</style>` + gap, do: down, state: "scrollY", want: "300", says: []string{"moved 300, at end false"}},
		{name: "the main pane of an app", html: shell, do: down, state: "[side.scrollTop, pane.scrollTop]", want: "[0,300]"},
		{name: "the pane around a target", html: shell, do: scrolling("p", 0, 300), state: "pane.scrollTop", want: "300"},
		{name: "to the end", html: shell, do: scrolling("#side", 0, 9000), says: []string{"at end true"}},
		{name: "up from the top", html: gap, do: scrolling("", 0, -300), says: []string{"moved 0, at end true"}},
		{name: "a body that scrolls", html: `<style>html { overflow: hidden; height: 100% } body { height: 100%; overflow: auto; margin: 0 }</style>` + gap,
			do: down, state: "document.body.scrollTop", want: "300"},
		{name: "an open dialog", html: gap + `<dialog id=d style="height: 200px">` + gap + `</dialog><script>d.showModal()</script>`, do: down, state: "[scrollY, d.scrollTop]", want: "[0,300]"},
		{name: "sideways, right to left", html: `<div id=row dir=rtl style="overflow: auto"><p style="width: 4000px">Wide</p></div>`,
			do: scrolling("", -200, 0), state: "row.scrollLeft", want: "-200", says: []string{"at end false"}},
		{name: "a chat that grows upwards", html: `<div id=chat style="height: 300px; overflow: auto; display: flex; flex-direction: column-reverse"><div>` + gap + `</div></div>`,
			do: scrolling("", 0, -100), state: "chat.scrollTop", want: "-100"},
		{name: "slides that snap", html: `<style>html { scroll-snap-type: y mandatory } body { margin: 0 } p { height: 100vh; margin: 0; scroll-snap-align: start }</style><p>1<p>2<p>3`,
			do: scrolling("", 0, 100), state: "scrollY == innerHeight", want: "true", says: []string{"at end false"}},
		{name: "a feed that loads more", html: gap + `<p id=end>End</p><script>new IntersectionObserver(([e]) => e.isIntersecting &&
			fetch('/late?ms=50&text=More').then(r => r.text()).then(t => end.insertAdjacentHTML('beforebegin', '<p style="height: 3000px">' + t))).observe(end)</script>`,
			do: scrolling("", 0, 9000), says: []string{"More", "at end false"}},
		{name: "a pane that only the wheel moves", do: down, says: []string{"Row 300", "at end false"},
			html: `<div style="position: fixed; inset: 0; overflow: hidden" onwheel="this.textContent = 'Row ' + event.deltaY">Row 0</div>`},
		{name: "a page that does not scroll", html: `<p>Short</p>`, do: down, says: []string{"moved 0, at end true"}},
	})
}

func TestALargePageReportsWhatChanged(t *testing.T) {
	large := `<p id=top_>Top</p>` + goButton + strings.Repeat("<p>The same few words, over and over again.</p>", 1500) + `<p id=far>Far</p><a href=#far>End</a>`
	runTrials(t, []trial{
		{name: "added on screen between two actions", html: large, want: went, says: []string{"Session expires"}, omits: []string{"same few"},
			do: inOrder(running(`top_.insertAdjacentHTML('afterend', '<p>Session expires</p>')`), clicking("#go"))},
		{name: "added off screen between two actions", html: large, want: went, says: []string{"Upload done"}, omits: []string{"same few"},
			do: inOrder(running(`far.insertAdjacentHTML('afterend', '<p>Upload done</p>')`), clicking("#go"))},
		{name: "said once", html: large, want: `["go","go"]`, omits: []string{"Upload done"},
			do: inOrder(running(`far.insertAdjacentHTML('afterend', '<p>Upload done</p>')`), clicking("#go"), clicking("#go"))},
		{name: "changed off screen by the action", html: large + `<script>go.onclick = () => far.textContent = 'Saved'</script>`, do: clicking("#go"), says: []string{"Saved"}},
		{name: "nor is a scroll between two actions", html: large + `<style>#go { position: fixed; top: 0 }</style>`, want: `["go","go"]`, omits: []string{"same few", "Far"},
			do: inOrder(clicking("#go"), running("far.scrollIntoView()"), func(_ context.Context, p *page) (browser.Outcome, error) { return p.click(at("#go")) })},
		{name: "scrolling to a target is no change", html: large, do: hovering("a"), omits: []string{"same few", "Far"}},
	})
}
