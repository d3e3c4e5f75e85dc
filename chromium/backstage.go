package chromium

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var (
	_ browser.StateKeeper   = (*driver)(nil)
	_ browser.SessionSeeder = (*tab)(nil)
)

// maxOrigins bounds what a session that roams can make us remember between two saves.
const maxOrigins = 1000

// origins are those whose first-party storage may have changed.
type origins struct {
	mu      sync.Mutex
	visited map[string]bool
	// showing are the origins of each tab's page and same-site frames.
	showing map[*tab]map[string]bool
}

// followOrigins leaves out frames from other sites: their storage is partitioned, and no saved state can hold it.
// A claimed tab is already at its first address.
func (t *tab) followOrigins(first string) {
	o := &t.driver.origins
	note := func(address string, isTop bool) {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.showing == nil {
			o.visited, o.showing = map[string]bool{}, map[*tab]map[string]bool{}
		}
		if isTop || o.showing[t] == nil {
			o.dropClosed()
			o.showing[t] = map[string]bool{}
		}
		if origin := browser.Origin(address); strings.HasPrefix(origin, "http") && len(o.visited) < maxOrigins {
			o.visited[origin], o.showing[t][origin] = true, true
		}
	}
	note(first, true)
	cdp.On(t.session, page.FrameNavigated, func(navigated page.EventFrameNavigated) {
		note(navigated.Frame.URL, navigated.Frame.ID == t.frame.id)
	})
}

func (o *origins) dropClosed() {
	maps.DeleteFunc(o.showing, func(t *tab, _ map[string]bool) bool { return t.session.Err() != nil })
}

func (d *driver) TakeOrigins() []string {
	o := &d.origins
	o.mu.Lock()
	defer o.mu.Unlock()
	taken := slices.Collect(maps.Keys(o.visited))
	clear(o.visited)
	o.dropClosed()
	for _, showing := range o.showing {
		maps.Copy(o.visited, showing)
	}
	return taken
}

// A hiddenTab belongs to a driver of its own, which keeps the session's settings and routes away from it.
type hiddenTab struct{ *tab }

func (d *driver) Backstage(ctx context.Context) (browser.Tab, error) {
	params := target.CreateTargetParams{URL: "about:blank", Hidden: new(true), Background: new(true)}
	if h, ok := d.host.(*contextHost); ok {
		params.BrowserContextID = h.id
	}
	made, err := cdp.Call(ctx, d.connection, target.CreateTarget, params)
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return nil, browser.Errorf(browser.CodeUnsupported, "This browser cannot open the hidden page through which storage is saved and loaded. Use a current Chromium browser that abrowse starts itself.").Quoting(refusal.Message)
	} else if err != nil {
		return nil, translate(err)
	}
	attached, err := cdp.Call(ctx, d.connection, target.AttachToTarget, target.AttachToTargetParams{TargetID: made.TargetID, Flatten: new(true)})
	if err != nil {
		cdp.Post(d.connection, target.CloseTarget, target.CloseTargetParams(made))
		return nil, translate(err)
	}
	own := newDriver(d.host, d.connection, Options{Headed: true})
	t := hiddenTab{newTab(own, &target.Info{TargetID: made.TargetID}, d.connection.Child(string(attached.SessionID)))}
	// A site's service worker would answer with its real page, whose scripts would run.
	_, err = ask(ctx, t.tab, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	if err == nil {
		err = t.intercept(ctx, "empty", &interceptor{patterns: []string{"*"}, request: func(held *heldRequest) {
			held.answer = &fetch.FulfillRequestParams{ResponseCode: 200, ResponseHeaders: []*fetch.HeaderEntry{
				{Name: "Content-Type", Value: "text/html"}, {Name: "Cache-Control", Value: "no-store"},
			}, Body: []byte(`<link rel="icon" href="data:,">`)}
		}})
	}
	if err != nil {
		return nil, errors.Join(err, t.Close(ctx))
	}
	return t, nil
}

func (t hiddenTab) Close(context.Context) error {
	cdp.Post(t.driver.connection, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
	t.session.Detach()
	return nil
}

// SeedSession runs in the isolated world, so no page of another origin can read the values.
func (t *tab) SeedSession(ctx context.Context, origin string, items []browser.StorageItem) error {
	seed, err := json.Marshal(browser.OriginState{Origin: origin, SessionStorage: items}, jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	if err != nil {
		return err
	}
	added, err := ask(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		WorldName: worldName + " seed",
		Source:    `(seed => { if (top === self && location.origin === seed.origin) for (const { name, value } of seed.sessionStorage) sessionStorage.setItem(name, value) })(` + string(seed) + `)`,
	})
	if err != nil {
		return err
	}
	// Once it has run it must go, or it would undo a sign-out.
	cdp.On(t.session, page.FrameNavigated, func(navigated page.EventFrameNavigated) {
		if navigated.Frame.ID == t.frame.id && browser.Origin(navigated.Frame.URL) == origin {
			cdp.Post(t.session, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(added))
		}
	})
	return nil
}
