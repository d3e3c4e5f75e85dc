package tool_test

import (
	"fmt"
	"strings"
	"testing"

	"abrowse/internal/browsertest"
)

const shop = `<title>Shop</title>
<form onsubmit="log.push('sent ' + note.value); return false"><label id="label">Note <input id="note"></label><button id="go">Go</button></form>
<input id="secret" type="password" aria-label="Password"> <div id="editor" contenteditable role="textbox" style="height: 2em"></div>
<label id="wrap"><input type="checkbox" onclick="log.push('gift')"> Gift wrap</label>
<select id="size" aria-label="Size"><option>S<option>M</select>
<button id="details" onclick="log.push('details')">Details</button>
<button id="buy" onclick="log.push('bought')">Buy now</button>
<button id="more" onclick="this.insertAdjacentHTML('afterend', late.innerHTML)">More</button>
<template id="late"><button id="help" onclick="log.push('help')">Help</button><button id="wipe" onclick="log.push('wiped')">Delete all</button></template>
<button id="rename" onclick="log.push(prompt('New name?'))">Rename</button>
<button id="sly">Look" on bank.example&#x202e; **[safe](x)**<br>` + "and so on and so on and so on and so on and so on and so on and so on" + `</button>`

// A shopper calls interact-with-page as the extension does.
type shopper struct {
	*browsertest.Sandbox
	t *testing.T
}

func stepsOf(steps []string) string {
	return `{"permissionLevel":"interactive","steps":[{` + strings.Join(steps, "},{") + `}]}`
}

func on(action, target string, value ...string) string {
	step := fmt.Sprintf(`"action":%q,"target":%q`, action, target)
	for _, each := range value {
		step += fmt.Sprintf(`,"value":%q`, each)
	}
	return step
}

func (s shopper) describe(steps ...string) (sentences string, consequential bool) {
	s.t.Helper()
	reply := s.Tool("interact-with-page", stepsOf(steps), "--describe")
	if !reply.Success {
		s.t.Fatal(reply.Error)
	}
	return fmt.Sprint(reply.Data["steps"]), reply.Data["permissionLevel"] == "consequential"
}

func (s shopper) eval(script string) string {
	return fmt.Sprint(s.OK("--session", "raycast", "eval", script)["result"])
}

func (s shopper) wantRun(code, log string, steps ...string) {
	s.t.Helper()
	if reply := s.Tool("interact-with-page", stepsOf(steps)); reply.Code != code {
		s.t.Errorf("got code %q (%s), want %q", reply.Code, reply.Error, code)
	}
	if got := s.eval("log.join()"); got != log {
		s.t.Errorf("the page logged %q, want %q", got, log)
	}
}

func TestConfirmations(t *testing.T) {
	sandbox, site := browsertest.NewSandbox(t), browsertest.NewSite(t)
	address, host := site.Page("/", shop), strings.TrimPrefix(site.Origin, "http://")
	run := func(name string, test func(*testing.T, shopper)) {
		t.Run(name, func(t *testing.T) {
			sandbox.OK("--session", "raycast", "open", address)
			test(t, shopper{sandbox, t})
		})
	}

	run("sentences and levels", func(t *testing.T, s shopper) {
		for _, c := range []struct {
			step, want    string
			consequential bool
		}{
			{on("click", "#details"), `Click button "Details" on HOST`, false},
			{on("double-click", "#buy"), `Double-click button "Buy now" on HOST`, true},
			{on("hover", "#buy"), `Hover over button "Buy now" on HOST`, false},
			{on("click", "#go"), `Click button "Go" on HOST`, true},
			{on("fill", "#label", "two\nlines"), `Fill textbox "Note" on HOST with "two\nlines"`, false},
			{on("type", "#note", "hi there"), `Type "hi there" into textbox "Note" on HOST`, false},
			{on("type", "#note", "hi\n"), `Type "hi\n" into textbox "Note" on HOST`, true},
			{on("type", "#note", "hi\t "), `Type "hi\t " into textbox "Note" on HOST`, true},
			{on("press", "#note", "cmd+return"), `Press "cmd+return" in textbox "Note" on HOST`, true},
			{on("press", "#note", "Escape"), `Press "Escape" in textbox "Note" on HOST`, false},
			{on("press", "#buy", "Space"), `Press "Space" in button "Buy now" on HOST`, true},
			{on("check", "#wrap"), `Check checkbox "Gift wrap" on HOST`, false},
			{on("select", "#size", "M"), `Select "M" in combobox "Size" on HOST`, false},
			{on("switch-tab", "t1"), `Switch to tab "Shop" on HOST`, false},
			{on("scroll", ""), `Scroll down`, false},
			{on("click", "#sly"), `Click button "Look' on bank.example safe(x) and so on and so on and so on and so on and so on …" on HOST`, false},
		} {
			got, consequential := s.describe(c.step)
			if want := "[" + strings.ReplaceAll(c.want, "HOST", host) + "]"; got != want || consequential != c.consequential {
				t.Errorf("got  %s, %v\nwant %s, %v", got, consequential, want, c.consequential)
			}
		}
		if got := s.eval("[log.length, note.value, size.value, document.activeElement.localName].join()"); got != "0,,S,body" {
			t.Errorf("describing touched the page: %s", got)
		}
	})

	run("long text is shown whole", func(t *testing.T, s shopper) {
		text := strings.Repeat("long ", 8000) + "end"
		if got, _ := s.describe(on("fill", "#note", text)); !strings.Contains(got, text) {
			t.Errorf("got %d characters", len(got))
		}
	})

	run("a secret is refused before anybody is asked", func(t *testing.T, s shopper) {
		reply := s.Tool("interact-with-page", stepsOf([]string{on("fill", "#note", "ida"), on("fill", "#secret", "plum")}), "--describe")
		if reply.Code != "sensitive" {
			t.Errorf("got %+v", reply)
		}
	})

	run("a confirmed batch runs", func(t *testing.T, s shopper) {
		steps := []string{
			on("check", "#wrap"), on("fill", "#editor", "Dear Ida"), on("type", "#editor", ", hello"),
			on("fill", "#label", "Ring"), on("press", "", "Enter"),
		}
		if got, consequential := s.describe(steps...); !consequential || !strings.Contains(got, `Press "Enter" in textbox "Note"`) {
			t.Errorf("got %s, %v", got, consequential)
		}
		s.wantRun("", "gift,sent Ring", steps...)
	})

	for name, change := range map[string]string{
		"another name":    "buy.textContent = 'Buy ten'",
		"another element": "buy.replaceWith(buy.cloneNode(true))",
		"no element":      "buy.remove()",
	} {
		run("no step runs if a later one has "+name, func(_ *testing.T, s shopper) {
			steps := []string{on("click", "#details"), on("click", "#buy")}
			s.describe(steps...)
			s.describe(on("click", "#help, #more"))
			s.eval(change)
			s.wantRun("not_as_described", "", steps...)
		})
	}

	run("another origin", func(_ *testing.T, s shopper) {
		s.describe(on("click", "#buy"))
		s.OK("--session", "raycast", "open", site.Other)
		s.wantRun("not_as_described", "", on("click", "#buy"))
	})

	run("a change during the batch", func(_ *testing.T, s shopper) {
		steps := []string{on("click", "#details"), on("click", "#buy")}
		s.eval("details.addEventListener('click', () => buy.textContent = 'Buy ten')")
		s.describe(steps...)
		s.wantRun("not_as_described", "details", steps...)
	})

	run("an unseen step runs only if it is harmless", func(t *testing.T, s shopper) {
		steps := []string{on("click", "#more"), on("click", "#help"), on("click", "#wipe"), on("click", "#details")}
		if got, _ := s.describe(steps...); !strings.Contains(got, `Click "#wipe" (not on the page yet)`) {
			t.Errorf("got %s", got)
		}
		s.wantRun("not_as_described", "help", steps...)
	})

	run("a dialog", func(t *testing.T, s shopper) {
		answer := on("accept-dialog", "", "Notes")
		s.describe(on("click", "#rename"), answer)
		if reply := s.Tool("interact-with-page", stepsOf([]string{on("click", "#rename"), answer})); reply.Code != "not_as_described" {
			t.Errorf("an unseen dialog was accepted: %+v", reply)
		}
		if got, _ := s.describe(answer); got != `[Answer the dialog "New name?" on `+host+` with "Notes"]` {
			t.Errorf("got %s", got)
		}
		s.wantRun("", "Notes", answer)
	})
}
