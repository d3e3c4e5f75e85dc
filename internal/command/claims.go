package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
)

// Claim is the input of tab claim.
type Claim struct {
	Tab string `json:"tab,omitzero" arg:"" optional:"" help:"Words of the tab's title or address, or its target id; by default, the tab in front."`
}

type (
	connectedData struct {
		Connected bool   `json:"connected"`
		Browser   string `json:"browser"`
	}
	releasedData struct {
		Released bool   `json:"released"`
		TabID    string `json:"tabId"`
		TargetID string `json:"targetId"`
	}
	claimsData struct {
		Claims []session.Owner `json:"claims"`
	}
	claimableData struct {
		Tabs []browser.TabInfo `json:"tabs"`
	}
)

func init() {
	// The command line's connect puts the address into the options, where no journal sees its token.
	declare(Spec{Name: "attach", Effect: Manages, Scope: OpensPage, Summary: "Connect the session to its browser."},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			info, _ := c.Sessions.Lookup(c.Session.Name)
			said := "Connected to " + info.Browser + ". Open an address in a tab of the session's own, or take one of the browser's with `tab claim`."
			return Result{Said: said, Data: connectedData{true, info.Browser}}, c.Browser.Start(ctx)
		})
	declare(Spec{Name: "tab claim", Group: groupTabs, Effect: Manages, Summary: "Take one of the person's tabs, and show its page.", Example: "--auto-connect tab claim"},
		func(ctx context.Context, c *Call, in Claim) (Result, error) {
			outcome, err := c.Browser.ClaimTab(ctx, in.Tab)
			return arrived("Claimed the person's tab as "+outcome.Tab+". Opening an address would replace their page.", outcome, err)
		})
	declare(Spec{Name: "tab release", Group: groupTabs, Effect: Manages, Summary: "Leave a tab open and to the person; without one, the current one.", Example: "tab release"},
		func(ctx context.Context, c *Call, in Tab) (Result, error) {
			released, err := c.Browser.ReleaseTab(ctx, in.Tab)
			return Result{Said: "Tab " + released.ID + " is the person's now, and stays open.", Data: releasedData{true, released.ID, released.TargetID}}, err
		})
	declare(Spec{Name: "tab claims", Group: groupTabs, Effect: Reads, Scope: OnDaemon, Summary: "List which session has which tab of a running browser.", Example: "tab claims"}, listClaims)
	declare(Spec{Name: "tab claimable", Group: groupTabs, Effect: Reads, Summary: "List the person's tabs that no session has.", Example: "--auto-connect tab claimable"}, listClaimable)
}

func listClaims(context.Context, *Call, None) (Result, error) {
	owners, err := session.Owners()
	lines := make([]string, len(owners))
	for i, owner := range owners {
		how := "opened"
		if owner.Claimed {
			how = "claimed"
		}
		idle := milliseconds(int(owner.IdleMs)).Round(time.Second)
		lines[i] = fmt.Sprintf("%.64q: %s by session %s of namespace %s, idle for %v", owner.TargetID, how, owner.Session, owner.Namespace, idle)
	}
	return Result{Said: cmp.Or(boundary.Lines(lines...), "No session has a tab in a running browser."), Data: claimsData{owners}}, err
}

func listClaimable(ctx context.Context, c *Call, _ None) (Result, error) {
	tabs, err := c.Browser.AllTabs(ctx)
	owners, errOwners := session.Owners()
	tabs = slices.DeleteFunc(tabs, func(tab browser.TabInfo) bool {
		return slices.ContainsFunc(owners, func(owner session.Owner) bool { return owner.TargetID == tab.TargetID })
	})
	lines := make([]string, len(tabs))
	for i, tab := range tabs {
		lines[i] = tabText(browser.TabEntry{ID: tab.TargetID, TabInfo: tab})
	}
	text := boundary.Lines(lines...)
	return Result{Said: ifEmpty(text, "The browser has no tab that is free."), PageText: text, Data: claimableData{tabs}}, cmp.Or(err, errOwners)
}

// beginsWithPersonsTabs reports whether the step, or the first of its steps, makes sense only in a running browser.
func (s Step) beginsWithPersonsTabs() bool {
	if s.Command == "steps" || s.Command == "describe" {
		var in Steps
		return Decode(s.Input, &in) == nil && len(in.Steps) > 0 && in.Steps[0].Command == "tab claim"
	}
	return s.Command == "tab claim" || s.Command == "tab claimable"
}
