package browser_test

import "testing"

// The habits of real UI libraries, each in a few lines.

func TestNamesHaveTheCapitalsThatAreShown(t *testing.T) {
	p := newPage(t)
	p.holds(p.show(`<button style="text-transform: uppercase">Save <b style="text-transform: none">now</b></button>
		<a href="#" style="text-transform: capitalize">next page</a>`), `button "SAVE now"`, `link "Next Page"`)
}

func TestALabelIsSaidOnce(t *testing.T) {
	p := newPage(t)
	seen := p.show(`<label for=team>Team</label><input id=team>
		<fieldset aria-hidden=true><legend><span style="opacity: 0">Team</span></legend></fieldset>
		<div id=billing>Billing</div><div role=radiogroup aria-labelledby=billing><input type=radio aria-label=Yearly></div>
		<div aria-hidden=true>Plain to see</div>`)
	p.holds(seen, `textbox "Team"`, `radiogroup "Billing"`, "text: Plain to see")
	p.lacks(seen, "text: Team", `group "Team"`, "text: Billing")
}

func TestAnIntervalHoldsTheWaitOnlyWhileItChangesThePage(t *testing.T) {
	p := newPage(t)
	p.show(`<button id=trap onclick="setInterval(() => log.push(0), 50)">Open</button>
		<button id=writer onclick="const id = setInterval(() => (out.textContent += 'x').length < 9 || clearInterval(id), 60)">Write</button>
		<p id=out></p>`)
	p.holds(p.did(p.click(at("#writer"))).Changes, "xxxxxxxxx")
	// Had the wait followed the interval to the end of its chain, there would be 24 ticks.
	p.did(p.click(at("#trap")))
	p.expect("log.length >= 4 && log.length < 24", "true")
}

func TestALongPressTimerIsNotAwaited(t *testing.T) {
	p := newPage(t, realInput)
	p.show(`<button onpointerdown="setTimeout(() => out.append('Held'), 500); setTimeout(() => out.append('Pressed'), 20)">Key</button><p id=out></p>`)
	changes := p.did(p.click(at("button"))).Changes
	p.holds(changes, "Pressed")
	p.lacks(changes, "Held")
}

func TestTypingStartsWhereAMaskPutsTheCaret(t *testing.T) {
	p := newPage(t)
	p.show(`<input id=prompt_ value="(__)" onfocus="setSelectionRange(1, 1)">
		<input id=late value="(__)" onfocus="setTimeout(() => this.setSelectionRange(1, 1), 10)">
		<input id=selecting value="Draft " onfocus="select()">`)
	for _, field := range []string{"#prompt_", "#late", "#selecting"} {
		p.did(p.Type(p.Context(), at(field), "12"))
	}
	p.expect("[prompt_.value, late.value, selecting.value]", `["(12__)","(12__)","Draft 12"]`)
}
