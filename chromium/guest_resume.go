package chromium

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

const (
	givenBack       = "The tab was given back to the person. Claim a tab, or open an address."
	stoppedByPerson = "The person has stopped the debugging of the tab, so it is theirs now. Ask them before you go on."
	lapsed          = "The claim on the tab has lapsed, because it went unused. Claim it again, or open an address."
)

// A hold is all that a later process needs to take up a session's tabs. It has no token in it.
type hold struct {
	Version int `json:"version"`
	// Browser tells the browser from others that the same Remote could find.
	Browser string    `json:"browser,omitzero"`
	Tabs    []heldTab `json:"tabs"`
}

type heldTab struct {
	browser.GoneTab
	Claimed bool `json:"claimed,omitzero"`
}

const holdVersion = 1

// listed leaves out the tabs that are known to have closed, and keeps those that are only out of reach.
func (g *guest) listed() (listed []holding) {
	g.change(func() {
		for _, h := range g.held {
			if !errors.Is(h.tab.session.Err(), cdp.ErrDetached) {
				listed = append(listed, *h)
			}
		}
	})
	return listed
}

func (g *guest) Tabs() (tabs []browser.Tab) {
	for _, h := range g.listed() {
		tabs = append(tabs, h.tab)
	}
	return tabs
}

func (g *guest) Hold() jsontext.Value {
	kept := hold{Version: holdVersion, Browser: g.browserName}
	for _, h := range g.listed() {
		kept.Tabs = append(kept.Tabs, heldTab{browser.GoneTab{TargetID: string(h.id), LastURL: h.tab.address()}, h.claimed})
	}
	// It holds nothing that JSON cannot.
	encoded, _ := json.Marshal(kept, jsontext.AllowInvalidUTF8(true))
	return encoded
}

func (g *guest) LetGo(context.Context) error {
	for _, h := range g.end() {
		g.detach(h)
	}
	g.disconnect()
	return nil
}

// inherit stands in for the tabs of an earlier process, until Enter attaches to them.
func (g *guest) inherit(encoded jsontext.Value) error {
	var left hold
	if json.Unmarshal(encoded, &left) != nil || left.Version != holdVersion {
		return browser.Errorf(browser.CodeBrowserGone, "The session's record is from another version, so its tabs are left alone. Open an address to start again.")
	}
	g.browserName, g.connection = left.Browser, cdp.Closed()
	for _, held := range left.Tabs {
		t := &tab{driver: g.driver, id: target.ID(held.TargetID), session: g.connection, lastURL: held.LastURL, calls: map[*context.CancelCauseFunc]struct{}{}}
		t.frame = &frame{tab: t}
		g.held = append(g.held, &holding{t.id, held.Claimed, t})
	}
	return nil
}

func (g *guest) Enter(ctx context.Context) (successors map[browser.Tab]browser.Tab, _ error) {
	g.pauseLapse(true)
	if !g.isConnected() {
		if err := g.connect(ctx); browser.CodeOf(err) == browser.CodeNoBrowser {
			return nil, browser.Errorf(browser.CodeBrowserGone, "The connection to the session's browser is lost. %s To do without that browser, close the session.", browser.AsError(err).Message)
		} else if err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, reachLimit)
	defer cancel()
	successors = map[browser.Tab]browser.Tab{}
	for _, h := range g.holdings() {
		before := g.tabOf(h)
		if !g.remote.Ledger.Keep(string(h.id)) {
			g.letGo(h, lapsed)
		} else if before.session.Err() != nil {
			if err := g.attachAgain(ctx, h, before); err != nil {
				return successors, err
			}
			successors[before] = g.tabOf(h)
		}
	}
	return successors, nil
}

func (g *guest) tabOf(h *holding) (t *tab) {
	g.change(func() { t = h.tab })
	return t
}

func (g *guest) attachAgain(ctx context.Context, h *holding, before *tab) error {
	_, err := g.attach(ctx, g.root, h, before.address())
	_, refused := errors.AsType[*cdp.Error](err)
	switch {
	case browser.CodeOf(translate(err)) == browser.CodeTabGone:
		g.letGo(h, closedMeanwhile)
	case refused:
		// It stays the session's, and may be in reach again at the next call.
		before.update(func() {
			before.goneBecause = "The browser lets no extension work in the tab as it is now: it shows a page of the browser's own, or a frame of another extension. Open an address."
		})
	default:
		return translate(err)
	}
	return nil
}

func (g *guest) Exit() {
	g.change(func() { g.front = nil })
	g.pauseLapse(false)
}

// pauseLapse stops the clock of the claims, or starts it anew.
func (g *guest) pauseLapse(busy bool) {
	g.state.Lock()
	defer g.state.Unlock()
	if g.busy = busy; g.lapse != nil {
		g.lapse.Stop()
		g.lapse = nil
	}
	if busy {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(cmp.Or(g.remote.ClaimLapse, DefaultClaimLapse), func() {
		for _, h := range g.holdings() {
			var due bool
			if g.change(func() { due = g.lapse == timer }); due && h.claimed {
				g.letGo(h, lapsed)
			}
		}
	})
	g.lapse = timer
}
