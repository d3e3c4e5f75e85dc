package chromium

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// wakeLimit is how long a tab of the person's may take to answer. A hung or a discarded one never does.
const wakeLimit = 4 * time.Second

// pages lists the browser's tabs without a word to any of them.
func (g *guest) pages(ctx context.Context) ([]*target.Info, error) {
	all, err := cdp.Call(ctx, g.root, target.GetTargets, target.GetTargetsParams{Filter: target.Filter{{Type: "page"}}})
	return slices.DeleteFunc(all.TargetInfos, func(info *target.Info) bool {
		return info.Subtype != "" || strings.HasPrefix(info.URL, "devtools://")
	}), err
}

func (g *guest) AllTabs(ctx context.Context) (tabs []browser.TabInfo, _ error) {
	pages, err := g.pages(ctx)
	for _, info := range pages {
		tabs = append(tabs, browser.TabInfo{TargetID: string(info.TargetID), URL: info.URL, Title: info.Title})
	}
	return tabs, translate(err)
}

func (g *guest) Claim(ctx context.Context, wanted browser.TabInfo) (browser.Tab, error) {
	if h := g.holding(target.ID(wanted.TargetID)); h != nil {
		return g.tabOf(h), nil
	}
	if len(g.openTabs()) >= maxTabs {
		return nil, errTooManyTabs()
	}
	waking, cancel := context.WithTimeout(ctx, wakeLimit)
	defer cancel()
	t, err := g.take(waking, g.root, &target.Info{TargetID: target.ID(wanted.TargetID), URL: wanted.URL}, true)
	if err == nil {
		if err = t.awaitSetUp(waking); err == nil {
			return t, nil
		}
		g.letGo(g.holding(t.id), "")
	}
	err = translate(err)
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return nil, browser.Errorf(browser.CodeUnsupported, "The browser does not let that tab be controlled. Claim one with an ordinary web page.").Quoting(refusal.Message)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, browser.Errorf(browser.CodeTimeout, "That tab does not answer, so it was not claimed: it is asleep, hung or showing a dialog. Ask the person to look at it, then try again.")
	}
	return nil, err
}

func (g *guest) Release(ctx context.Context, released browser.Tab) error {
	return translate(g.letGo(g.holding(released.(*tab).id), givenBack).Wait(ctx))
}

func (g *guest) IsClaimed(asked browser.Tab) bool { return asked.(*tab).claimed.Load() }

// followPopup runs in the read loop. The person may have opened the popup of a claimed tab, so that one is only claimed too.
func (g *guest) followPopup(root *cdp.Session, info *target.Info) {
	if info.OpenerID == "" || info.Subtype != "" {
		return
	}
	g.arriving.Add(1)
	go func() {
		defer g.arriving.Add(-1)
		opener := g.holding(info.OpenerID)
		if opener == nil || g.holding(info.TargetID) != nil || g.tabOf(opener).session.Err() != nil {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), reachLimit)
		defer cancel()
		if len(g.openTabs()) >= maxTabs {
			if !opener.claimed {
				cdp.Post(root, target.CloseTarget, target.CloseTargetParams{TargetID: info.TargetID})
			}
			return
		}
		// A popup that has closed again, or that another session has, is not this one's to report.
		if _, err := g.take(ctx, root, info, opener.claimed); err == nil {
			g.restoreFront(ctx, root, opener)
			g.awaitFirstPage(ctx, info.TargetID)
		}
	}()
}

// awaitFirstPage waits for a popup's address. Its navigation may have begun before the session could see it.
func (g *guest) awaitFirstPage(ctx context.Context, id target.ID) {
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for {
		if info, err := g.describeTab(ctx, id); err != nil || info.URL != "" || ctx.Err() != nil {
			return
		}
		<-poll.C
	}
}
