package browser_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"abrowse/browser"
)

const shop = `<title>Shop</title><nav aria-label=Main><a href="/cart">Cart</a></nav>
	<main><h1>Lamps</h1><div><div><p>Free <b>delivery</b> today</p></div></div>
	<section id=offer aria-label=Offer><label><input type=checkbox checked> Gift wrap</label><button disabled>Buy</button></section>
	<p hidden>Sold out</p><p style="visibility:hidden">Internal</p></main>`

func withoutRefs(snapshot string) string {
	return regexp.MustCompile(`, ref=e\d+| \[ref=e\d+\]`).ReplaceAllString(snapshot, "")
}

func TestASnapshotHasOneNodeALineAndNoWrappers(t *testing.T) {
	p := newPage(t)
	p.show(shop)
	want := `- navigation "Main"
  - link "Cart"
- main
  - heading "Lamps" [level=1]
  - text: Free delivery today
  - region "Offer"
    - checkbox "Gift wrap" [checked]
    - button "Buy" [disabled]`
	if got := withoutRefs(p.text()); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestOptionsNarrowASnapshot(t *testing.T) {
	p := newPage(t)
	p.show(shop)
	for _, each := range []struct {
		options    browser.SnapshotOptions
		kept, gone string
	}{
		{browser.SnapshotOptions{Interactive: true}, `button "Buy"`, "delivery"},
		{browser.SnapshotOptions{Compact: true}, "delivery", "- main"},
		{browser.SnapshotOptions{Depth: new(1)}, `region "Offer"`, "Buy"},
		{browser.SnapshotOptions{Scope: new(at("#offer"))}, "Gift wrap", "Lamps"},
		{browser.SnapshotOptions{URLs: true}, p.site.Origin + "/cart", "Sold out"},
		{browser.SnapshotOptions{Find: " DELIVERY "}, "Free delivery today", "Cart"},
	} {
		text := p.snapshot(each.options).Text
		p.holds(text, each.kept)
		p.lacks(text, each.gone)
	}
}

func TestACutSnapshotContinuesWithoutLossOrRepeats(t *testing.T) {
	p := newPage(t)
	var html strings.Builder
	for i := range 300 {
		_, _ = fmt.Fprintf(&html, `<section><p>Line %d.</p><button>Take %d.</button></section>`, i, i)
	}
	p.show(html.String())
	p.Browser = p.With(browser.Settings{MaxOutput: 3000})
	var whole string
	for after, more := "", true; more; more = after != "" {
		part := p.snapshot(browser.SnapshotOptions{After: after})
		if len([]rune(part.Text)) > 3000 {
			t.Fatalf("a part has %d characters", len(part.Text))
		}
		whole, after = whole+part.Text+"\n", part.Next
	}
	for i := range 300 {
		for _, text := range []string{fmt.Sprintf("Line %d.", i), fmt.Sprintf("Take %d.", i)} {
			if count := strings.Count(whole, text); count != 1 {
				t.Fatalf("%q appears %d times", text, count)
			}
		}
	}
	p.holds(p.snapshot(browser.SnapshotOptions{Find: "Take 299"}).Text, `button "Take 299." [ref=`)
	p.js("scrollTo(0, document.body.scrollHeight)")
	p.holds(p.text(), "Take 299.")
}

func TestARefLastsAsLongAsItsElementAndIsNeverReused(t *testing.T) {
	p := newPage(t)
	first := p.ref(p.show(`<button>Save</button>`), "Save")
	p.js(`document.body.insertAdjacentHTML('afterbegin', '<button>Undo</button>')`)
	if again := p.ref(p.text(), "Save"); fmt.Sprint(again) != fmt.Sprint(first) {
		t.Errorf("%v became %v", first, again)
	}
	p.show(`<button onclick="log.push(1)">Save</button>`)
	p.refused(browser.CodeStaleRef)(p.click(first))
	p.expect("log", "[]")
}

func TestWhatIsBehindAModalHasNoRefs(t *testing.T) {
	p := newPage(t)
	text := p.show(`<button>Behind</button><dialog id=ask><button>Sure</button></dialog><script>ask.showModal()</script>`)
	p.holds(text, `button "Sure" [`)
	p.lacks(text, `"Behind" [ref=`)
}

func TestWhatIsClickableWithoutARoleGetsARef(t *testing.T) {
	p := newPage(t)
	text := p.show(`<div onclick="log.push('a')">Handler</div>
		<div id=card style="cursor:pointer">Pointer</div><script>card.addEventListener('click', () => log.push('b'))</script>`)
	p.did(p.click(p.ref(text, "Handler")))
	p.did(p.click(p.ref(text, "Pointer")))
	p.expect("log", `["a","b"]`)
}

func TestASnapshotReachesIntoShadowRootsAndFrames(t *testing.T) {
	p := newPage(t)
	button := func(name string) string {
		return `<button onclick="this.textContent = 'Pressed'">` + name + `</button>`
	}
	p.site.Page("/same", button("Near"))
	p.site.Page("/other", button("Far"))
	text := p.show(`<x-open><template shadowrootmode=open>` + button("Open") + `</template></x-open>
		<x-closed><template shadowrootmode=closed>` + button("Closed") + `</template></x-closed>
		<iframe src="/same"></iframe><iframe src="` + p.site.Other + `/other"></iframe>`)
	names := []string{"Open", "Near"}
	if has(closedShadowRoots) && has(crossOriginFrames) {
		names = append(names, "Closed", "Far")
	} else {
		p.holds(text, "from another site")
	}
	for _, name := range names {
		p.holds(p.did(p.click(p.ref(text, `"`+name+`"`))).Changes, "Pressed")
	}
}
