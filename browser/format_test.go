package browser_test

import (
	"strings"
	"testing"

	"abrowse/browser"
)

func TestASnapshotSpendsNoLineOnWhatTheLastOneSays(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	nest := func(outer, content string) string {
		return "<div " + outer + ">" + strings.Repeat("<div>", 4) + content + strings.Repeat("</div>", 5)
	}
	for _, each := range [][2]string{
		{`<p>One</p><p>Two</p><pre>a` + "\n" + `b</pre><blockquote>Said</blockquote>`, "- text: One | Two\n- text: a\\nb\n- text: > Said"},
		{`<p>See <a href=#>this</a> first.</p><p><a href=#>That</a></p>Next`, "- text: See\n- link \"this\": first.\n- link \"That\"\n- text: Next"},
		{`<h2>A</h2><h2>B</h2><h3>C</h3><h2>D</h2>`, "- heading \"A\" [level=2]\n- heading \"B\"\n- heading \"C\" [level=3]\n- heading \"D\" [level=2]"},
		{`<ul><li><a href=#>Tools</a><ul><li><a href=#>Saw</a></ul></ul>`, "- link \"Tools\"\n  - link \"Saw\""},
		{`<table><tr><td>Menu <button>A</button><button>B</button><td><h1>Body</h1></table>`, "- text: Menu\n- button \"A\"\n- button \"B\"\n- heading \"Body\" [level=1]"},
		{`<table><tr><th>Name<th>Act<tr><td>Bo<td><button>Edit</button></table>`, "- table\n  - row: Name | Act\n  - row: Bo\n    - button \"Edit\""},
		{nest("hidden", "Gone") + nest(`style="content-visibility: hidden"`, "Gone") + nest(`style="visibility: hidden"`, "Gone") +
			nest(`style="cursor: pointer"`, "Card") + nest("role=alert", "Late"), "- clickable \"Card\"\n- alert: Late"},
	} {
		if got := withoutRefs(p.show(each[0])); got != each[1] {
			t.Errorf("%s gave:\n%s\nwant:\n%s", each[0], got, each[1])
		}
	}
	link := p.ref(p.show(`<p>See <a href=#>this</a> first.</p>`), "this").Value
	p.holds(p.snapshot(browser.SnapshotOptions{After: link}).Text, "first.")
}
