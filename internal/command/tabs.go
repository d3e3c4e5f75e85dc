package command

import (
	"cmp"
	"context"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Tab is the input of tab and tab close.
type Tab struct {
	Tab string `json:"tab,omitzero" arg:"" optional:"" help:"A tab's id, such as t2."`
}

type (
	tabsData struct {
		Tabs []browser.TabEntry `json:"tabs"`
	}
	closedTabData struct {
		Closed   bool   `json:"closed"`
		TabID    string `json:"tabId"`
		TargetID string `json:"targetId"`
	}
)

func init() {
	declare(Spec{Name: "tab list", Group: groupTabs, Effect: Reads, Summary: "List the session's tabs.", Example: "tab list"}, listTabs)
	declare(Spec{Name: "tab", Group: groupTabs, Effect: Navigates, Summary: "Switch to a tab and show its page; without one, list them.", Example: "tab t1"},
		func(ctx context.Context, c *Call, in Tab) (Result, error) {
			if in.Tab == "" {
				return listTabs(ctx, c, None{})
			}
			outcome, err := c.Browser.SwitchTab(ctx, in.Tab)
			return arrived("Switched to tab "+outcome.Tab+".", outcome, err)
		})
	declare(Spec{Name: "tab new", Group: groupTabs, Effect: Navigates, Scope: OpensPage, Summary: "Open a tab and switch to it.", Example: "tab new example.com"},
		func(ctx context.Context, c *Call, in Open) (Result, error) {
			outcome, err := c.Browser.OpenTab(ctx, cmp.Or(in.URL, "about:blank"))
			return arrived("Opened tab "+outcome.Tab+".", outcome, err)
		})
	declare(Spec{Name: "tab close", Group: groupTabs, Effect: Interacts, Summary: "Close a tab; without one, the current one.", Example: "tab close t2"},
		func(ctx context.Context, c *Call, in Tab) (Result, error) {
			closed, current, err := c.Browser.CloseTab(ctx, in.Tab)
			return Result{Said: "Closed tab " + closed.ID + ". The current tab is " + current + ".", Data: closedTabData{true, closed.ID, closed.TargetID}}, err
		})
}

func listTabs(ctx context.Context, c *Call, _ None) (Result, error) {
	tabs, err := c.Browser.Tabs(ctx)
	lines := make([]string, len(tabs))
	for i, tab := range tabs {
		if lines[i] = tabText(tab); tab.Active {
			lines[i] = "(current) " + lines[i]
		}
	}
	text := boundary.Lines(lines...)
	return Result{Said: ifEmpty(text, "The session has no tab left. Open an address."), PageText: text, Data: tabsData{tabs}}, err
}
