package browser_test

import (
	"context"
	"testing"

	"abrowse/browser"
)

func tapping(text string, submit bool) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) {
		return p.TypeVirtual(ctx, text, browser.VirtualOptions{Submit: submit})
	}
}

// keyboard draws each key with the template, in which $ is its label, and shows what is typed in #out.
// The script may set `layers`, `layer` and `pressed`.
func keyboard(key, script string) string {
	return `<p id=out></p><div id=pad></div><script>
		var layers = {abc: 'a b c d e Enter'}, layer = 'abc', pressed = () => {}, root = pad
		const draw = () => root.innerHTML = layers[layer].split(' ').map(label => ` + "`" + key + "`" + `.replaceAll('$', label)).join('')
		pad.addEventListener('click', event => {
			const label = layers[layer].split(' ')[[...root.children].findIndex(key => event.composedPath().includes(key))]
			if (pressed(label)) return
			out.append(label == 'Enter' ? '!' : label == 'Space' ? ' ' : label) });
		` + script + `; draw()</script>`
}

func TestOnScreenKeyboards(t *testing.T) {
	const button = `<button>$</button>`
	const layered = `layers = {abc: 'a b c Shift 123 Space Enter', ABC: 'A B C Shift 123 Space Enter', 123: '1 2 3 #+= abc Enter', '#+=': '% & @ 123 abc Enter'}
		pressed = label => { const to = label == 'Shift' ? {abc: 'ABC', ABC: 'abc'}[layer] : layers[label] && label
			if (to || layer == 'ABC') { layer = to || 'abc'; draw() } return to }`
	const shuffle = `function shuffle() { const keys = layers.abc.split(' '); keys.push(keys.shift()); layers.abc = keys.join(' ')
		keys.forEach((label, i) => root.children[i].textContent = label) }`
	typed := func(name, html, text, want string) trial {
		return trial{name: name, html: html, do: tapping(text, true), state: "out.textContent", want: `"` + want + `"`}
	}
	runTrials(t, []trial{
		typed("capitals on the keys", keyboard(button, `layers.abc = 'A B C Enter'`), "cab", "CAB!"),
		typed("named by aria-label", keyboard(`<button aria-label="$" style="padding: 9px"></button>`, ""), "bad", "bad!"),
		typed("named by a data attribute", keyboard(`<div data-key="$" style="height: 20px"></div>`, ""), "bad", "bad!"),
		typed("named by an image", keyboard(`<button><img alt="$" width=20 height=20></button>`, ""), "bad", "bad!"),
		typed("plain cells under one listener", keyboard(`<span style="padding: 9px">$</span>`, `pad.className = 'keyboard'`), "bad", "bad!"),
		typed("with a hint in the corner", keyboard(`<button>$<sup style="font-size: 7px">7</sup></button>`, `layers.abc = 'a b d'; document.write('<button onclick="out.append(\'!\')">Enter</button>')`), "bad", "bad!"),
		typed("in a shadow root", keyboard(button, `root = pad.attachShadow({mode: 'open'})`), "bad", "bad!"),
		typed("shift and symbol layers", keyboard(button, layered), "Ab 1@cC", "Ab 1@cC!"),
		typed("relabelled a moment after each press", keyboard(button, shuffle+`pressed = () => void setTimeout(shuffle, 80)`), "aab", "aab!"),
		typed("relabelled as the pointer comes", keyboard(button, shuffle+`let due = true; pressed = () => { due = true }
			pad.onpointermove = () => { if (due) shuffle(); due = false }`), "bad", "bad!"),
		typed("a layer that comes after an animation", keyboard(button, `layers = {abc: 'a b Shift Enter', ABC: 'A B Shift Enter'}
			pressed = label => label == 'Shift' && pad.animate({opacity: [1, 0]}, 150).finished.then(() => { layer = layer == 'abc' ? 'ABC' : 'abc'; draw() })`), "aB", "aB!"),
		typed("a Shift that changes no label", keyboard(button, `layers.abc = 'A B Shift Enter'; let up
			pressed = label => label == 'Shift' ? (up = !up, true) : label != 'Enter' && (out.append(up ? label : label.toLowerCase()), up = false, true)`), "aBa", "aBa!"),
		typed("under tiles that look like keys", `<div>`+`<button>a</button><button>b</button><button>a</button><button>d</button>`+`</div>`+keyboard(button, ""), "bad", "bad!"),
		typed("beside an index of letters", `<nav><a href=#a>a</a> <a href=#b>b</a> <a href=#c>c</a> <a href=#d>d</a> <a href=#e>e</a> <a href=#f>f</a> <a href=#g>g</a></nav>`+keyboard(button, ""), "bad", "bad!"),
		typed("a missing key", keyboard(button, layered), "ab?", "").refusedAs(browser.CodeNoKey),
		typed("a disabled key", keyboard(button, `onload = () => pad.children[3].disabled = true`), "bad", "ba").refusedAs(browser.CodeDisabled, "2 of 3"),
		typed("a row that is full", keyboard(button, `pressed = () => (out.innerHTML += '').length == 3`), "abcd", "abc").refusedAs(browser.CodeNoEffect, "3 of 4"),
		typed("a space within the text", keyboard(button, layered), "abc a", "abc a!"),
		typed("keys that show nothing", keyboard(button, `pressed = () => true`), "bad", "").saying("unconfirmed"),
		typed("no keyboard", `<p id=out></p>`+goButton, "a", "").refusedAs(browser.CodeNotFound),
		{name: "in a frame", html: frame("{here}", "", keyboard(button, "")), do: tapping("bad", true), says: []string{"bad!"}},
	})
}
