package browser_test

import (
	"testing"

	"abrowse/browser"
)

// holding is a trial that fills #f and wants it to hold a value.
func holding(name, html, text, wantJSON string) trial {
	return trial{name: name, html: html, do: filling("#f", text), state: "f.value ?? f.innerText", want: wantJSON}
}

func (each trial) refusedAs(code browser.Code, says ...string) trial {
	each.code = code
	return each.saying(says...)
}

func (each trial) saying(says ...string) trial {
	each.says = says
	return each
}

func TestFillIsReadBack(t *testing.T) {
	runTrials(t, []trial{
		holding("any script", `<input id=f value=old>`, "Zoë 東京 مرحبا 👩‍👩‍👧", `"Zoë 東京 مرحبا 👩‍👩‍👧"`),
		holding("emptied", `<input id=f value=old>`, "", `""`),
		holding("lines", `<textarea id=f>old</textarea>`, "one\r\ntwo\n", `"one\ntwo\n"`),
		holding("an address with spaces around it", `<input id=f type=email>`, " kim@example.com ", `"kim@example.com"`),
		holding("a number", `<input id=f type=number value=3>`, " -12.5", `"-12.5"`),
		holding("a date", `<input id=f type=date>`, "2031-06-09", `"2031-06-09"`),
		holding("a time", `<input id=f type=time>`, "14:30", `"14:30"`),
		holding("a date and time with a space", `<input id=f type=datetime-local>`, "2031-06-09 14:30", `"2031-06-09T14:30"`),
		holding("a range", `<input id=f type=range>`, "70", `"70"`),
		holding("a colour", `<input id=f type=color>`, "#AA00FF", `"#aa00ff"`),
		holding("a mask", `<input id=f oninput="value = value.replace(/\D/g, '').replace(/(...)(...)(.*)/, '($1) $2-$3')">`, "5551234567", `"(555) 123-4567"`).
			saying("reformatted: (555) 123-4567"),
		holding("a mask that takes only keys", `<input id=f onbeforeinput="return false" onkeydown="if (/^\d$/.test(event.key)) value += event.key + ' '">`, "12", `"1 2 "`),
		holding("an amount", `<input id=f oninput="value = '$' + (+value).toLocaleString('en', {minimumFractionDigits: 2})">`, "1234.5", `"$1,234.50"`),
		holding("read-only until it has the focus", `<input id=f readonly onfocus="readOnly = false">`, "Kim", `"Kim"`),
		holding("replaced on focus", `<div><input id=f onfocus="this.parentNode.innerHTML = '<input id=f>'; f.focus()"></div>`, "Kim", `"Kim"`),
		holding("replaced on input", `<div oninput="const v = f.value; this.innerHTML = '<input id=f>'; f.value = v"><input id=f></div>`, "Kim", `"Kim"`),
		holding("a field that hands over to another", `<input id=f onfocus="real.focus()"><input id=real>`, "Kim", `""`).refusedAs(browser.CodeWrongElement),
		holding("a symbol beyond a limit counted in halves", `<input id=f maxlength=2>`, "😀", `"😀"`),
		holding("an address with an accent in its domain", `<input id=f type=email>`, "kim@münchen.example", `"kim@xn--mnchen-3ya.example"`),
		holding("put into capitals", `<input id=f oninput="value = value.toUpperCase()">`, "straße", `"STRASSE"`),
		{name: "taken away as a tag, once", html: `<p id=tags><input oninput="if (value.endsWith(',')) { this.before(value); value = '' }"></p>`,
			do: filling("input", "red,"), code: browser.CodeNoEffect, says: []string{"text: red,"}, state: "tags.textContent", want: `"red,"`},
		holding("a selection that the page undoes late", `<input id=f value=old onfocus="requestAnimationFrame(() => this.setSelectionRange(3, 3))">`, "new", `"new"`),
		holding("a selection that the page undoes", `<input id=f value=old onbeforeinput="if (event.data?.length > 1) setSelectionRange(3, 3)">`, "new", `"new"`),
		holding("too long", `<input id=f maxlength=3 value=old>`, "four", `"old"`).refusedAs(browser.CodeBadValue, "at most 3"),
		holding("read-only", `<input id=f readonly value=old>`, "new", `"old"`).refusedAs(browser.CodeDisabled),
		holding("words for a number", `<input id=f type=number value=3>`, "many", `"3"`).refusedAs(browser.CodeBadValue),
		holding("a day that does not exist", `<input id=f type=date>`, "2031-02-30", `""`).refusedAs(browser.CodeBadValue),
		holding("past a range", `<input id=f type=range max=10 value=2>`, "70", `"2"`).refusedAs(browser.CodeBadValue, "max 10"),
		holding("put back late", `<input id=f value=old oninput="setTimeout(() => this.value = 'old', 60)">`, "new", `"old"`).refusedAs(browser.CodeNoEffect, "old"),
		holding("replaced by an empty one", `<div oninput="this.innerHTML = '<input id=f>'"><input id=f></div>`, "Kim", `""`).refusedAs(browser.CodeNoEffect),
		holding("cut short by a script", `<input id=f oninput="value = value.slice(0, 3)">`, "abcdef", `"abc"`).refusedAs(browser.CodeNoEffect),
		holding("a mask that drops the point", `<input id=f oninput="value = value.replace(/\D/g, '')">`, "12.5", `"125"`).refusedAs(browser.CodeNoEffect),
		holding("a mask that reads cents", `<input id=f oninput="value = (value.replace(/\D/g, '') / 100).toFixed(2)">`, "125", `"1.25"`).refusedAs(browser.CodeNoEffect),
		holding("raised to a minimum", `<input id=f oninput="setTimeout(() => this.value = Math.max(this.value, 10), 100)">`, "1", `"10"`).refusedAs(browser.CodeNoEffect),
		{name: "a controlled input", do: filling("input", "Kim"), state: "held", want: `"Kim"`, html: `<input id=f><script>
			var held = ''; const own = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value'); let tracked = ''
			Object.defineProperty(f, 'value', {get: own.get, set(v) { own.set.call(this, tracked = v) }})
			f.oninput = () => { if (f.value != tracked) held = f.value; f.value = held }</script>`},
		{name: "a slider made with ARIA", do: filling("[role=slider]", "4"), state: "f.ariaValueNow", want: `"4"`,
			html: `<div id=f role=slider tabindex=0 aria-valuenow=1 onkeydown="ariaValueNow -= {ArrowLeft: 1, ArrowDown: 1, ArrowRight: -1, ArrowUp: -1}[event.key] ?? 0">o</div>`},
		{name: "a row of boxes for one character each", do: typing("input", "AB12"), state: "[...document.querySelectorAll('input')].map(i => i.value).join()", want: `"A,B,1,2"`,
			html: `<p oninput="event.target.nextSibling?.focus()"><input maxlength=1><input maxlength=1><input maxlength=1><input maxlength=1></p>`},
	})
}

func TestEditorsAreFilledWhole(t *testing.T) {
	runTrials(t, []trial{
		holding("blocks", `<div id=f contenteditable><h1>Title</h1><ul><li>a<li>b</ul></div>`, "plain", `"plain"`),
		holding("lines", `<div id=f contenteditable>old</div>`, "one\ntwo", `"one\ntwo"`),
		holding("with a chip that cannot be edited", `<div id=f contenteditable><b contenteditable=false>@kim</b> old <b contenteditable=false>@bo</b></div>`, "new", `"new"`),
		holding("emptied", `<div id=f contenteditable><p>one</p><p>two</p></div>`, "", `"\n"`),
		{name: "by one of its paragraphs", html: `<div id=f contenteditable><p>one</p><p>two</p></div>`, do: filling("p + p", "new"), state: "f.innerText", want: `"new"`},
		holding("plain text only", `<div id=f contenteditable=plaintext-only>old</div>`, "<b>new</b>", `"<b>new</b>"`),
		holding("with a rule that formats", `<div id=f contenteditable oninput="if (event.data?.endsWith('**')) innerHTML = '<b>bold</b>'">old</div>`, "**bold**", `"**bold**"`),
		holding("that takes nothing", `<div id=f contenteditable onbeforeinput="return false">old</div>`, "new", `"old"`).refusedAs(browser.CodeNoEffect),
		{name: "a frame in design mode", html: `<iframe srcdoc="<p>old</p>" onload="contentDocument.designMode = 'on'"></iframe>`,
			do: filling("iframe", "new"), state: "frames[0].document.body.innerText.trim()", want: `"new"`},
		{name: "a frame with an editable body", html: `<iframe srcdoc="<body contenteditable aria-label=Message><p>old</p>"></iframe>`,
			do: filling(`@"Message"`, "new"), state: "frames[0].document.body.innerText.trim()", want: `"new"`},
		{name: "in a shadow root", html: `<div id=host><template shadowrootmode=open><div contenteditable>old</div></template></div>`,
			do: filling("#host", "new"), state: "host.shadowRoot.textContent", want: `"new"`},
	})
}

func TestTypingAndKeys(t *testing.T) {
	const value = "f.value ?? f.innerText"
	runTrials(t, []trial{
		{name: "after what is there", html: `<input id=f value=Ab onkeydown="log.push(event.key)">`, do: typing("#f", "C é"), state: "[f.value, log]", want: `["AbC é",["C"," "]]`},
		{name: "into a number", html: `<input id=f type=number value=1>`, do: typing("#f", "2"), state: value, want: `"12"`},
		{name: "into an editor", html: `<div id=f contenteditable><b>One</b></div>`, do: typing("#f", " two"), state: value, want: `"One two"`},
		{name: "past the limit", html: `<input id=f maxlength=3>`, do: typing("#f", "four"), code: browser.CodeNoEffect, says: []string{"fou"}},
		{name: "keys that the page blocks", html: `<input id=f onkeydown="return false">`, do: typing("#f", "a"), code: browser.CodeNoEffect},
		{name: "blocked keys, then Enter", html: `<form onsubmit="log.push('sent'); return false"><input id=f onkeydown="return event.key == 'Enter'"></form>`,
			do: typing("#f", "a\n"), code: browser.CodeNoEffect},
		{name: "Enter submits", html: `<form onsubmit="log.push(f.value); return false"><input id=f></form>`, do: typing("#f", "hi\n"), want: `["hi"]`},
		{name: "text where nothing takes it", html: `<p>Plain</p>`, do: typing("p", "a"), code: browser.CodeWrongElement},
		{name: "a chord", html: `<body onkeydown="log.push(event.key + event.metaKey)">`, do: pressing("cmd+k"), want: `["Metatrue","ktrue"]`},
		{name: "select all and delete", html: `<input id=f>`, do: inOrder(filling("#f", "text"), pressing("mod+a"), pressing("del")), state: value, want: `""`},
		{name: "an unknown key", html: `<body onkeydown="log.push(1)">`, do: pressing("Entr"), code: browser.CodeInvalidInput},
	})
}
