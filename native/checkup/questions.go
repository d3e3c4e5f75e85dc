package checkup

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"abrowse/native"
)

type attempt func(context.Context, *visit) (string, error)

type question struct {
	text string
	try  attempt
	// Once a vital question fails, the rest cannot be asked.
	vital bool
}

func questions() []question {
	return []question{
		{text: "Opens a tab", try: openTab, vital: true},
		{text: "Version", try: version},
		{text: "Finds the tab by", try: addressing},
		{text: "Runs scripts", try: yes(`true`), vital: true},
		{text: "The string \"a\" comes back as", try: raw(`"a"`)},
		{text: "undefined comes back as", try: raw(`undefined`)},
		{text: "A promise comes back as", try: raw(`Promise.resolve("awaited")`)},
		{text: "An exception comes back as", try: raw(`(() => { throw new Error("thrown"); })()`)},
		{text: "Calls in quick succession", try: quickCalls},
		{text: "Carries 1 MB of Unicode each way", try: largeText},
		{text: "Script world", try: says(`window.pageGlobal ? "the page's" : "isolated"`)},
		{text: "Recognises that world", try: yes(`!window.pageGlobal === !window.customElements`)},
		{text: "Page", try: says(`document.visibilityState + (document.hasFocus() ? ", focused" : ", not focused")`)},
		{text: "In half a second", try: timers},
		{text: "Scripts count as a gesture", try: says(`navigator.userActivation ? navigator.userActivation.isActive : "unknown"`)},
		{text: "Edits a field", try: yes(`(field.focus(), document.execCommand("insertText", false, "x"), field.value === "x")`)},
		{text: "Keeps the tab when a link is followed", try: follow("127.0.0.1")},
		{text: "Keeps the tab across sites", try: follow("localhost")},
		{text: "Runs scripts under a strict CSP", try: strictPage},
		{text: "eval under a strict CSP", try: says(`(() => { try { return eval("'allowed'"); } catch (refusal) { return "refused"; } })()`)},
	}
}

func openTab(ctx context.Context, v *visit) (_ string, err error) {
	if v.tab, err = v.driver.NewTab(ctx, v.url("127.0.0.1", "/")); err != nil {
		return "", err
	}
	_ = await(ctx, v, `document.readyState === "complete"`) // A later question finds out whether scripts run.
	for _, hold := range v.driver.Holds() {
		v.place = hold.Place
	}
	return "yes", nil
}

func closeTab(ctx context.Context, v *visit) (string, error) { return "yes", v.tab.Close(ctx) }

func version(ctx context.Context, v *visit) (string, error) {
	var text string
	if v.app.Send(ctx, &text, native.App().Call("version")) != nil {
		return "unknown", nil //nolint:nilerr // Nothing depends on it.
	}
	return text, nil
}

func addressing(_ context.Context, v *visit) (string, error) {
	switch {
	case v.place.TabID == "":
		return fmt.Sprintf("its window's id, beside %d pinned tabs", v.place.PinnedTabs), nil
	case v.place.WindowID == nil:
		return "position, because byId does not work", nil
	}
	return "byId", nil
}

// says reports what an expression gives.
func says(expression string) attempt {
	return func(ctx context.Context, v *visit) (string, error) { return v.tab.Run(ctx, "String("+expression+")") }
}

// yes fails unless an expression is true.
func yes(expression string) attempt {
	return func(ctx context.Context, v *visit) (string, error) {
		answer, err := says(expression)(ctx, v)
		if err == nil && answer != "true" {
			err = errors.New("no")
		}
		return "yes", err
	}
}

// raw reports the app's own answer to a script that changes nothing.
func raw(source string) attempt {
	return func(ctx context.Context, v *visit) (string, error) {
		answer, err := v.dictionary.Execute(ctx, v.app, v.place, source)
		switch {
		case native.Number(err) != 0:
			return fmt.Sprintf("error %d", native.Number(err)), nil
		case answer == "":
			return "nothing", err
		}
		return answer, err
	}
}

func quickCalls(ctx context.Context, v *visit) (string, error) {
	const calls = 20
	empty, start := 0, time.Now()
	for range calls {
		answer, err := v.dictionary.Execute(ctx, v.app, v.place, `"a"`)
		if err != nil {
			return "", err
		}
		if answer == "" {
			empty++
		}
	}
	return fmt.Sprintf("%d of %d answers empty, %v each", empty, calls, (time.Since(start) / calls).Round(100*time.Microsecond)), nil
}

func largeText(ctx context.Context, v *visit) (string, error) {
	text := strings.Repeat("Zoë 東京 🚀 and some plain text. ", 1<<20/36)
	answer, err := v.tab.Run(ctx, `"`+text+`"`)
	if err == nil && answer != text {
		err = fmt.Errorf("sent %d bytes and got %d others back", len(text), len(answer))
	}
	return "yes", err
}

func timers(ctx context.Context, v *visit) (string, error) {
	const start = `(window.ran = {}, setTimeout(() => (ran.timer = true), 10), requestAnimationFrame(() => (ran.frame = true)), "")`
	if _, err := v.tab.Run(ctx, start); err != nil {
		return "", err
	}
	time.Sleep(500 * time.Millisecond)
	return v.tab.Run(ctx, `(ran.timer ? "a timer ran" : "no timer ran") + (ran.frame ? ", a frame came" : ", no frame came")`)
}

// follow lets the page leave by itself, so that the driver has to recognise the next one.
func follow(host string) attempt {
	return func(ctx context.Context, v *visit) (string, error) {
		url := v.url(host, "/next")
		_, _ = v.tab.Run(ctx, fmt.Sprintf(`location.href = %q`, url)) // The answer may leave with the page.
		return "yes", await(ctx, v, fmt.Sprintf(`location.href === %q`, url))
	}
}

func strictPage(ctx context.Context, v *visit) (string, error) {
	if err := v.tab.Navigate(ctx, v.url("127.0.0.1", "/strict")); err != nil {
		return "", err
	}
	return yes(`location.pathname === "/strict"`)(ctx, v)
}

func await(ctx context.Context, v *visit, condition string) error {
	for start := time.Now(); time.Since(start) < 10*time.Second; time.Sleep(50 * time.Millisecond) {
		if answer, err := says(condition)(ctx, v); answer == "true" || err != nil && !errors.Is(err, native.ErrReplaced) {
			return err
		}
	}
	return errors.New("the page did not arrive")
}
