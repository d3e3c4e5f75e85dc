package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"abrowse/browser"
)

// What input does by default. Chromium does it itself, and so checks what the page script does for Dia and Safari.

func (p *page) pressAll(keys ...string) {
	p.Helper()
	for _, key := range keys {
		p.did(p.Press(p.Context(), browser.Focused(), key))
	}
}

// expectLog checks the page's log, with spaces between its entries, and empties it.
func (p *page) expectLog(want string) {
	p.Helper()
	p.expect("log.splice(0).join(' ')", `"`+want+`"`)
}

func TestAClickSendsEachEventOnceAndMovesTheFocus(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<input id=name_><button id=go>Go</button><p id=plain>Plain</p><script>
		for (const type of 'pointerover mouseenter pointerdown mousedown focus pointerup mouseup click dblclick contextmenu'.split(' '))
			go.addEventListener(type, event => { log.push(type); if (type == 'contextmenu') event.preventDefault() })
		for (const type of ['change', 'blur']) name_.addEventListener(type, () => log.push(type))</script>`)
	p.did(p.Fill(p.Context(), at("#name_"), "Ida"))
	p.did(p.click(at("#go")))
	p.expectLog("pointerover mouseenter pointerdown mousedown change blur focus pointerup mouseup click")
	p.did(p.Click(p.Context(), at("#go"), browser.ClickOptions{Double: true}))
	p.expectLog("pointerdown mousedown pointerup mouseup click pointerdown mousedown pointerup mouseup click dblclick")
	p.did(p.Click(p.Context(), at("#go"), browser.ClickOptions{Button: "right"}))
	p.expect("[log.includes('contextmenu'), log.includes('click')]", "[true,false]")
	p.did(p.click(at("#plain")))
	p.expect("document.activeElement.localName", `"body"`)
}

func TestHoverStylesApplyUntilThePointerLeaves(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<style>button {display: none} @media all { .row\:hover:hover button {display: inline} }</style>
		<p class="row:hover">Milk <button onclick="log.push('removed')">Remove</button></p><h1>Elsewhere</h1>`)
	p.did(p.click(p.ref(p.did(p.Hover(p.Context(), at("p"), false)).Changes, "Remove")))
	p.expectLog("removed")
	p.did(p.click(at("h1")))
	p.lacks(p.text(), "Remove")
}

func TestAClickEndsOnlyAfterThePagesPromisesHaveRun(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<button onclick="log.push('click')">Open</button><div id=list hidden style="position: fixed; inset: 0"></div>
		<script>onmousedown = async () => { list.hidden = false; for (let i = 0; i < 200; i++) await null; list.style.top = '300px' }</script>`)
	p.did(p.click(at("button")))
	p.expectLog("click")
}

func TestEnterSubmitsOnceAndOnlyWhereHTMLSaysSo(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<form id=one><input id=a onchange="log.push('change')"></form>
		<form id=two><input id=b><input></form>
		<form id=buttoned><input id=c><input><button type=button onclick="log.push('other')">x</button><button onclick="log.push('default')">Go</button></form>
		<form id=stopped><input id=d onkeydown="event.preventDefault()"><input id=e onkeypress="event.stopPropagation()"><textarea id=f></textarea><button>Go</button></form>
		<a id=g href="#there" onclick="log.push('link')">Link</a>
		<script>onsubmit = event => { event.preventDefault(); log.push(event.target.id) }</script>`)
	p.did(p.Type(p.Context(), at("#a"), "x\n"))
	for _, id := range []string{"#b", "#c", "#d", "#e", "#f", "#g"} {
		p.did(p.Press(p.Context(), at(id), "Enter"))
	}
	p.expectLog("change one default buttoned stopped link")
	p.expect("[f.value, location.hash]", `["\n","#there"]`)
}

func TestTabFollowsTheTabOrder(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<input id=a><input disabled><input hidden><a>No address</a><input tabindex=-1><div inert><input></div>
		<input type=radio name=r><input type=radio name=r id=b checked>
		<span id=c><template shadowrootmode=open><input></template></span><div id=d contenteditable>Text</div><input id=first tabindex=1>
		<script>onkeyup = event => event.key == 'Tab' && log.push(document.activeElement.id)</script>`)
	p.did(p.Focus(p.Context(), at("#first")))
	p.pressAll("Tab", "Tab", "Tab", "Tab", "shift+Tab")
	p.expectLog("a b c d c")
}

func TestKeysWorkTheBrowsersOwnControls(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<input type=checkbox id=box><button id=go onclick="log.push('go')">Go</button>
		<input type=radio name=r id=r1 checked><input type=radio name=r id=r2>
		<select id=list><option>Apple<option disabled>Banana<option>Cherry<option>Plum</select>
		<input type=range id=level value=10><input type=number id=seats value=2><dialog id=ask><button>Ok</button></dialog>
		<script>oninput = event => log.push(event.target.id)</script>`)
	for _, each := range [][2]string{{"#box", "Space"}, {"#go", "Space"}, {"#r1", "Down"}, {"#list", "p"}, {"#level", "Right"}, {"#seats", "Up"}} {
		p.did(p.Press(p.Context(), at(each[0]), each[1]))
	}
	p.expectLog("box go r2 list level seats")
	p.js("ask.showModal()")
	p.pressAll("Escape")
	p.expect("[box.checked, r2.checked, list.value, level.value, seats.value, ask.open]", `[true,true,"Plum","11","3",false]`)
}

func TestKeysEditText(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<input id=field onbeforeinput="log.push(event.inputType); if (event.data == '!') event.preventDefault()">`)
	p.did(p.Type(p.Context(), at("#field"), "abcd"))
	p.pressAll("Left", "Left", "Backspace", "Delete", "!", "x")
	p.expect("field.value", `"axd"`)
	p.expectLog(strings.Repeat("insertText ", 4) + "deleteContentBackward deleteContentForward insertText insertText")
	p.pressAll("mod+a", "z")
	p.expect("field.value", `"z"`)
}

func TestTypingFollowsAFocusThatMovesInAMicrotask(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<input id=a maxlength=1><input id=b maxlength=1><input id=c maxlength=1>
		<script>oninput = async ({target}) => { await null; await null; target.nextElementSibling.focus() }</script>`)
	p.did(p.Type(p.Context(), at("#a"), "xyz"))
	p.expect("a.value + ' ' + b.value + ' ' + c.value", `"x y z"`)
}

func TestDraggingByPointerAndByDragAndDrop(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<style>p {height: 60px}</style><p id=card draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</p>
		<p id=handle style="user-select:none" onpointerdown="log.push('held')">Handle</p>
		<p id=bin ondragover="event.preventDefault()" ondrop="log.push(event.dataTransfer.getData('text/plain'))" onpointerup="log.push('let go')">Bin</p>`)
	p.did(p.Drag(p.Context(), at("#handle"), at("#bin")))
	p.expectLog("held let go")
	p.did(p.Drag(p.Context(), at("#card"), at("#bin")))
	p.expectLog("card")
}

func TestHistoryIsWalkedAndItsEndsAreNamed(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.site.Page("/second", `<h1>Second</h1><a href="#part">Part</a>`)
	p.show(`<a href="/second">First</a>`)
	p.did(p.click(at("a")))
	p.holds(p.did(p.Back(p.Context())).Changes, "First")
	p.holds(p.did(p.Forward(p.Context())).Changes, "Second")
	p.refused(browser.CodeNoEffect)(p.Forward(p.Context()))
	p.did(p.click(at("a")))
	p.lacks(p.did(p.Back(p.Context())).URL, "#part")
	p.js("log.push('before')")
	p.did(p.Reload(p.Context()))
	p.expect("log", "[]")
}

func TestALinkOpensATabOfTheSession(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.site.Page("/receipt", `<h1>Receipt</h1>`)
	p.show(`<a href="/receipt" target=_blank>Open</a><a id=kept href="/receipt" target=_blank onclick="return false">Kept</a>`)
	opened := append(p.did(p.click(at("#kept"))).NewTabs, p.did(p.click(at("a"))).NewTabs...)
	if len(opened) != 1 {
		t.Fatalf("opened %+v", opened)
	}
	p.holds(p.did(p.SwitchTab(p.Context(), opened[0].ID)).Changes, `heading "Receipt"`)
}

func TestAQuestionGoesToTheCallerAndAnAlertIsPassedOn(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<button id=remove_ onclick="if (confirm('Remove?')) log.push('removed')">Remove</button>
		<button id=rename onclick="setTimeout(() => { const name = prompt('Name?', 'old'); if (name) log.push(name) }, 50)">Rename</button>
		<button id=leave onclick="alert('Signed out'); location = '/late?text=Bye'">Leave</button>`)
	for _, each := range []struct {
		target, question string
		accept           bool
	}{{"#remove_", "Remove?", false}, {"#remove_", "Remove?", true}, {"#rename", "Name?", true}} {
		if asked := p.did(p.click(at(each.target))).Dialog; asked == nil || asked.Message != each.question {
			t.Fatalf("%s asked %+v", each.target, asked)
		}
		p.did(p.AnswerDialog(p.Context(), each.accept, new("new")))
	}
	p.expectLog("removed new")
	if left := p.did(p.click(at("#leave"))); len(left.Notices) != 1 || left.Notices[0].Text != "Signed out" || !left.IsPage {
		t.Errorf("%+v", left)
	}
}

func TestAFileReachesItsField(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	path := filepath.Join(t.TempDir(), "résumé.json")
	if err := os.WriteFile(path, []byte("\x00ü"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.show(`<input id=pick type=file hidden onchange="log.push(this.files[0].name, this.files[0].type)">`)
	p.did(p.Upload(p.Context(), at("#pick"), path))
	p.expectLog("résumé.json application/json")
	p.expect("pick.files[0].text()", `"\u0000ü"`)
}
