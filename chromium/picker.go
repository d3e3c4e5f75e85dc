package chromium

import (
	"context"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// AnswerPicker intercepts pickers only meanwhile: at other times a person may be using the window.
func (t *tab) AnswerPicker(ctx context.Context, paths []string, open func() error) (bool, error) {
	type picker struct {
		session *cdp.Session
		page.EventFileChooserOpened
	}
	pickers := make(chan picker, 1)
	var batch cdp.Batch
	for _, session := range t.sessions() {
		defer cdp.On(session, page.FileChooserOpened, func(opened page.EventFileChooserOpened) {
			select {
			case pickers <- picker{session, opened}:
			default:
			}
		})()
		cdp.Queue(&batch, session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
		defer cdp.Post(session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	}
	if err := t.talk(ctx, batch.Wait); err != nil {
		return false, err
	}
	if err := open(); err != nil || len(pickers) == 0 {
		return false, err
	}
	opened := <-pickers
	if len(paths) > 1 && opened.Mode == "selectSingle" {
		return true, browser.Errorf(browser.CodeBadValue, "The picker takes one file only, so none was given. Upload one.")
	}
	return true, t.talk(ctx, func(ctx context.Context) error {
		return t.setFiles(ctx, opened.session, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: opened.BackendNodeID})
	})
}

// sessions returns the page's session and those of its out-of-process frames.
func (t *tab) sessions() []*cdp.Session {
	all := []*cdp.Session{t.session}
	t.frames.change(func() {
		for _, session := range t.frames.sessions {
			if session.Err() == nil {
				all = append(all, session)
			}
		}
	})
	return all
}
