package command

import (
	"cmp"
	"context"

	"abrowse/browser"
)

// Open is the input of open.
type Open struct {
	URL string `json:"url,omitzero" arg:"" optional:"" help:"The address; a bare host gets a scheme."`
}

// pageData answers a command that leads to a page.
type pageData struct {
	browser.Page
	TabID    string       `json:"tabId"`
	Snapshot string       `json:"snapshot"`
	Tab      *tabIdentity `json:",inline"`
}

func arrived(said string, outcome browser.Outcome, err error) (Result, error) {
	return acted(said, pageData{outcome.Page, outcome.Tab, outcome.Changes, nil}, outcome, err)
}

func init() {
	declare(Spec{
		Name: "open", Aliases: []string{"goto", "navigate"}, Group: groupNavigate, Effect: Navigates, Scope: OpensPage,
		Summary: "Open an address and show the settled page.", Example: "open example.com",
	}, func(ctx context.Context, c *Call, in Open) (Result, error) {
		if err := c.scopeHeaders(ctx, in.URL); err != nil {
			return Result{}, err
		}
		outcome, err := c.Browser.Open(ctx, cmp.Or(in.URL, "about:blank"))
		if err == nil {
			c.keepSnapshot(browser.SnapshotOptions{}, browser.Snapshot{Page: outcome.Page, Text: outcome.Changes, Next: outcome.Next})
		}
		return c.arrivedIn(ctx, "Opened.", outcome, err)
	})
	declareTraversal("back", "Go to the page before this one.", "Went back.", (*browser.Browser).Back)
	declareTraversal("forward", "Go to the page after this one.", "Went forward.", (*browser.Browser).Forward)
	declareTraversal("reload", "Load the page again.", "Reloaded.", (*browser.Browser).Reload)
}

func declareTraversal(name, summary, said string, traverse func(*browser.Browser, context.Context) (browser.Outcome, error)) {
	declare(Spec{Name: name, Group: groupNavigate, Effect: Navigates, Summary: summary, Example: name},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			outcome, err := traverse(c.Browser, ctx)
			return arrived(said, outcome, err)
		})
}
