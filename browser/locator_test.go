package browser_test

import (
	"strings"
	"testing"

	"abrowse/browser"
)

// locatorOf notes the locator of the element that the selector matches.
func (p *page) locatorOf(selector string) browser.Locator {
	p.Helper()
	element, err := p.Describe(p.Context(), at(selector))
	if err != nil {
		p.Fatal(err)
	}
	return p.locatorOfRef(element.Ref)
}

func (p *page) locatorOfRef(ref string) browser.Locator {
	p.Helper()
	ctx, noted := browser.NoteLocators(p.Context(), "@"+ref)
	if _, err := p.IsVisible(ctx, at(ref)); err != nil {
		p.Fatal(err)
	}
	locator, ok := noted.Of("@" + ref)
	if !ok {
		p.Fatalf("no locator for %s", ref)
	}
	return locator
}

// located returns the id of the element that fits, or the code of the failure.
func (p *page) located(locator browser.Locator) string {
	p.Helper()
	ref, err := p.Locate(browser.AtOnce(p.Context()), locator)
	if err != nil {
		return string(browser.CodeOf(err))
	}
	id, err := p.Attribute(p.Context(), at(ref), "id")
	if err != nil || id == nil {
		p.Fatalf("%+v has no id (%v)", locator, err)
	}
	return *id
}

func TestALocatorFindsItsElementAgain(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	const html = `<button id=save>Save</button> <button>Save as</button> <label>Email * <input id=email></label>
		<table><tr><td>1<td>Ink<td><button>Edit</button><tr><td>2<td>Pens<td><button id=edit>Edit</button></table>
		<div class=card><p>New</p><h3>Rug</h3><div><a href=# id=rug>Buy</a></div></div><div class=card><p>New</p><h3>Vase</h3><div><a href=#>Buy</a></div></div>
		<p><button>+</button><button id=plus>+</button></p> <div><div id=plain onclick=1>Open me</div></div>
		<ol id=long></ol><script>for (let i = 0; i < 50; i++) long.innerHTML += "<li><b>Due</b> <i>Bill " + i + "</i> <input type=radio id=r" + i + ">"</script>
		<input type=file id=file hidden> <x-row title=Ada></x-row><x-row title=Bo></x-row>
		<script>for (const row of document.querySelectorAll("x-row")) row.attachShadow({mode: "open"}).innerHTML = row.title + "<button id=" + row.title + ">Call</button>"</script>`
	want := map[string]browser.Locator{
		"save":  {Role: "button", Name: "Save"},
		"email": {Role: "textbox", Name: "Email *"},
		"edit":  {Role: "button", Name: "Edit", Within: "Pens"},
		"rug":   {Role: "link", Name: "Buy", Within: "Rug"},
		"plus":  {Role: "button", Name: "+", Nth: 2, Of: 2},
		"r4":    {Role: "radio", Within: "Bill 4"},
		"plain": {Role: "div", Name: "Open me"},
		"file":  {Role: "button", Name: "Choose File"},
		"Bo":    {Role: "button", Name: "Call", Within: "Bo"},
	}
	p.show(html)
	for id, locator := range want {
		if got := p.locatorOf("#" + id); got != locator {
			t.Errorf("#%s is %+v, want %+v", id, got, locator)
		}
	}
	p.show(strings.Replace(html, "<table>", "<table><tr><td>0<td>Glue<td><button>Edit</button>", 1))
	for id, locator := range want {
		if got := p.located(locator); got != id {
			t.Errorf("%+v found %s, want #%s", locator, got, id)
		}
	}
}

func TestALocatorNeverTakesANamesake(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<ul><li>Ink<li>Pens <button id=pens>Remove</button></ul><button id=a>+</button><button>+</button><button>+</button> <a href=# id=cart>Cart (3)</a>`)
	for want, locator := range map[string]browser.Locator{
		"not_found": {Role: "button", Name: "Remove", Within: "Ink"},
		"ambiguous": {Role: "button", Name: "+", Nth: 1, Of: 2},
		"cart":      {Role: "link", Name: "Cart (*)"},
	} {
		if got := p.located(locator); got != want {
			t.Errorf("%+v found %s, want %s", locator, got, want)
		}
	}
}

func TestALocatorAndAPointReachIntoAFrameFromAnotherSite(t *testing.T) {
	t.Parallel()
	p := newPage(t, crossOriginFrames)
	p.site.Page("/inner", `<body style="margin:0"><button id=inner style="width:100px;height:40px"><b>Pay</b></button>`)
	seen := p.show(`<body style="margin:0"><iframe style="border:0;margin:50px" src="` + p.site.Other + `/inner"></iframe><button id=outer>Pay</button>`)
	locator := p.locatorOfRef(p.ref(seen, `  - button "Pay"`).Value)
	if got := p.located(locator); !locator.Framed || got != "inner" {
		t.Errorf("%+v found %s", locator, got)
	}
	pointed, err := p.ElementAt(p.Context(), p.View(), browser.Point{X: 100, Y: 70})
	if err != nil || pointed.Selector != "#inner" || !pointed.Framed || pointed.Box != (browser.Box{X: 50, Y: 50, Width: 100, Height: 40}) {
		t.Errorf("pointed at %+v (%v)", pointed, err)
	}
}
