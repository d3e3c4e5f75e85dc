package browser_test

import (
	"testing"

	"abrowse/browser"
)

func TestSelectInANativeList(t *testing.T) {
	const options = `<option value="">None<option value=gw>Guinea-Bissau<option value=gn>Guinea<option value=pg>Papua New Guinea<option value=no disabled>Norway`
	const list, chosen = `<select id=f>` + options + `</select>`, "[...f.selectedOptions].map(o => o.value).join()"
	in := func(name, html, want string, values ...string) trial {
		return trial{name: name, html: html, do: choosing("#f", values...), state: chosen, want: `"` + want + `"`}
	}
	runTrials(t, []trial{
		in("by value", list, "pg", "PG"),
		in("a whole label before a part", list, "gn", " guinea "),
		in("by a part", list, "pg", "papua"),
		in("several", `<select id=f multiple>`+options+`</select>`, "gw,pg", "pg", "Guinea-Bissau"),
		in("hidden behind a styled face", `<select id=f hidden>`+options+`</select>`, "gn", "Guinea"),
		in("options that arrive late", `<select id=f></select><script>setTimeout(() => f.innerHTML = '`+options+`', 700)</script>`, "gn", "Guinea"),
		in("a label that is another's value", `<select id=f><option value=2>1<option value=1>2</select>`, "1", "1"),
		in("without its accents", `<select id=f><option>None<option value=ci>Côte d’Ivoire</select>`, "ci", "cote d'ivoire"),
		in("missing", list, "", "Peru").refusedAs(browser.CodeNoOption, `"Papua New Guinea"`),
		in("a part that fits several", list, "", "Guin").refusedAs(browser.CodeNoOption),
		in("disabled", list, "", "Norway").refusedAs(browser.CodeDisabled),
		in("several where one is allowed", list, "", "gw", "gn").refusedAs(browser.CodeBadValue),
		in("put back", `<select id=f onchange="value = ''">`+options+`</select>`, "", "gn").refusedAs(browser.CodeNoEffect),
	})
}

func TestSelectInAListMadeWithARIA(t *testing.T) {
	const options = `<li role=option>Pear<li role=option>Pear juice<li role=option aria-disabled=true>Plum<li role=option data-value=q>Quince`
	combobox := func(opens, picks string) string {
		return `<button id=f role=combobox aria-label=Fruit aria-expanded=false aria-controls=list ` + opens + `="list.hidden = !list.hidden; ariaExpanded = !list.hidden">Pear juice</button>
			<ul id=list role=listbox hidden onclick="hidden = true; f.ariaExpanded = false; ` + picks + `">` + options + `</ul>
			<script>onkeydown = e => { if (e.key == 'Escape') list.hidden = true }</script>`
	}
	const keeps = "f.textContent = event.target.textContent"
	in := func(name, html, value, want string) trial {
		return trial{name: name, html: html, do: choosing("#f", value), state: "f.value || f.textContent", want: `"` + want + `"`}
	}
	runTrials(t, []trial{
		in("by label", combobox("onclick", keeps), "pear", "Pear"),
		in("by value, opened on a press", combobox("onpointerdown", keeps), "q", "Quince"),
		in("missing", combobox("onclick", keeps), "Fig", "Pear juice").refusedAs(browser.CodeNoOption, `"Quince"`),
		in("disabled", combobox("onclick", keeps), "Plum", "Pear juice").refusedAs(browser.CodeDisabled),
		in("not kept", combobox("onclick", ""), "Quince", "Pear juice").refusedAs(browser.CodeNoEffect),
		in("not kept, and part of the old choice", combobox("onclick", ""), "Pear", "Pear juice").refusedAs(browser.CodeNoEffect),
		in("searched on a server", `<input id=f role=combobox aria-controls=list><ul id=list role=listbox onclick="f.value = event.target.textContent; innerHTML = ''"></ul>
			<script>f.oninput = () => setTimeout(async () => list.innerHTML = '<li role=option>' + await (await fetch('/late?ms=50&text=Oslo,+Norway')).text(), 100)</script>`, "oslo", "Oslo, Norway"),
		in("an input that opens on a click alone", `<input id=f role=combobox aria-controls=list onclick="window.list.hidden = false">
			<ul id=list role=listbox hidden onclick="f.value = event.target.textContent; hidden = true">`+options+`</ul>`, "Quince", "Quince"),
		in("an input with a datalist", `<input id=f list=all><datalist id=all><option>Pear<option>Quince</datalist>`, "quince", "Quince"),
		in("a list with no tie to its button", `<button id=f aria-haspopup=listbox onclick="list.hidden = false">Pick</button>
			<ul id=list role=listbox hidden onclick="hidden = true; `+keeps+`">`+options+`</ul>`, "Quince", "Quince"),
		in("a list that draws only what is in view", `<button id=f role=combobox aria-controls=list onclick="list.hidden = false; draw()">Pick</button>
			<div id=list role=listbox hidden style="height: 200px; overflow: auto" onscroll="draw()" onclick="hidden = true; `+keeps+`"><div id=rows style="height: 2000px; position: relative"></div></div>
			<script>function draw() { const first = list.scrollTop / 20 | 0; rows.innerHTML = Array.from({length: 11}, (_, i) =>
				'<div role=option style="position: absolute; top: ' + (first + i) * 20 + 'px">Year ' + (1950 + first + i) + '</div>').join('') }</script>`, "Year 1984", "Year 1984"),
		{name: "several in a listbox", do: choosing("ul", "Pear", "Quince"), state: "[...f.children].map(o => o.ariaSelected).join()", want: `"true,,,true"`,
			html: `<ul id=f role=listbox aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'">` + options + `</ul><script>f.firstChild.ariaSelected = true</script>`},
		{name: "a group of radio buttons", do: choosing("fieldset", "large"), state: "large.checked", want: "true",
			html: `<fieldset><legend>Size</legend><label><input type=radio name=s> Small</label><label><input type=radio name=s id=large> Large</label></fieldset>`},
	})
}

func TestCheckVerifiesTheState(t *testing.T) {
	on := func(name, html, target, want string) trial {
		return trial{name: name, html: html, do: checking(target, true), state: "f.checked ?? f.ariaChecked == 'true'", want: want}
	}
	runTrials(t, []trial{
		on("already on", `<input id=f type=checkbox checked>`, "#f", "true"),
		on("hidden behind its label", `<input id=f type=checkbox hidden><label for=f>Agree</label>`, `@"Agree"`, "true"),
		on("off the screen, with a label", `<label><input id=f type=checkbox style="position: fixed; left: -999px">Agree</label>`, "#f", "true"),
		on("a label that is mostly a link", `<input id=f type=checkbox hidden><label for=f>I accept <a href="/late">the terms and conditions of sale</a></label>`, "#f", "true"),
		on("a label that only a style draws", `<style>label::before { content: ""; position: absolute; width: 30px; height: 20px }</style><input id=f type=checkbox hidden><label for=f></label>`, "#f", "true"),
		on("under a drawn box", `<span style="position: relative" onclick="f.checked = true"><input id=f type=checkbox style="opacity: 0"><i style="position: absolute; inset: -4px"></i></span>`, "#f", "true"),
		on("a switch that answers late", `<button id=f role=switch aria-checked=false onclick="setTimeout(() => this.ariaChecked = true, 100)">Wi-Fi</button>`, "text=Wi-Fi", "true"),
		on("mixed", `<div id=f role=checkbox aria-checked=mixed onclick="ariaChecked = ariaChecked == 'false'">All</div>`, "#f", "true"),
		on("kept off", `<input id=f type=checkbox onclick="return false">`, "#f", "false").refusedAs(browser.CodeNoEffect),
		on("drawn anew, and off", `<p onclick="innerHTML = '<input id=f type=checkbox>'"><input id=f type=checkbox></p>`, "#f", "false").refusedAs(browser.CodeNoEffect),
		on("disabled", `<input id=f type=checkbox disabled>`, "#f", "false").refusedAs(browser.CodeDisabled),
		{name: "a radio button, off", html: `<input type=radio checked>`, do: checking("input", false), code: browser.CodeWrongElement},
		{name: "no box at all", html: goButton, do: checking("#go", true), code: browser.CodeWrongElement},
	})
}
