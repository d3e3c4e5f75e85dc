package command

import (
	"cmp"
	"context"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Tab is the input of tab close.
type Tab struct {
	Tab string `json:"tab,omitzero" arg:"" optional:"" help:"A tab's id, such as t2, or its label."`
}

// SwitchTab is the input of tab.
type SwitchTab struct {
	Tab string `json:"tab,omitzero" arg:"" optional:"" help:"A tab's id, such as t2, or its label."`
	URL string `json:"url,omitzero" placeholder:"PATTERN" help:"Instead, the first tab whose address fits: a part of it, or a pattern with *."`
}

// A tabNamer is the input of a command that switches to a tab or closes it.
type tabNamer interface{ tabName() string }

func (in Tab) tabName() string       { return in.Tab }
func (in SwitchTab) tabName() string { return in.Tab }

// NewTab is the input of tab new.
type NewTab struct {
	Open
	Label string `json:"label,omitzero" placeholder:"NAME" help:"A name to call the tab by."`
}

type (
	tabsData struct {
		Tabs []tabData `json:"tabs"`
	}
	tabData struct {
		browser.TabEntry
		Label *string `json:"label"`
		Type  string  `json:"type"`
	}
	closedTabData struct {
		Closed   bool    `json:"closed"`
		TabID    string  `json:"tabId"`
		TargetID string  `json:"targetId"`
		Label    *string `json:"label"`
	}
)

func init() {
	declare(Spec{Name: "tab list", Group: groupTabs, Effect: Reads, Summary: "List the session's tabs.", Example: "tab list"}, listTabs)
	declare(Spec{Name: "tab", Group: groupTabs, Effect: Navigates, Summary: "Switch to a tab and show its page; without one, list them.", Example: "tab t1"},
		func(ctx context.Context, c *Call, in SwitchTab) (_ Result, err error) {
			name := c.labels().resolve(in.Tab)
			if name == "" && in.URL == "" {
				return listTabs(ctx, c, None{})
			}
			if name == "" {
				if name, err = c.tabAt(ctx, in.URL); err != nil {
					return Result{}, err
				}
			}
			outcome, err := c.Browser.SwitchTab(ctx, name)
			return c.arrivedIn(ctx, "Switched to tab "+outcome.Tab+".", outcome, err)
		})
	declare(Spec{Name: "tab new", Aliases: []string{"window new"}, Group: groupTabs, Effect: Navigates, Scope: OpensPage, Summary: "Open a tab and switch to it.", Example: "tab new example.com"}, openTab)
	declare(Spec{Name: "tab close", Group: groupTabs, Effect: Interacts, Summary: "Close a tab; without one, the current one.", Example: "tab close t2"},
		func(ctx context.Context, c *Call, in Tab) (Result, error) {
			closed, current, err := c.Browser.CloseTab(ctx, c.labels().resolve(in.Tab))
			return Result{Said: "Closed tab " + closed.ID + ". The current tab is " + current + ".", Data: closedTabData{true, closed.ID, closed.TargetID, c.labels().of(closed.ID)}}, err
		})
}

func (c *Call) tabAt(ctx context.Context, pattern string) (string, error) {
	tabs, err := c.Browser.Tabs(ctx)
	for _, tab := range tabs {
		if browser.MatchesURL(pattern, tab.URL) {
			return tab.ID, nil
		}
	}
	return "", cmp.Or(err, error(browser.Errorf(browser.CodeTabGone, "No tab of the session has such an address. List the tabs.")))
}

func openTab(ctx context.Context, c *Call, in NewTab) (Result, error) {
	if in.Label = strings.TrimSpace(in.Label); in.Label != "" {
		if err := c.checkLabel(ctx, in.Label); err != nil {
			return Result{}, err
		}
	}
	if err := c.scopeHeaders(ctx, in.URL); err != nil {
		return Result{}, err
	}
	outcome, err := c.Browser.OpenTab(ctx, cmp.Or(in.URL, "about:blank"))
	if err == nil && in.Label != "" {
		c.labels()[outcome.Tab] = in.Label
	}
	return c.arrivedIn(ctx, "Opened tab "+outcome.Tab+".", outcome, err)
}

func listTabs(ctx context.Context, c *Call, _ None) (Result, error) {
	tabs, err := c.Browser.Tabs(ctx)
	lines, data := make([]string, len(tabs)), make([]tabData, len(tabs))
	for i, tab := range tabs {
		if data[i] = (tabData{tab, c.labels().of(tab.ID), "page"}); data[i].Label != nil {
			tab.ID += " (" + *data[i].Label + ")"
		}
		if lines[i] = tabText(tab); tab.Active {
			lines[i] = "(current) " + lines[i]
		}
	}
	text := boundary.Lines(lines...)
	return Result{Said: ifEmpty(text, "The session has no tab left. Open an address."), PageText: text, Data: tabsData{data}}, err
}
