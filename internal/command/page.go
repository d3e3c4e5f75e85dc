package command

import (
	"context"
	"strings"

	"abrowse/browser"
)

// PushState is the input of pushstate.
type PushState struct {
	URL string `json:"url" arg:"" help:"A path or an address on the page's own site."`
}

// PDF is the input of pdf.
type PDF struct {
	Path string `json:"path" arg:"" help:"Where to save it."`
}

// Frame is the input of frame.
type Frame struct {
	Target string `json:"target" arg:"" help:"An iframe's ref, selector or name; or main."`
}

type (
	frameData struct {
		Frame string `json:"frame"`
	}
	highlightData struct {
		Highlighted string `json:"highlighted"`
	}
)

func init() {
	declare(Spec{Name: "pushstate", Group: groupNavigate, Effect: Navigates, Summary: "Move a single-page app to a route, without a load.", Example: "pushstate /settings"},
		func(ctx context.Context, c *Call, in PushState) (Result, error) {
			outcome, err := c.Browser.PushState(ctx, strings.TrimSpace(in.URL))
			return acted("Moved to the route.", urlData{outcome.URL}, outcome, err)
		})
	declare(Spec{Name: "pdf", Group: groupSee, Effect: Reads, Summary: "Print the page to a PDF file.", Example: "pdf page.pdf"},
		func(ctx context.Context, c *Call, in PDF) (Result, error) {
			printed, err := c.Browser.PDF(ctx)
			if err != nil {
				return Result{}, err
			}
			path, err := c.save(in.Path, "page", ".pdf", printed)
			return Result{Said: "PDF saved to " + path, Data: pathData{path}}, err
		})
	declare(Spec{Name: "highlight", Group: groupDebug, Effect: Reads, Summary: "Outline an element for two seconds, for a person or a screenshot.", Example: "highlight @e3"},
		func(ctx context.Context, c *Call, in On) (Result, error) {
			return Result{Said: "Highlighted.", Data: highlightData{in.Target}}, c.Browser.Highlight(ctx, in.target())
		})
	declare(Spec{Name: "frame", Group: groupTabs, Effect: Navigates, Summary: "Make selectors and snapshots work inside a frame, or in the main page again.", Example: "frame main"}, enterFrame)
}

func enterFrame(ctx context.Context, c *Call, in Frame) (Result, error) {
	if strings.EqualFold(strings.TrimSpace(in.Target), "main") {
		return Result{Said: "Selectors and snapshots work in the main page.", Data: frameData{"main"}}, c.Browser.LeaveFrame(ctx)
	}
	name, err := c.Browser.EnterFrame(ctx, browser.Select(in.Target))
	return Result{Said: "Selectors and snapshots work inside the frame, until `frame main` or a navigation.", Data: frameData{name}}, err
}
