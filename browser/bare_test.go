package browser_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/internal/standin"
)

// What a bare tab must do under the conditions of a real Dia or Safari.

func (p *page) showUnder(policy, html string) {
	p.Helper()
	p.did(p.Open(p.Context(), p.site.Route("/strict", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	})))
}

func (p *page) advised(outcome browser.Outcome, words string) {
	p.Helper()
	p.holds(strings.Join(outcome.Advice, "\n"), words)
}

func TestTheBudgetOfAppleEventsIsKept(t *testing.T) {
	t.Parallel()
	// A page that gets no frames waits for none, so the counts do not depend on the machine's load.
	p, mac := newAppPage(t, standin.Frozen)
	p.show(`<button onclick="this.textContent = 'Done'">Go</button><input id=field>`)
	cost := func(step func()) int {
		before := mac.Events()
		step()
		return mac.Events() - before
	}
	if events := cost(func() { p.holds(p.text(), "Go") }); events != 1 {
		t.Errorf("a snapshot took %d events", events)
	}
	if events := cost(func() { p.holds(p.did(p.click(at("button"))).Changes, "Done") }); events > 3 {
		t.Errorf("a click took %d events", events)
	}
	if events := cost(func() { p.did(p.Type(p.Context(), at("#field"), strings.Repeat("word ", 20))) }); events > 12 {
		t.Errorf("typing 100 characters took %d events", events)
	}
}

const stockPage = `<button id=go>Check</button><p id=out></p><script nonce=n>var stock = 7
	go.onclick = () => setTimeout(async () => { console.warn('asking', {n: 1}); out.textContent = await (await fetch('/late?ms=80&text=In+stock')).text(); missing() }, 60)</script>`

func TestAStrictPolicyLeavesEverythingWorking(t *testing.T) {
	t.Parallel()
	for name, quirks := range map[string][]standin.Quirk{"in the page's world": nil, "in a world apart": {standin.Isolated}} {
		t.Run(name, func(t *testing.T) {
			p, _ := newAppPage(t, quirks...)
			p.showUnder("default-src 'self'; script-src 'nonce-n'", stockPage)
			p.holds(p.did(p.click(at("#go"))).Changes, "In stock")
			for script, want := range map[string]string{
				"stock": "7", "const twice = stock * 2; ({twice}) // the end": `{"twice":14}`, "'text'": `"text"`,
				"await Promise.resolve([stock])": "[7]", "new Promise(done => setTimeout(done, 50, `a\n${stock}`))": `"a\n7"`,
			} {
				p.expect(script, want)
			}
			for script, want := range map[string]string{"}), (1": "SyntaxError", "stock.a.b": "TypeError"} {
				if _, err := p.Evaluate(p.Context(), script); browser.CodeOf(err) != browser.CodeScript || !strings.Contains(err.Error(), want) {
					t.Errorf("%s: %v", script, err)
				}
			}
			for log, want := range map[browser.Log]string{browser.ConsoleLog: "asking {n: 1}", browser.ErrorLog: "missing"} {
				if entries, err := p.Logs(p.Context(), log, true); len(entries) != 1 || !strings.Contains(entries[0].Text, want) {
					t.Errorf("logged %+v, %v", entries, err)
				}
			}
		})
	}
}

func TestAPolicyThatShutsTheScriptOutIsOwnedUp(t *testing.T) {
	t.Parallel()
	p, _ := newAppPage(t, standin.Isolated)
	if round.name != "dia" {
		t.Skip("only Dia may have a world apart")
	}
	p.showUnder("script-src 'nonce-n'; require-trusted-types-for 'script'",
		`<button id=go>Check</button><script nonce=n>var stock = 7; go.onclick = () => setTimeout(() => go.textContent = 'Later', 100)</script>`)
	outcome := p.did(p.click(at("#go")))
	p.holds(outcome.Changes, "Later")
	p.advised(outcome, "not waited for")
	if value, err := p.Evaluate(p.Context(), "[go.id, typeof stock]"); string(value.JSON) != `["go","undefined"]` || value.Caveat == "" {
		t.Errorf("%s, %q, %v", value.JSON, value.Caveat, err)
	}
	_, err := p.Logs(p.Context(), browser.ConsoleLog, false)
	p.refused(browser.CodeUnsupported)(browser.Outcome{}, err)
}

func TestAFrozenTabIsUsedAndItsStandstillNamed(t *testing.T) {
	t.Parallel()
	p, _ := newAppPage(t, standin.Frozen)
	p.show(`<form onsubmit="log.push(q.value); return false"><input id=q></form><button onclick="setTimeout(() => log.push('late'), 10)">Later</button>`)
	if outcome := p.did(p.Type(p.Context(), at("#q"), "lamp\n")); !outcome.Settled() {
		t.Errorf("pending: %s", outcome.Pending)
	}
	p.holds(p.did(p.click(at("button"))).Pending, "frozen")
	p.expectLog("lamp")
}

func TestAWindowInTheBackgroundStillGetsItsFocusEvents(t *testing.T) {
	t.Parallel()
	p, _ := newAppPage(t, standin.Unfocused)
	p.show(`<input id=a><input id=b><button id=c>Go</button>
		<script>for (const type of ['focusin', 'focusout', 'change']) document.addEventListener(type, e => log.push(type + ':' + e.target.id))</script>`)
	p.did(p.Fill(p.Context(), at("#a"), "x"))
	p.did(p.Type(p.Context(), at("#b"), "y\t"))
	p.did(p.click(at("#a")))
	p.expectLog("focusin:a change:a focusout:a focusin:b change:b focusout:b focusin:c focusout:c focusin:a")
}

func TestLostAnswersNeverActTwice(t *testing.T) {
	t.Parallel()
	p, _ := newAppPage(t, standin.Lossy, standin.Shuffled)
	p.show(`<button onclick="log.push('buy'); alert('Bought')">Buy</button><input id=note>`)
	for range 3 {
		if notices := p.did(p.click(at("button"))).Notices; len(notices) != 1 {
			t.Errorf("notices: %v", notices)
		}
		p.did(p.Type(p.Context(), at("#note"), "ab"))
		p.js("log.push('eval')")
	}
	p.expectLog("buy eval buy eval buy eval")
	p.expect("note.value", `"ababab"`)
}

func TestAcceptingADialogNeverRepeatsWhatHadAnEffect(t *testing.T) {
	t.Parallel()
	p, _ := newAppPage(t)
	p.show(`<button id=order onclick="log.push('order'); fetch('/late'); log.push(confirm('Receipt?'))">Order</button>
		<button id=other onclick="log.push(confirm('Receipt?'))">Other</button>`)
	for _, next := range []struct{ target, want string }{{"#other", "false"}, {"#order", "order true"}} {
		p.did(p.click(at("#order")))
		p.refused(browser.CodeUnsupported)(p.AnswerDialog(p.Context(), true, nil))
		p.expectLog("order false")
		if p.did(p.click(at(next.target))).Dialog != nil {
			p.refused(browser.CodeDialogOpen)(p.click(at("#order")))
			p.did(p.AnswerDialog(p.Context(), false, nil))
		}
		p.expectLog(next.want)
	}
}

func TestWhatAScriptCannotDoIsSaid(t *testing.T) {
	t.Parallel()
	p, _ := newAppPage(t)
	p.site.Page("/widget", `<button>Pay</button>`)
	p.show(`<p id=menu>Menu</p><input id=field><iframe src="` + p.site.Other + `/widget"></iframe>`)
	p.advised(p.did(p.Hover(p.Context(), at("#menu"), false)), ":hover")
	p.refused(browser.CodeUnsupported)(p.click(at("iframe")))
	p.refused(browser.CodeUnsupported)(p.Press(p.Context(), at("#field"), "mod+c"))
	_, err := p.Screenshot(p.Context(), browser.Shot{})
	p.refused(browser.CodeUnsupported)(browser.Outcome{}, err)
}

func TestInputNeverReachesAPageThatArrivedAfterTheAim(t *testing.T) {
	t.Parallel()
	p, mac := newAppPage(t)
	p.site.Page("/erase", `<button onclick="log.push('erased')">Erase</button>`)
	p.show(`<button>Keep</button>`)
	p.Browser = p.With(browser.Settings{Approve: func(browser.Element) error {
		seen := append(mac.Dia.Tabs(), mac.Safari.Tabs()...)[0]
		seen.Evaluate(`void (location.href = "/erase")`)
		return seen.Await(`location.pathname === "/erase" && document.readyState === "complete"`)
	}})
	p.refused(browser.CodeNavigation)(p.click(at("button")))
	p.expectLog("")
}

func TestSettlingWaitsForAScriptThatIsAdded(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<button onclick="document.head.append(Object.assign(document.createElement('script'), {src: ` + "`/late?ms=200&text=out.append('Chunk')`" + `}))">More</button><p id=out></p>`)
	p.holds(p.did(p.click(at("button"))).Changes, "Chunk")
}

func TestOpenWaitsForAPageThatLooksUnfinished(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.holds(p.show(`<main id=app>Loading…</main><script>fetch('/late?ms=300&text=Ready').then(r => r.text()).then(text => app.textContent = text)</script>`), "Ready")
}
