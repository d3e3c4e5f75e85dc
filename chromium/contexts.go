package chromium

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	protobrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"abrowse/chromium/cdp"
)

// A router hands each new page of a launched browser to the session whose context it is in.
type router struct {
	targets

	mu sync.Mutex
	// The session that runs on a profile has the default context, under "".
	drivers map[proto.BrowserContextID]*driver
}

func newRouter(ctx context.Context, conn *cdp.Conn) (*router, error) {
	r := &router{targets: targets{conn.Browser()}, drivers: map[proto.BrowserContextID]*driver{}}
	cdp.On(r.root, target.AttachedToTarget, r.route)
	// A new page waits until it is set up, so that nothing that it does is missed.
	_, err := cdp.Call(ctx, r.root, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: target.Filter{{Type: "page"}},
	})
	return r, err
}

func (r *router) route(attached target.EventAttachedToTarget) {
	if attached.TargetInfo.Type != "page" {
		// It is a hidden page, which its maker has attached.
		return
	}
	r.mu.Lock()
	d := r.drivers[attached.TargetInfo.BrowserContextID]
	if d == nil {
		d = r.drivers[""]
	}
	r.mu.Unlock()
	page := r.root.Child(string(attached.SessionID))
	if d != nil && attached.TargetInfo.Subtype == "" {
		d.adopt(attached.TargetInfo, page)
		return
	}
	cdp.Post(page, runtime.RunIfWaitingForDebugger, proto.Empty{})
	cdp.Post(r.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: attached.SessionID})
}

// A contextHost is a session's browser context in a launched browser.
type contextHost struct {
	*router
	id            proto.BrowserContextID
	stopDownloads func()
}

// newSession makes a context with one blank tab.
func (p *process) newSession(ctx context.Context, options Options) (*driver, error) {
	h := &contextHost{router: p.router}
	if !options.ownsProcess() {
		made, err := cdp.Call(ctx, p.root, target.CreateBrowserContext, target.CreateBrowserContextParams{})
		if err != nil {
			return nil, translate(err)
		}
		h.id = made.BrowserContextID
	}
	d := newDriver(h, p.root, options)
	p.mu.Lock()
	p.drivers[h.id] = d
	p.mu.Unlock()

	// Files arrive under names of the browser's choosing, and get a safe one once they are whole.
	incoming := filepath.Join(p.folder, "downloads")
	cdp.Post(p.root, protobrowser.SetDownloadBehavior, protobrowser.SetDownloadBehaviorParams{
		Behavior: "allowAndName", BrowserContextID: h.id, DownloadPath: incoming, EventsEnabled: new(true),
	})
	h.stopDownloads = d.followDownloads(p.root, incoming)
	if _, err := d.openBlank(ctx); err != nil {
		return nil, errors.Join(err, d.Close(context.WithoutCancel(ctx)))
	}
	return d, nil
}

func (h *contextHost) openTab(ctx context.Context) (target.ID, error) {
	made, err := cdp.Call(ctx, h.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: h.id})
	return made.TargetID, err
}

func (h *contextHost) release(ctx context.Context) (err error) {
	h.stopDownloads()
	if h.id != "" {
		_, err = cdp.Call(ctx, h.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: h.id})
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.drivers, h.id)
	return err
}
