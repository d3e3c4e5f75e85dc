package chromium

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

const maxDialogText = 2000

func (t *tab) followDialogs() {
	cdp.On(t.session, page.JavascriptDialogOpening, func(opened page.EventJavascriptDialogOpening) {
		// In the person's tab, an alert may be for them, and the unsaved changes theirs.
		if opened.Type == page.DialogTypeConfirm || opened.Type == page.DialogTypePrompt || t.claimed.Load() || t.driver.options.HoldAlerts {
			t.update(func() {
				t.dialog = &browser.Dialog{Type: string(opened.Type), Message: cut(opened.Message, maxDialogText), DefaultPrompt: cut(opened.DefaultPrompt, maxDialogText)}
			})
			return
		}
		// An alert asks nothing, and leaving the page is what the caller asked for.
		if opened.Type == page.DialogTypeAlert {
			t.activity.notify("alert (accepted)", opened.Message)
		} else {
			t.activity.notify("left the page", "it warned of unsaved changes")
		}
		cdp.Post(t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
	})
	cdp.On(t.session, page.JavascriptDialogClosed, func(page.EventJavascriptDialogClosed) {
		t.update(func() { t.dialog = nil })
	})
}

func (t *tab) Dialog() *browser.Dialog {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.dialog
}

func (t *tab) AnswerDialog(ctx context.Context, accept bool, text string) error {
	answered := t.Dialog()
	_, err := cdp.Call(ctx, t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text})
	t.update(func() {
		// The page may have opened the next one already.
		if err == nil && t.dialog == answered {
			t.dialog = nil
		}
	})
	return translate(err)
}
