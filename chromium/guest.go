package chromium

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// A guest is a session in a browser that somebody else runs: its driver, and that driver's host. It attaches
// only to its own tabs. The extension answers the same few Target commands as a browser, so one host serves both.
type guest struct {
	*driver
	targets
	links  *links
	remote Remote
	// link is nil until a session that has inherited its tabs makes its first call.
	link   *link
	unhook func()
	// arriving counts the popups that are being attached to.
	arriving atomic.Int32

	// state guards what follows. It is never held across a call to the browser.
	state sync.Mutex
	// browserName is that of the route by which the tabs were reached.
	browserName string
	held        []*holding
	busy, ended bool
	lapse       *time.Timer
	// front yields the tabs that were in front as the call began.
	front func(context.Context) ([]*target.Info, error)
}

// A holding is a tab that the session owns. It outlasts the connection, which its tab does not.
type holding struct {
	id      target.ID
	claimed bool
	tab     *tab
}

var (
	_ browser.Guest  = (*guest)(nil)
	_ browser.Keeper = (*guest)(nil)
)

func newGuest(all *links, remote Remote, options Options) *guest {
	g := &guest{links: all, remote: remote}
	if remote.Ledger == nil {
		g.remote.Ledger = processLedger{g}
	}
	g.driver = newDriver(g, nil, options)
	g.guest = g
	return g
}

// connect also replaces a connection that has broken.
func (g *guest) connect(ctx context.Context) error {
	var only string
	if len(g.holdings()) > 0 {
		only = g.browserName
	}
	l, err := g.links.reach(ctx, g.remote, only)
	if err != nil {
		return err
	}
	g.disconnect()
	g.change(func() { g.link, g.browserName, g.root, g.connection = l, l.name, l.root(), l.root() })
	stopPopups := cdp.On(l.root(), target.TargetCreated, func(created target.EventTargetCreated) { g.followPopup(l.root(), created.TargetInfo) })
	stopDownloads := g.followDownloads(l.root(), "")
	g.unhook = func() { stopPopups(); stopDownloads() }
	return nil
}

func (g *guest) isConnected() bool { return g.link != nil && !g.link.hasFailed() }

func (g *guest) isLocal() (local bool) {
	g.change(func() { local = g.browserName != "" })
	return local
}

func (g *guest) disconnect() {
	if g.link != nil {
		g.unhook()
		g.links.leave(g.link)
	}
}

func (g *guest) change(change func()) {
	g.state.Lock()
	defer g.state.Unlock()
	change()
}

func (g *guest) holdings() (held []*holding) {
	g.change(func() { held = slices.Clone(g.held) })
	return held
}

func (g *guest) holding(id target.ID) *holding {
	for _, h := range g.holdings() {
		if h.id == id {
			return h
		}
	}
	return nil
}

// take enters a tab in the ledger, and attaches to it.
func (g *guest) take(ctx context.Context, root *cdp.Session, info *target.Info, claimed bool) (*tab, error) {
	if err := g.remote.Ledger.Take(string(info.TargetID), claimed); err != nil {
		return nil, err
	}
	h := &holding{id: info.TargetID, claimed: claimed}
	t, err := g.attach(ctx, root, h, info.URL)
	if err != nil {
		g.remote.Ledger.Drop(string(h.id))
		return nil, err
	}
	var ended bool
	if g.change(func() { g.held, ended = append(g.held, h), g.ended }); ended {
		// A popup arrived as the session closed.
		g.letGo(h, "")
	}
	return t, nil
}

func (g *guest) attach(ctx context.Context, root *cdp.Session, h *holding, address string) (*tab, error) {
	answer, err := cdp.Call(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: h.id, Flatten: new(true)})
	if err != nil {
		return nil, err
	}
	session := root.Child(string(answer.SessionID))
	t := g.adopt(&target.Info{TargetID: h.id, URL: address}, session)
	t.claimed.Store(h.claimed)
	cdp.On(session, inspector.Detached, func(detached inspector.EventDetached) {
		if detached.Reason == "canceled_by_user" {
			// They mean all the tabs, those that are out of reach just now too.
			for _, each := range g.holdings() {
				g.letGo(each, stoppedByPerson)
			}
		}
	})
	g.change(func() { h.tab = t })
	return t, nil
}

// letGo leaves a tab open, and takes the session's hands off it.
func (g *guest) letGo(h *holding, why string) *cdp.Batch {
	var had bool
	g.change(func() {
		had = slices.Contains(g.held, h)
		g.held = slices.DeleteFunc(g.held, func(each *holding) bool { return each == h })
	})
	if !had {
		return new(cdp.Batch)
	}
	t := g.tabOf(h)
	t.update(func() { t.goneBecause = cmp.Or(why, closedMeanwhile) })
	defer g.remote.Ledger.Drop(string(h.id))
	return g.detach(h)
}

func (g *guest) detach(h *holding) *cdp.Batch {
	var detaching cdp.Batch
	g.change(func() {
		if session := h.tab.session; session.Err() == nil {
			cdp.Queue(&detaching, g.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: target.SessionID(session.ID())})
			session.Detach()
		}
	})
	return &detaching
}

func (g *guest) openTab(ctx context.Context) (target.ID, error) {
	// A tab that is made and not entered would stay open for ever, so the caller's going does not stop this.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), browser.DefaultTimeout)
	defer cancel()
	made, err := cdp.Call(ctx, g.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", Background: new(true)})
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return "", browser.Errorf(browser.CodeUnsupported, "This browser would not open a tab. Open a window in it, or take one of its pages with `tab claim`.").Quoting(refusal.Message)
	}
	if err != nil {
		return "", err
	}
	if _, err = g.take(ctx, g.root, &target.Info{TargetID: made.TargetID, URL: "about:blank"}, false); err != nil {
		_ = g.targets.closeTab(ctx, made.TargetID)
	}
	return made.TargetID, err
}

func (g *guest) closeTab(ctx context.Context, id target.ID) error {
	h := g.holding(id)
	switch {
	case h == nil:
		return cdp.ErrDetached
	case h.claimed:
		return g.letGo(h, givenBack).Wait(ctx)
	}
	err := g.targets.closeTab(ctx, id)
	if err == nil {
		g.letGo(h, "")
	}
	return err
}

// end returns the tabs that the session leaves. It gets no more.
func (g *guest) end() []*holding {
	g.pauseLapse(true)
	g.change(func() { g.ended = true })
	return g.holdings()
}

func (g *guest) release(ctx context.Context) error {
	defer g.disconnect()
	held := g.end()
	own := slices.DeleteFunc(slices.Clone(held), func(h *holding) bool { return h.claimed || !g.remote.Ledger.Keep(string(h.id)) })
	// A browser that cannot be reached has most likely taken its tabs with it. A service would only start another.
	if len(own) > 0 && !g.isConnected() && (!g.isLocal() || g.connect(ctx) != nil) {
		own = nil
	}
	var closing cdp.Batch
	if len(own) > 0 && g.isLocal() && g.ownsEveryTab(ctx, own) {
		// Some browsers quit with their last tab.
		cdp.Queue(&closing, g.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", Background: new(true)})
	}
	for _, h := range own {
		cdp.Queue(&closing, g.root, target.CloseTarget, target.CloseTargetParams{TargetID: h.id})
	}
	err := closing.Wait(ctx)
	for _, h := range held {
		// A tab that has closed cannot be detached from, and need not be.
		_ = g.letGo(h, "").Wait(ctx)
	}
	if browser.CodeOf(translate(err)) == browser.CodeTabGone {
		return nil
	}
	return err
}

func (g *guest) ownsEveryTab(ctx context.Context, own []*holding) bool {
	pages, err := g.pages(ctx)
	return err == nil && !slices.ContainsFunc(pages, func(info *target.Info) bool {
		return !slices.ContainsFunc(own, func(h *holding) bool { return h.id == info.TargetID })
	})
}
