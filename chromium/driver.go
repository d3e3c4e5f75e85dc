package chromium

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// A driver is one session's tabs.
type driver struct {
	host    host
	options Options
	// guest is the host, if the browser is one that somebody else runs.
	guest *guest
	// connection ends when the browser has gone.
	connection *cdp.Session
	afterClose func() error
	// unresponsive is called if the browser has not let go of the session in time.
	unresponsive func()
	downloads    downloads
	origins      origins

	settings     settings
	interceptors interceptors
	exchanges    exchangeLog

	mu   sync.Mutex
	tabs []*tab
	// adopted is closed, and replaced, whenever a tab is added.
	adopted chan struct{}
}

const (
	// maxTabs stops a page that opens popups without end.
	maxTabs      = 100
	releaseLimit = 5 * time.Second
)

func newDriver(h host, connection *cdp.Session, options Options) *driver {
	d := &driver{host: h, options: options, connection: connection, adopted: make(chan struct{})}
	d.applyOptions()
	return d
}

// adopt takes on a page that has just been attached. It does not wait, so the read loop may call it.
func (d *driver) adopt(info *target.Info, page *cdp.Session) *tab {
	t := newTab(d, info, page)
	if len(d.openTabs()) >= maxTabs {
		go func() { _ = t.Close(context.Background()) }()
		return t
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs = append(d.tabs, t)
	close(d.adopted)
	d.adopted = make(chan struct{})
	return t
}

func (d *driver) openTabs() []*tab {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs = slices.DeleteFunc(d.tabs, func(t *tab) bool { return t.session.Err() != nil })
	return slices.Clone(d.tabs)
}

func (d *driver) Tabs() (tabs []browser.Tab) {
	for _, t := range d.openTabs() {
		tabs = append(tabs, t)
	}
	return tabs
}

func (d *driver) NewTab(ctx context.Context, url string) (browser.Tab, error) {
	if len(d.openTabs()) >= maxTabs {
		return nil, errTooManyTabs()
	}
	t, err := d.openBlank(ctx)
	if err != nil || url == "about:blank" {
		return t, err
	}
	if err := t.Navigate(ctx, url); err != nil {
		_ = t.Close(context.WithoutCancel(ctx))
		return nil, err
	}
	return t, nil
}

func errTooManyTabs() error {
	return browser.Errorf(browser.CodeTooLarge, "A session can have %d tabs. Close some first.", maxTabs)
}

func (d *driver) openBlank(ctx context.Context) (*tab, error) {
	id, err := d.host.openTab(ctx)
	for err == nil {
		d.mu.Lock()
		adopted := d.adopted
		d.mu.Unlock()
		for _, t := range d.openTabs() {
			if t.id == id {
				return t, translate(t.awaitSetUp(ctx))
			}
		}
		select {
		case <-adopted:
		case <-d.connection.Done():
			err = d.connection.Err()
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return nil, translate(err)
}

func (d *driver) Close(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, releaseLimit)
	defer cancel()
	err := d.host.release(ctx)
	if errors.Is(err, context.DeadlineExceeded) && d.unresponsive != nil {
		// A browser that is merely slow will still carry out what it was told.
		d.unresponsive()
		err = nil
	}
	if errors.Is(err, cdp.ErrClosed) {
		err = nil
	}
	if d.afterClose != nil {
		err = errors.Join(err, d.afterClose())
	}
	return err
}

// codeBeyondExtension is how the extension refuses what chrome.debugger cannot do (see refusal.ts).
const codeBeyondExtension = -32050

// translate puts the connection's failures into the controller's terms.
func translate(err error) error {
	refusal, _ := errors.AsType[*cdp.Error](err)
	switch {
	case errors.Is(err, cdp.ErrClosed):
		return browser.Errorf(browser.CodeBrowserGone, "The browser has quit, and the session's pages are lost. Open an address to start again.")
	case errors.Is(err, cdp.ErrDetached), refusal != nil && (refusal.Message == "No target with given id found" || refusal.Message == "Session with given id not found."):
		return browser.Errorf(browser.CodeTabGone, closedMeanwhile)
	case refusal != nil && refusal.Code == codeBeyondExtension:
		return browser.Errorf(browser.CodeUnsupported, "The browser does not allow an extension to do that (%s). Use a session with --auto-connect, or one that starts its own browser.", refusal.Method)
	}
	return err
}
