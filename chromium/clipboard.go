package chromium

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

var _ browser.Clipboard = (*tab)(nil)

// The asynchronous clipboard API needs a permission, which the page's own scripts would
// then have too. So the clipboard is reached as a person would, in a blank tab.

func (t *tab) ReadClipboard(ctx context.Context) (string, error) {
	return t.inBlankTab(ctx, browser.Key{Key: "v", Code: "KeyV"}, `addEventListener("paste", event => self.answer = event.clipboardData.getData("text/plain"))`)
}

func (t *tab) WriteClipboard(ctx context.Context, text string) error {
	quoted, _ := json.Marshal(text, jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	answer, err := t.inBlankTab(ctx, browser.Key{Key: "c", Code: "KeyC"},
		`addEventListener("copy", event => { event.clipboardData.setData("text/plain", `+string(quoted)+`); event.preventDefault(); self.answer = "done" })`)
	if err == nil && answer == "" {
		err = browser.Errorf(browser.CodeNoEffect, "The browser did not copy the text. Use fill or keyboard inserttext instead.")
	}
	return err
}

// inBlankTab runs a script, presses the Command shortcut in a text field, and returns the script's answer.
func (t *tab) inBlankTab(ctx context.Context, shortcut browser.Key, script string) (answer string, err error) {
	blank, err := t.driver.openBlank(ctx)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, blank.Close(context.WithoutCancel(ctx))) }()
	if _, err = blank.Run(ctx, script+`; document.body.innerHTML = "<textarea>x</textarea>"; document.body.firstChild.focus(); document.body.firstChild.select(); self.answer = ""`); err == nil {
		err = blank.Keys(ctx, browser.KeyEvent{Down: true, Key: shortcut, Modifiers: browser.Meta})
	}
	if err != nil {
		return "", err
	}
	return blank.Run(ctx, "self.answer")
}
