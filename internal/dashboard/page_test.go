package dashboard_test

import (
	"slices"
	"testing"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/browsertest"
	"abrowse/internal/command"
)

func TestThePage(t *testing.T) {
	play(t, map[string]func(*scene){
		"größe": showsTheSessionLive, "login": takesAPassword, "popup": followsPopupsAndDialogs, "point": leavesNotes, "leave": handsBackWhenThePersonLeaves,
		"wire": keepsToWhatTheViewerMayHave,
	})
}

// colour is true once the corner of the picture has much of a channel: 0 is red and 2 is blue.
func colour(channel string) string {
	return "picture.getContext('2d').getImageData(picture.width - 5, picture.height - 5, 1, 1).data[" + channel + "] > 200"
}

func showsTheSessionLive(s *scene) {
	s.watch(`<button onclick="document.body.style.background = 'red'; said.textContent = '<img src=x onerror=alert(1)>'">Paint</button><p id=said></p>`)
	s.until(colour("2") + ` && document.querySelector("[aria-current] b").textContent === "größe"`)
	s.agent("click", command.Click{On: command.On{Target: "@e1"}})
	s.until(colour("0"))
	s.sees("click button Paint")
	s.sees("<img src=x onerror=alert(1)>")

	s.agent("tab new", command.Open{URL: s.site.Page("/next", `<body style="background: #0f0">`)})
	s.until(colour("1") + ` && address.textContent.endsWith("/next")`)
	s.agent("close", command.Close{})
	s.sees("“größe” is not open")
	s.server.Stop()
	s.sees("The dashboard has stopped")
}

func takesAPassword(s *scene) {
	s.site.Page("/home", `<h1>Welcome</h1><p id=echo></p><script>echo.textContent = new URLSearchParams(location.search).get("p")</script>`)
	s.watch(`<form action=/home><input name=u style="height: 80px"><input name=p type=password><input name=pin><input type=submit></form>`)
	// The agent's wait holds the browser, and must give way.
	waited := make(chan string)
	go func() {
		waited <- s.agent("wait", command.Wait{Fn: "(window.asked ||= fetch('/asked')) && location.pathname === '/home'"})
	}()
	browsertest.Eventually(s, "the wait", func() bool { return slices.Contains(s.site.Hits(), "127.0.0.1/asked") })

	s.press("t")
	s.sees("You are in control")
	s.click(40, 40)
	s.write("Ida")
	s.press("Tab")
	s.write("x&y z")
	s.paste("Grüße!")
	s.press("Backspace", "Tab")
	s.write("4821")
	s.press("Enter")
	s.until(`address.textContent.includes("/home")`)
	s.holds(s.agent("close", command.Close{}), "taken_over")
	select {
	case reply := <-waited:
		s.Fatalf("the wait ended before the hand-back: %s", reply)
	default:
	}

	s.press("Shift+Escape")
	s.holds(<-waited, "The wait is over.", "has handed it back")
	s.until(`document.activeElement === take && control.textContent === "Agent in control"`)
	if !slices.Contains(s.site.Hits(), "127.0.0.1/home?u=Ida&p=x%26y+zGr%C3%BC%C3%9Fe&pin=4821") {
		s.Errorf("the form never arrived: %v", s.site.Hits())
	}
	replies := s.agent("snapshot", command.Snapshot{}) + s.agent("get url", command.None{}) + s.eval("[location.href, echo.textContent]")
	s.holds(replies, "Welcome", "?u=Ida&p=[hidden]&pin=[hidden]")
	s.lacks(replies, "zGr", "4821")
	entries := s.agent("journal", command.Journal{})
	s.holds(entries, "a person took over")
	s.lacks(entries, "Ida", "zGr", "4821")
}

func followsPopupsAndDialogs(s *scene) {
	s.site.Page("/popup", `<title>Sign in</title><body style="margin: 0; background: #f00"><button style="height: 99px" onclick="opener.log.push(prompt('Verification code?')); window.close()">Go</button>`)
	s.watch(`<button style="height: 99px" onclick="window.open('/popup')">Sign in</button>`)
	s.did(s.person.Click(s.Context(), browser.Select("role:button Take over"), browser.ClickOptions{}))
	s.sees("You are in control")
	s.holds(s.agent("click", command.Click{On: command.On{Target: "button"}}), "taken_over", "nothing was done")
	s.click(20, 40)
	s.until(colour("0") + " && tabs.children.length === 2")
	s.click(10, 40)
	s.until(`document.activeElement.id === "dialog-text"`)
	s.write("917364")
	s.press("Enter")
	s.until(colour("2") + " && document.activeElement.id === 'keys'")
	s.press("Shift+Escape")
	s.sees("Agent in control")
	s.holds(s.eval("[log[0], log[0] * 2].join()"), "[hidden],1834728")
}

func leavesNotes(s *scene) {
	s.watch(`<h1 class=title style="margin: 0; height: 100px">Prices</h1><button id=buy onclick="log.push('clicked')" style="width: 100%; height: 500px"><b>Buy</b></button>`)
	s.press("p")
	s.click(50, 50)
	s.until(`document.activeElement.id === "composer-text"`)
	s.write("Too plain")
	s.press("Enter")
	s.sees("Not read yet")
	s.holds(s.eval("log.length"), "\n0\n", "Read it with `notes`")
	s.holds(s.agent("notes", command.Notes{}), "note 1: Too plain\n--- AGENT", `note 1 is about heading "Prices" [ref=e2]`, "selector: h1.title")
	s.holds(s.agent("get text", command.On{Target: "@e2"}), "Prices")
	s.holds(s.agent("notes", command.Notes{}), "no new note")
	s.until(`document.querySelector(".seen").textContent === "Read"`)

	awaited := make(chan string)
	go func() { awaited <- s.agent("notes", command.Notes{Wait: true}) }()
	byKeyboard := func(text string) {
		s.press("p", "ArrowDown")
		s.sees("button “Buy”")
		s.press("Enter")
		s.until(`document.activeElement.id === "composer-text"`)
		s.write(text)
		s.press("Enter")
		s.until("composer.hidden")
	}
	byKeyboard("Green")
	s.holds(<-awaited, "note 2: Green", "selector: #buy")
	byKeyboard("Wider")
	s.holds(s.agentAs(boundary.Model, "get title", command.None{}), "note 3: Wider", `note 3 is about button "Buy"`)

	s.did(s.person.Click(s.Context(), browser.Select("role:button Remove note 1"), browser.ClickOptions{}))
	s.until("notes.children.length === 2")
	s.lacks(s.agent("notes", command.Notes{All: true}), "Too plain")
}

func handsBackWhenThePersonLeaves(s *scene) {
	s.watch(`<input type=password autofocus id=word>`)
	s.agent("focus", command.On{Target: "#word"})
	s.press("t")
	s.sees("You are in control")
	s.write("half a pass")
	s.press("Shift+Escape")
	s.sees("Agent in control")
	s.press("t")
	s.sees("You are in control")

	s.did(s.person.OpenTab(s.Context(), s.server.URL()+"#leave"))
	s.sees("Taken over in another window")
	if _, _, err := s.person.CloseTab(s.Context(), "t1"); err != nil {
		s.Fatal(err)
	}
	s.sees("Agent in control")
	s.holds(s.eval("[word.value, word.value.length].join()"), "[hidden],11")
}
