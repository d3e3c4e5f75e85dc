package chromium

import (
	"context"
	"slices"
	"sync"

	protobrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// askForFront asks now which tab each window shows, and returns the wait for the answer. A browser
// tells it of "tab" targets, which wrap the pages. The extension tells it of the pages themselves.
func askForFront(root *cdp.Session) func(context.Context) ([]*target.Info, error) {
	answer := cdp.Begin(root, target.GetTargets, target.GetTargetsParams{Filter: target.Filter{{Type: "tab"}}}).Wait
	var once sync.Once
	var all target.GetTargetsResult
	var err error
	return func(ctx context.Context) ([]*target.Info, error) {
		once.Do(func() {
			all, err = answer(ctx)
			all.TargetInfos = slices.DeleteFunc(all.TargetInfos, func(info *target.Info) bool {
				var strip struct {
					Active bool `json:"tabActive"`
				}
				return json.Unmarshal(info.EmbedderData, &strip) != nil || !strip.Active
			})
		})
		return all.TargetInfos, err
	}
}

func (g *guest) FrontTab(ctx context.Context) (info browser.TabInfo, err error) {
	defer func() { err = translate(err) }()
	shown, err := askForFront(g.root)(ctx)
	if err == nil && len(shown) == 0 {
		// An application that embeds Chromium has no tab strip.
		if shown, err = g.pages(ctx); len(shown) != 1 {
			shown = nil
		}
	}
	if err == nil && len(shown) > 1 {
		shown, err = g.inLastUsedWindow(ctx, shown)
	}
	if err != nil {
		return info, err
	}
	if len(shown) != 1 {
		return info, browser.Errorf(browser.CodeNotFound, "The browser does not say which tab is in front. Name the tab by words of its title or address.")
	}
	id := shown[0].TargetID
	if shown[0].Type == "tab" {
		if id, err = g.pageIn(ctx, id); err != nil {
			return info, err
		}
	}
	return g.describeTab(ctx, id)
}

// inLastUsedWindow opens a background tab for a moment: the protocol shows that window in no other way than by putting new tabs there.
func (g *guest) inLastUsedWindow(ctx context.Context, shown []*target.Info) ([]*target.Info, error) {
	made, err := cdp.Call(ctx, g.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", Background: new(true)})
	if err != nil {
		return nil, err
	}
	last := windowOf(ctx, g.root, made.TargetID)
	err = g.targets.closeTab(context.WithoutCancel(ctx), made.TargetID)
	return slices.DeleteFunc(shown, func(info *target.Info) bool { return windowOf(ctx, g.root, info.TargetID) != last }), err
}

// windowOf returns 0 for a tab that has gone.
func windowOf(ctx context.Context, root *cdp.Session, id target.ID) protobrowser.WindowID {
	found, _ := cdp.Call(ctx, root, protobrowser.GetWindowForTarget, protobrowser.GetWindowForTargetParams{TargetID: id})
	return found.WindowID
}

// pageIn returns the page that a "tab" target wraps. The browser answers by itself, however hung the page is.
func (g *guest) pageIn(ctx context.Context, wrapper target.ID) (target.ID, error) {
	answer, err := cdp.Call(ctx, g.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: wrapper, Flatten: new(true)})
	if err != nil {
		return "", err
	}
	defer cdp.Post(g.root, target.DetachFromTarget, target.DetachFromTargetParams(answer))
	session, found := g.root.Child(string(answer.SessionID)), make(chan target.ID, 1)
	cdp.On(session, target.AttachedToTarget, func(inner target.EventAttachedToTarget) {
		if inner.TargetInfo.Subtype == "" && len(found) == 0 {
			found <- inner.TargetInfo.TargetID
		}
	})
	if _, err = cdp.Call(ctx, session, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, Flatten: new(true)}); err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", cdp.ErrDetached
	}
	return <-found, nil
}

// beforeInput notes what the person sees, since input may open a popup and the browser puts that in front.
func (g *guest) beforeInput() {
	if g == nil {
		return
	}
	var front func(context.Context) ([]*target.Info, error)
	g.change(func() {
		if g.front == nil && g.busy && g.link.isLocal() {
			g.front = askForFront(g.root)
			front = g.front
		}
	})
	if front != nil {
		go func() { _, _ = front(context.Background()) }()
	}
}

// restoreFront brings back the tab that a popup has pushed aside. A claimed tab's popup is the person's to see.
func (g *guest) restoreFront(ctx context.Context, root *cdp.Session, opener *holding) {
	var front func(context.Context) ([]*target.Info, error)
	if g.change(func() { front = g.front }); front == nil || opener.claimed {
		return
	}
	// If the browser cannot say, the popup stays where it is.
	before, _ := front(ctx)
	now, _ := askForFront(root)(ctx)
	for _, shown := range before {
		if !slices.ContainsFunc(now, func(info *target.Info) bool { return info.TargetID == shown.TargetID }) {
			_, _ = cdp.Call(ctx, root, target.ActivateTarget, target.ActivateTargetParams{TargetID: shown.TargetID})
		}
	}
}
