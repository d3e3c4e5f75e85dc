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
	Selector    string `json:"selector,omitzero" short:"s" placeholder:"TARGET" help:"Only this element."`
	Find        string `json:"find,omitzero" placeholder:"TEXT" help:"Only the lines that hold this text, from the whole page."`
	After       string `json:"after,omitzero" placeholder:"REF" help:"Continue a cut snapshot after this ref."`
}

type snapshotData struct {
	Origin   string  `json:"origin"`
	Snapshot string  `json:"snapshot"`
	Refs     refList `json:"refs"`
	Next     string  `json:"next,omitzero"`
}

type readData struct {
	URL         string `json:"url"`
	FinalURL    string `json:"finalUrl"`
	ContentType string `json:"contentType"`
	Source      string `json:"source"`
	Content     string `json:"content"`
	Truncated   bool   `json:"truncated"`
}

func init() {
	declare(Spec{
		Name: "snapshot", Group: groupSee, Effect: Reads,
		Summary: "Show the page, one node a line, with refs to act on.", Example: "snapshot -i",
	}, snapshot)
	declare(Spec{Name: "read", Group: groupSee, Effect: Reads, Summary: "Show the current page as Markdown.", Example: "read"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			markdown, err := c.Browser.Read(ctx)
			address := c.address(ctx)
			return Result{PageText: markdown, Said: ifEmpty(markdown, "The page shows no text."), Data: readData{
				URL: address, FinalURL: address, ContentType: "text/html", Source: "active-tab-html", Content: markdown,
			}}, err
		})
}

func snapshot(ctx context.Context, c *Call, in Snapshot) (Result, error) {
	seen, err := c.Browser.Snapshot(ctx, browser.SnapshotOptions{
		Interactive: in.Interactive, Compact: in.Compact, URLs: in.URLs, Depth: in.Depth,
		Scope: optionalTarget(in.Selector), Find: in.Find, After: in.After,
	})
	result := Result{PageText: seen.Text, Notes: c.continuation(seen.Next), Data: snapshotData{seen.URL, seen.Text, refList(seen.Text), seen.Next}}
	if in.Find != "" {
		result.Said = ifEmpty(seen.Text, "Nothing on the page holds that text.")
	} else {
		result.Said = ifEmpty(seen.Text, "There is nothing to show.")
	}
	if c.Request.Format == boundary.Model {
		result.PageText = boundary.Lines(pageHeading(seen.Page), seen.Text)
	}
	return result, err
}

func ifEmpty(text, said string) string {
	if text == "" {
		return said
	}
	return ""
}

func (c *Call) address(ctx context.Context) string { return c.Browser.LastPage(ctx).URL }
