package browser_test

import (
	"context"
	"testing"

	"abrowse/browser"
)

const (
	goButton = `<button id=go onclick="log.push('go')">Go</button>`
	went     = `["go"]`
)

func TestAClickReachesItsElement(t *testing.T) {
	for i := range reachable {
		reachable[i].do, reachable[i].want = clicking("#go"), went
	}
	runTrials(t, reachable)
}

var reachable = []trial{
	{name: "smooth scrolling", html: `<style>* { scroll-behavior: smooth }</style>` + gap + goButton + gap},
	{name: "nested scrollers", html: gap + `<div style="height: 200px; overflow: auto">` + gap +
		`<div style="width: 200px; overflow: auto"><div style="margin-left: 2000px">` + goButton + `</div></div></div>`},
	{name: "under a sticky header", html: `<header style="position: sticky; top: 0; height: 200px; background: #fff">Top</header>` +
		goButton + gap + `<script>scrollTo(0, 120)</script>`},
	{name: "between a tall header and a tall footer", html: `<header style="position: fixed; inset: 0 0 40% 0; background: #fff">Top</header>
		<footer style="position: fixed; inset: 80% 0 0 0; background: #fff">End</footer>` + gap + goButton + gap},
	{name: "beside a wide sticky column", html: `<div style="width: 500px; overflow: auto"><div style="display: flex; width: 3000px">
		<div style="position: sticky; left: 0; width: 350px; background: #fff">Name</div><div style="margin-left: 900px">` + goButton + `</div></div></div>`},
	{name: "half covered", html: `<style>#go { width: 300px }</style>` + goButton + `<div style="position: fixed; inset: 0 auto 0 0; width: 220px"></div>`},
	{name: "only a rim is free", html: `<style>#go { position: fixed; inset: 0; width: 300px; height: 100px }</style>` + goButton +
		`<div style="position: fixed; inset: 0 auto 0 0; width: 285px"></div>`},
	{name: "clipped to a sliver", html: `<div style="height: 30px; overflow: clip"><style>#go { height: 600px }</style>` + goButton + `</div>`},
	{name: "turned", html: `<style>#go { margin: 200px; width: 300px; rotate: 45deg }</style>` + goButton},
	{name: "a ring in SVG", html: `<svg width=300 height=300><circle id=go onclick="log.push('go')" cx=150 cy=150 r=100 fill=none stroke=red stroke-width=8 /></svg>`},
	{name: "a level line in SVG", html: `<svg width=300 height=300><path id=go onclick="log.push('go')" d="M10 50H200" stroke=red stroke-width=8 /></svg>`},
	{name: "an area of an image map", html: `<img usemap=#m width=200 height=100 alt=Plan src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
		<map name=m><area id=go alt=East href=# shape=rect coords="150,0,200,40" onclick="log.push('go')"></map>`},
	{name: "a zoomed page", html: `<style>html { zoom: 1.7 }</style>` + gap + goButton},
	{name: "taller than the screen", html: `<style>#go { height: 4000px }</style>` + gap + goButton},
	{name: "a card with a button in its middle", html: `<div id=go onclick="log.push('go')" style="display: grid; place-items: center; width: 300px; height: 200px">
		<button onclick="log.push('delete'); event.stopPropagation()">Delete</button></div>`},
	{name: "without a box of its own", html: `<a id=go href=# style="display: contents" onclick="log.push('go')"><p>Go</p></a>`},
	{name: "an empty stretched link", html: `<style>#go::after { content: ""; position: absolute; inset: 0 }</style>
		<div style="position: relative; height: 80px">Card <a id=go href=# aria-label=Open onclick="log.push('go')"></a></div>`},
	{name: "sliding in", html: goButton + `<script>onload = () => go.animate({translate: ['600px', '0']}, 300)</script>`},
	{name: "not rendered until near", html: gap + `<section style="content-visibility: auto">` + gap + goButton + `</section>`},
	{name: "shown only while its row is hovered", html: `<style>li:not(:hover) button { visibility: hidden }</style><ul><li>Row ` + goButton + `</ul>`},
	{name: "enabled a moment later", html: goButton + `<script>go.disabled = true; setTimeout(() => go.disabled = false, 700)</script>`},
	{name: "arriving a moment later", html: `<body><script>setTimeout(() => document.body.innerHTML = ` + "`" + goButton + "`" + `, 700)</script>`},
	{name: "under a veil that lifts", html: goButton + `<div id=veil style="position: fixed; inset: 0"></div><script>setTimeout(() => veil.remove(), 700)</script>`},
	{name: "pushed down as a field loses the focus", html: `<input autofocus onblur="this.insertAdjacentHTML('afterend', '<p style=height:80px>Required</p>')"><br>` + goButton},
	{name: "under a header that comes with the scroll", html: `<header id=bar hidden style="position: fixed; inset: 0 0 45% 0"></header><script>onscroll = () => bar.hidden = false</script>` + gap + goButton + gap},
	{name: "in a carousel", html: `<div style="display: flex; width: 300px; overflow: hidden"><p style="flex: 0 0 900px">One</p>` + goButton + `</div>`},
	{name: "in a popover", html: `<div id=pop popover>` + goButton + `</div><script>pop.showPopover()</script>`},
	{name: "pulsing for ever", html: goButton + `<script>go.animate({scale: [1, 1.2]}, {duration: 300, iterations: Infinity})</script>`},
	{name: "replaced on hover", html: `<div onmouseover="this.onmouseover = null; this.innerHTML = this.innerHTML">` + goButton + `</div>`},
	{name: "a page that swallows pointer events", html: `<script>for (const type of ['pointerdown', 'pointermove']) addEventListener(type, e => e.stopImmediatePropagation(), true)</script>` + goButton},
}

func TestAClickThatCannotLandIsRefused(t *testing.T) {
	click := clicking("#go")
	runTrials(t, []trial{
		{name: "covered", html: goButton + `<div role=dialog aria-label=Cookies style="position: fixed; inset: 0"><p>We use them</p></div>`,
			do: click, code: browser.CodeCovered, says: []string{`dialog "Cookies" [ref=e`}},
		{name: "behind a native modal", html: goButton + `<dialog id=d aria-label=Terms>Read</dialog><script>d.showModal()</script>`,
			do: click, code: browser.CodeCovered, says: []string{"Terms"}},
		{name: "under a veil that its parent draws", html: `<style>div::after { content: ""; position: fixed; inset: 0 }</style><div>` + goButton + `</div>`,
			do: click, code: browser.CodeCovered},
		{name: "disabled by its fieldset", html: `<fieldset disabled>` + goButton + `</fieldset>`, do: click, code: browser.CodeDisabled},
		{name: "disabled by ARIA", html: `<div aria-disabled=true>` + goButton + `</div>`, do: click, code: browser.CodeDisabled},
		{name: "the label of a disabled box", html: `<label id=go for=box>Agree</label><input id=box type=checkbox disabled>`, do: click, code: browser.CodeDisabled},
		{name: "inert", html: `<div inert>` + goButton + `</div>`, do: click, code: browser.CodeCovered},
		{name: "hidden", html: `<div hidden>` + goButton + `</div>`, do: click, code: browser.CodeHidden},
		{name: "in a closed section", html: `<details><summary>More</summary>` + goButton + `</details>`, do: click, code: browser.CodeHidden},
		{name: "in a collapsed panel", html: `<div style="height: 0; overflow: hidden">` + goButton + `</div><p>Below</p>`, do: click, code: browser.CodeHidden},
		{name: "in a drawer off the screen", html: `<nav style="position: fixed; left: -400px">` + goButton + `</nav>`, do: click, code: browser.CodeHidden},
		{name: "forced", html: goButton + `<div style="position: fixed; inset: 0" onclick="log.push('cover')"></div>`, want: `["cover"]`,
			do: func(ctx context.Context, p *page) (browser.Outcome, error) {
				return p.Click(ctx, at("#go"), browser.ClickOptions{Force: true})
			}},
		{name: "a cover that comes with the pointer", html: `<div onmouseover="veil.hidden = false">` + goButton + `</div>
			<div id=veil hidden style="position: fixed; inset: 0" onclick="log.push('veil')"></div>`, do: click, code: browser.CodeCovered},
	})
}

func TestButtonsHoversAndPoints(t *testing.T) {
	const pad = `<canvas id=pad style="position: fixed; inset: 0" ondblclick="log.push('double')" onmouseup="log.push([event.button, event.x, event.y].join())"></canvas>`
	mouse := func(event browser.MouseEvent) deed {
		return func(ctx context.Context, p *page) (browser.Outcome, error) { return p.Mouse(ctx, event) }
	}
	click := func(options browser.ClickOptions) deed {
		return func(ctx context.Context, p *page) (browser.Outcome, error) { return p.Click(ctx, at("#pad"), options) }
	}
	runTrials(t, []trial{
		{name: "a double click", html: pad, do: click(browser.ClickOptions{Double: true}), want: `["0,150,75","0,150,75","double"]`},
		{name: "a middle click", html: pad, do: click(browser.ClickOptions{Button: "middle"}), want: `["1,150,75"]`},
		{name: "a point", html: pad, want: `["0,40,30"]`, do: inOrder(mouse(browser.MouseEvent{Type: "move", Point: browser.Point{X: 40, Y: 30}}),
			mouse(browser.MouseEvent{Type: "down", Button: "left", Clicks: 1}), mouse(browser.MouseEvent{Type: "up", Button: "left", Clicks: 1}))},
		{name: "a tooltip after a delay", html: gap + `<b onmouseenter="setTimeout(() => this.after(' Due today'), 150)">Bill</b>`, do: hovering("b"), says: []string{"Due today"}},
		{name: "a menu that a style opens", html: `<style>nav:not(:hover) div { display: none }</style>` + gap + `<nav><b>Menu</b><div>` + goButton + `</div></nav>`,
			do: inOrder(hovering("b"), clicking("#go")), want: went},
	})
}

const (
	nativeDrag = `<div id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>`
	dropZone   = `<div id=zone ondragover="event.preventDefault()" ondrop="log.push(event.dataTransfer.getData('text'))" style="height: 60px">Zone</div>`
)

func TestADragEndsOnItsDestination(t *testing.T) {
	drag := dragging("#card", "#zone")
	runTrials(t, []trial{
		{name: "native", html: nativeDrag + dropZone, do: drag, want: `["card"]`},
		{name: "native, to a zone far below", html: nativeDrag + gap + dropZone, do: drag, want: `["card"]`},
		{name: "native, to what takes no drops", html: nativeDrag + `<p id=zone>Zone</p>`, do: drag, code: browser.CodeNoEffect},
		{name: "to a zone that is missing", html: nativeDrag, do: drag, code: browser.CodeNotFound},
		{name: "by pointer events, read once a frame", do: drag, want: `["zone"]`, html: `<p id=card>Card</p><p id=zone style="margin-top: 200px">Zone</p><script>
			let over; card.onpointerdown = () => {
				onpointermove = e => requestAnimationFrame(() => over = document.elementFromPoint(e.x, e.y).id)
				onpointerup = () => { log.push(over); zone.append(card) } }</script>`},
		{name: "that begins only after a hold", do: drag, want: `["zone"]`, html: `<p id=card>Card</p><p id=zone style="margin-top: 200px">Zone</p><script>
			card.onpointerdown = () => {
				const hold = setTimeout(() => onpointerup = e => { log.push(e.target.id); zone.append(card) }, 200)
				onpointermove = () => clearTimeout(hold) }</script>`},
		{name: "on a canvas", do: drag, want: `["up"]`, html: `<canvas id=card onpointerdown="onpointerup = () => log.push('up'); this.setPointerCapture(event.pointerId)"></canvas><p id=zone>Zone</p>`},
	})
}
