package command

import (
	"context"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Snapshot is the input of snapshot.
type Snapshot struct {
	Interactive bool   `json:"interactive,omitzero" short:"i" help:"Only controls and headings."`
	Compact     bool   `json:"compact,omitzero" short:"c" help:"Drop containers that have no name."`
	URLs        bool   `json:"urls,omitzero" name:"urls" short:"u" help:"Add the addresses of links and images."`
	Depth       *int   `json:"depth,omitzero" short:"d" range:"0,1000" placeholder:"N" help:"The deepest level to show, from 0."`
	Selector    string `json:"selector,omitzero" short:"s" unnamed:"" placeholder:"TARGET" help:"Only this element."`
	Find        string `json:"find,omitzero" placeholder:"TEXT" help:"Only the lines that hold this text, from the whole page."`
	After       string `json:"after,omitzero" placeholder:"REF" help:"Continue a cut snapshot after this ref."`
	Delta       bool   `json:"delta,omitzero" help:"After the first time, only what differs from the last snapshot with --delta."`
	Full        bool   `json:"full,omitzero" help:"With --delta, all of it again."`
}

type snapshotData struct {
	Origin   string   `json:"origin"`
	Snapshot string   `json:"snapshot"`
	Refs     refList  `json:"refs"`
	Removed  []string `json:"removedRefs"`
	Next     string   `json:"next,omitzero"`
}

func init() {
	declare(Spec{
		Name: "snapshot", Group: groupSee, Effect: Reads,
		Summary: "Show the page, one node a line, with refs to act on.", Example: "snapshot -i",
	}, snapshot)
}

func snapshot(ctx context.Context, c *Call, in Snapshot) (Result, error) {
	options := browser.SnapshotOptions{
		Interactive: in.Interactive, Compact: in.Compact, URLs: in.URLs, Depth: in.Depth,
		Scope: optionalTarget(in.Selector), Find: in.Find, After: in.After,
	}
	seen, err := c.Browser.Snapshot(ctx, options)
	if err != nil {
		return Result{}, err
	}
	removed := c.keepSnapshot(options, seen)
	if in.Delta || in.Full {
		return c.delta(options, seen, in.Full), nil
	}
	result := Result{PageText: seen.Text, Notes: c.continuation(seen.Next), Data: snapshotData{seen.URL, seen.Text, refList(seen.Text), removed, seen.Next}}
	if in.Find != "" {
		result.Said = ifEmpty(seen.Text, "Nothing on the page holds that text.")
	} else {
		result.Said = ifEmpty(seen.Text, "There is nothing to show.")
	}
	if c.Request.Format == boundary.Model {
		result.PageText = boundary.Lines(pageHeading(seen.Page), seen.Text)
	}
	return result, nil
}

func ifEmpty(text, said string) string {
	if text == "" {
		return said
	}
	return ""
}

func (c *Call) address(ctx context.Context) string { return c.Browser.LastPage(ctx).URL }
