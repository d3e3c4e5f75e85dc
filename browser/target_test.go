package browser_test

import (
	"context"
	"strings"
	"testing"

	"abrowse/browser"
)

func TestEveryFormOfTarget(t *testing.T) {
	const html = `<body onclick="log.push(event.composedPath().find(el => el.id).id)">
		<button hidden>Save</button><button id=all>Save all</button><button id=save><b>Save</b></button><h2 id=title>Send</h2><input id=send type=submit value=Send>
		<label>Full  name <input id=full name=who placeholder="Your name"></label><a id=help href=# aria-label="Get help">?</a>
		<p id=quote>It’s "here"</p><button id=loud style="text-transform: uppercase">Next<span hidden> page</span> step</button><button id=icon aria-label=Close>×</button>
		<x-card><template shadowrootmode=open><x-row><template shadowrootmode=open><button id=deep class=act>Deep</button></template></x-row></template></x-card>
		<x-note id=note><template shadowrootmode=open>Bare words</template></x-note>`
	var trials []trial
	for _, each := range [][2]string{
		{"#save", "save"}, {"css: button#all", "all"}, {".act", "deep"}, {"x-card >>> x-row >>> button", "deep"}, {"x-card >>> .act", "deep"}, {"pierce/.act", "deep"},
		{"x-card .act", "deep"}, {"xpath=//button[b]", "save"}, {"//a", "help"}, {"text=Save", "save"}, {"TEXT:save ALL", "all"}, {"text=Deep", "deep"},
		{"text=Send", "send"}, {`text=It's "here"`, "quote"}, {"text=NEXT STEP", "loud"}, {"text=Bare words", "note"}, {"label:full name", "full"},
		{"aria:get help", "help"}, {"aria:Send", "send"}, {"placeholder:your", "full"}, {"name:who", "full"}, {"role:link", "help"}, {`role:button[name="Close"]`, "icon"},
		{"role:button Save", "save"}, {`button:has-text("all")`, "all"},
	} {
		trials = append(trials, trial{name: each[0], do: clicking(each[0]), want: `"` + each[1] + `"`})
	}
	for target, code := range map[string]browser.Code{
		"#none": browser.CodeNotFound, `text="Sav"`: browser.CodeNotFound, "button[": browser.CodeBadSelector, "xpath=//[": browser.CodeBadSelector,
		" ": browser.CodeBadSelector, "x-card >>>": browser.CodeBadSelector, "e99999": browser.CodeStaleRef,
	} {
		trials = append(trials, trial{name: target, do: clicking(target), code: code, want: "null"})
	}
	t.Parallel()
	p := newPage(t)
	p.show(html)
	for _, each := range trials {
		_, err := each.do(browser.AtOnce(t.Context()), p)
		if got := p.js("log.pop() ?? null"); browser.CodeOf(err) != each.code || got != each.want {
			t.Errorf("%s: clicked %s (%v), want %s %s", each.name, got, err, each.want, each.code)
		}
	}
}

func TestARefIsRecoveredOnlyWhereOneElementCanBeMeant(t *testing.T) {
	// after takes the ref of the button that follows the words, has the page change, and clicks the ref.
	after := func(words, change string) deed {
		return func(ctx context.Context, p *page) (browser.Outcome, error) {
			ref := p.refAfter(words)
			p.js(change + "; 0")
			return p.Click(ctx, ref, browser.ClickOptions{})
		}
	}
	list := func(tag string) string {
		return `<main id=rows></main><script>
			rows.onclick = event => log.push(event.target.parentNode.firstChild.data.trim())
			const draw = (...names) => rows.innerHTML = names.map(name => '<` + tag + `>' + name + ' <button>Delete</button></` + tag + `>').join('')
			const reuse = (...names) => [...rows.children].forEach((row, i) => names[i] ? row.firstChild.data = names[i] : row.remove())
			draw('Ada', 'Bo', 'Cy')</script>`
	}
	var trials []trial
	for _, tag := range []string{"li", "div"} {
		trials = append(trials,
			trial{name: tag + " drawn anew in another order", html: list(tag), do: after("Bo", "draw('Bo', 'Cy', 'Ada')"), want: `["Bo"]`},
			trial{name: tag + " gone", html: list(tag), do: after("Bo", "draw('Ada', 'Cy')"), code: browser.CodeStaleRef},
			trial{name: tag + " gone, with one left", html: list(tag), do: after("Bo", "draw('Cy')"), code: browser.CodeStaleRef},
			trial{name: tag + " twice there", html: list(tag), do: after("Bo", "draw('Bo', 'Ada', 'Bo', 'Ada')"), code: browser.CodeStaleRef},
			trial{name: tag + " reused for the next row", html: list(tag), do: after("Bo", "reuse('Ada', 'Cy')"), code: browser.CodeStaleRef},
			trial{name: tag + " reused for a row from afar", html: list(tag), do: after("Bo", "reuse('Xi', 'Yan', 'Zed')"), code: browser.CodeStaleRef},
			trial{name: tag + " reused, its row having moved up", html: list(tag), do: after("Bo", "reuse('Bo', 'Cy')"), want: `["Bo"]`},
			trial{name: tag + " gone, its row having moved up", html: list(tag), do: after("Cy", "reuse('Bo', 'Cy')"), want: `["Cy"]`},
			trial{name: tag + " with more words in its row", html: list(tag), do: after("Bo", "reuse('Ada', 'Bo (2)', 'Cy')"), want: `["Bo (2)"]`},
		)
	}
	runTrials(t, append(trials,
		trial{name: "a lone button", html: `<p>Count 1</p>` + goButton, want: went,
			do: after("Count", "document.body.innerHTML = document.body.innerHTML.replace('1', '2')")},
		trial{name: "a lone Delete for another thing", html: `<h1>Draft</h1><button onclick="log.push(1)">Delete</button>`, code: browser.CodeStaleRef,
			do: after("Draft", "document.body.innerHTML = document.body.innerHTML.replace('Draft', 'Contract')")},
		trial{name: "two refs from one snapshot of a list that reuses its rows", html: list("li"), want: `["Ada","Bo"]`,
			do: func(_ context.Context, p *page) (browser.Outcome, error) {
				ada, bo := p.refAfter("Ada"), p.refAfter("Bo")
				p.js("rows.addEventListener('click', () => reuse('Bo', 'Cy'), {once: true})")
				p.did(p.click(ada))
				return p.click(bo)
			}},
	))
}

// refAfter returns the first ref that follows the words in a snapshot.
func (p *page) refAfter(words string) browser.Target {
	_, rest, _ := strings.Cut(p.text(), words)
	return p.ref(rest, "")
}
