package chromium

import (
	"cmp"
	"net/url"

	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

const closedMeanwhile = "The tab has been closed. Switch to another tab, or open an address."

// followAddress keeps the tab's address, so that it can be named once it has gone.
func (t *tab) followAddress(first string) {
	note := func(address string) { t.update(func() { t.lastURL = withoutQuery(address) }) }
	note(first)
	cdp.On(t.session, page.FrameNavigated, func(navigated page.EventFrameNavigated) {
		if navigated.Frame.ID == t.frame.id {
			note(cmp.Or(navigated.Frame.UnreachableURL, navigated.Frame.URL))
		}
	})
	cdp.On(t.session, page.NavigatedWithinDocument, func(moved page.EventNavigatedWithinDocument) {
		if moved.FrameID == t.frame.id {
			note(moved.URL)
		}
	})
}

func (t *tab) address() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lastURL
}

// withoutQuery leaves out the parts of an address that carry tokens, and all of one that is its own content.
func withoutQuery(address string) string {
	parsed, err := url.Parse(address)
	switch {
	case address == "about:blank":
		return address
	case err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https"):
		return ""
	}
	return cut(parsed.Scheme+"://"+parsed.Host+parsed.EscapedPath(), maxNotice)
}

// explain is translate for a failure in this tab. The tab's lock must be held.
func (t *tab) explain(err error) error {
	if err = translate(err); err == nil || (t.goneBecause == "" && browser.CodeOf(err) != browser.CodeTabGone) {
		return err
	}
	return browser.TabGone(cmp.Or(t.goneBecause, closedMeanwhile), string(t.id), t.lastURL)
}

func (t *tab) explained(err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.explain(err)
}
