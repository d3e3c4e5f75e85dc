package browser

import (
	"context"
	"strings"
	"time"
)

// SnapshotOptions narrow a snapshot. The zero value is the whole page.
type SnapshotOptions struct {
	// Interactive keeps only controls and headings.
	Interactive bool `json:"interactive,omitzero"`
	// Compact drops the containers that have no name.
	Compact bool `json:"compact,omitzero"`
	// URLs adds the full addresses of links and images.
	URLs bool `json:"urls,omitzero"`
	// Depth is the deepest level shown, from 0.
	Depth *int    `json:"depth,omitempty"`
	Scope *Target `json:"scope,omitempty"`
	// Find keeps the lines that hold the text, from anywhere on the page.
	Find string `json:"find,omitempty"`
	// After is the ref from which to continue.
	After string `json:"after,omitempty"`
}

// A Snapshot is a page as text, one node a line.
type Snapshot struct {
	Page
	// Tab is the id of the tab that shows it.
	Tab  string
	Text string
	// Next is the ref for SnapshotOptions.After if the budget cut the text.
	Next string
}

type snapshotRequest struct {
	SnapshotOptions
	Budget int `json:"budget"`
}

// A view is a snapshot or a list of changes, from one document.
type view struct {
	Text   string      `json:"text"`
	Frames []frameLine `json:"frames"`
	Next   string      `json:"next"`
}

// A frameLine is where a cross-origin frame's content belongs.
type frameLine struct {
	Ref    string `json:"ref"`
	Line   int    `json:"line"`
	Indent int    `json:"indent"`
}

const (
	takeSnapshot function[view] = "snapshot"

	maxFrameDepth  = 8
	minFrameBudget = 600
	// frameLimit keeps one busy advertisement from holding up the page around it.
	frameLimit = 2 * time.Second
)

// Snapshot reads the current page.
func (b *Browser) Snapshot(ctx context.Context, options SnapshotOptions) (Snapshot, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (_ Snapshot, err error) {
		d := t.searched()
		options.Find = strings.TrimSpace(options.Find)
		if options.After != "" {
			var isRef bool
			if options.After, isRef = parseRef(options.After); !isRef {
				return Snapshot{}, Errorf(CodeInvalidInput, "after must be a ref from a snapshot, such as e120.")
			}
			d, err = t.documentOf(byRef(options.After))
		} else if options.Scope != nil {
			options.Scope = new(*options.Scope)
			d, *options.Scope, err = t.reach(ctx, *options.Scope)
		}
		if err != nil {
			return Snapshot{}, err
		}
		if options.Scope == nil && t.entered() == d {
			options.Scope = &Target{By: "css", Value: ":root"}
		}
		seen, err := patiently(ctx, func(bool) (view, error) { return d.snapshot(ctx, snapshotRequest{options, b.budget()}) })
		return Snapshot{d.page, t.id, seen.Text, seen.Next}, err
	})
}

func (d *document) snapshot(ctx context.Context, request snapshotRequest) (view, error) {
	seen, err := takeSnapshot.call(ctx, d, request)
	if err != nil {
		return seen, err
	}
	d.shown = true
	return d.withFrames(ctx, seen, request), nil
}

// withFrames puts the content of each cross-origin frame below its line.
func (d *document) withFrames(ctx context.Context, seen view, request snapshotRequest) view {
	if _, isRef := parseRef(seen.Next); !isRef {
		seen.Next = ""
	}
	if len(seen.Frames) == 0 {
		return seen
	}
	lines := strings.Split(seen.Text, "\n")
	room := request.Budget - len(seen.Text)
	inner := snapshotRequest{SnapshotOptions: request.SnapshotOptions}
	inner.Scope, inner.After = nil, ""
	for i, frame := range seen.Frames {
		if frame.Line < 0 || frame.Line >= len(lines) {
			continue
		}
		if request.Budget > 0 {
			// The indent is added afterwards, so some room is kept for it.
			inner.Budget = max(room/(len(seen.Frames)-i)*9/10, minFrameBudget)
		}
		text := d.inFrame(ctx, frame.Ref, func(ctx context.Context, child *document) (string, error) {
			seen, err := child.snapshot(ctx, inner)
			return seen.Text, err
		})
		switch {
		case text != "":
			text = strings.ReplaceAll("\n"+text, "\n", "\n"+strings.Repeat("  ", min(max(frame.Indent, 0), 100)))
			lines[frame.Line] += text
			room -= len(text)
		case request.Find != "":
			lines[frame.Line] = ""
		}
	}
	seen.Text = strings.Join(strings.FieldsFunc(strings.Join(lines, "\n"), func(r rune) bool { return r == '\n' }), "\n")
	return seen
}

// inFrame returns what read finds in a cross-origin frame, or a line that says why there is nothing.
func (d *document) inFrame(ctx context.Context, ref string, read func(context.Context, *document) (string, error)) string {
	if d.depth() >= maxFrameDepth {
		return "- … frames nested this deep are left out"
	}
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	child, err := d.child(ctx, ref)
	if CodeOf(err) == CodeUnsupported {
		return "- … from another site, which this browser does not let a script read"
	}
	var text string
	if err == nil {
		text, err = read(ctx, child)
	}
	// A frame element that the page has moved holds a new frame.
	if CodeOf(err) == CodeStaleRef {
		if child, err = d.child(ctx, ref); err == nil {
			text, err = read(ctx, child)
		}
	}
	if err != nil {
		return "- … did not answer; take another snapshot if it matters"
	}
	return text
}

func (d *document) depth() int {
	if d.parent == nil {
		return 0
	}
	return d.parent.depth() + 1
}
