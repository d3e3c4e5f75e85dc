package chromium

import (
	"context"

	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// targets is the part of a host that is the same in a launched browser and in a running one.
type targets struct{ root *cdp.Session }

func (all *targets) describeTab(ctx context.Context, id target.ID) (browser.TabInfo, error) {
	found, err := cdp.Call(ctx, all.root, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: id})
	if err != nil {
		return browser.TabInfo{}, err
	}
	return browser.TabInfo{TargetID: string(id), URL: found.TargetInfo.URL, Title: found.TargetInfo.Title}, nil
}

func (all *targets) bringToFront(ctx context.Context, id target.ID) error {
	_, err := cdp.Call(ctx, all.root, target.ActivateTarget, target.ActivateTargetParams{TargetID: id})
	return err
}

func (all *targets) closeTab(ctx context.Context, id target.ID) error {
	_, err := cdp.Call(ctx, all.root, target.CloseTarget, target.CloseTargetParams{TargetID: id})
	return err
}
