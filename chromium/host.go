package chromium

import (
	"context"

	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
)

// A host does one session's browser-level work: tabs, windows, contexts and
// downloads. All else is page-level CDP, which is the same however the browser is reached.
//
// A host hands each of the session's pages to driver.adopt, popups too, and
// tells the driver's downloads what the browser receives.
type host interface {
	// openTab opens a blank page.
	openTab(ctx context.Context) (target.ID, error)
	describeTab(ctx context.Context, id target.ID) (browser.TabInfo, error)
	bringToFront(ctx context.Context, id target.ID) error
	closeTab(ctx context.Context, id target.ID) error
	// release closes what the session owns.
	release(ctx context.Context) error
}
