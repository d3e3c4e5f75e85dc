package command

import (
	"context"
	"fmt"
	"image"
	"regexp"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"
	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/session"
)

// DiffView says which snapshots are compared.
type DiffView struct {
	Selector string `json:"selector,omitzero" short:"s" placeholder:"TARGET" help:"Only this element."`
	Compact  bool   `json:"compact,omitzero" short:"c" help:"Drop containers that have no name."`
	Depth    *int   `json:"depth,omitzero" short:"d" range:"0,1000" placeholder:"N" help:"The deepest level to compare, from 0."`
}

func (v DiffView) options() browser.SnapshotOptions {
	return browser.SnapshotOptions{Scope: optionalTarget(v.Selector), Compact: v.Compact, Depth: v.Depth}
}

// diffSnapshotInput is the input of diff snapshot.
type diffSnapshotInput struct {
	Baseline string `json:"baseline,omitzero" short:"b" placeholder:"FILE" help:"A saved snapshot (default: the session's last)."`
	DiffView
}

// diffURLInput is the input of diff url.
type diffURLInput struct {
	First      string `json:"url1" arg:"" help:"One address."`
	Second     string `json:"url2" arg:"" help:"The other."`
	WaitUntil  string `json:"waitUntil,omitzero" oneof:"load,domcontentloaded,networkidle" placeholder:"STATE" help:"Also wait for load, domcontentloaded or networkidle."`
	Screenshot bool   `json:"screenshot,omitzero" help:"Also compare screenshots."`
	Full       bool   `json:"full,omitzero" short:"f" help:"Of the whole pages. Implies --screenshot."`
	DiffView
}

type (
	diffCounts struct {
		Changed   bool `json:"changed"`
		Additions int  `json:"additions"`
		Removals  int  `json:"removals"`
		Unchanged int  `json:"unchanged"`
	}
	diffData struct {
		Diff string `json:"diff"`
		diffCounts
	}
	urlDiffData struct {
		Diff struct {
			diffCounts
			Identical bool `json:"identical"`
			Deletions int  `json:"deletions"`
		} `json:"diff"`
		URL1       string `json:"url1"`
		URL2       string `json:"url2"`
		Snapshot1  string `json:"snapshot1"`
		Snapshot2  string `json:"snapshot2"`
		Screenshot any    `json:"screenshot,omitzero"`
	}
)

func init() {
	declare(Spec{Name: "diff snapshot", Group: groupSee, Effect: Reads, Summary: "Compare the page with the last snapshot, or with a saved one.", Example: "diff snapshot"}, diffSnapshot)
	declare(Spec{Name: "diff url", Group: groupSee, Effect: Navigates, Scope: OpensPage, Summary: "Open two addresses, and compare their snapshots.", Example: "diff url example.com/old example.com/new"}, diffURL)
}

func diffSnapshot(ctx context.Context, c *Call, in diffSnapshotInput) (_ Result, err error) {
	history, options := session.State[snapshotHistory](c.Session), in.options()
	var before string
	switch {
	case in.Baseline != "":
		if before, err = c.readText(in.Baseline); err != nil {
			return Result{}, err
		}
		before = savedSnapshot(before)
	case history.last != nil:
		// After `snapshot -i`, all the page's text would else count as new.
		if before = history.last.Text; in.DiffView == (DiffView{}) {
			options = history.options
		}
	}
	seen, err := c.Browser.Snapshot(ctx, options)
	if err != nil {
		return Result{}, err
	}
	diff := compareSnapshots(before, seen.Text)
	result := Result{Said: diff.sentence(), PageText: diff.Diff, Data: diff}
	if in.Baseline == "" && history.last == nil {
		result.Notes = []string{"The session had no snapshot yet, so all of the page counts as added."}
	}
	if seen.Next != "" {
		result.Warning = "The page is longer than --max-output, so only its first part was compared. Use --selector, or --max-output 0 for both snapshots."
	}
	c.keepSnapshot(options, seen)
	return result, nil
}

func diffURL(ctx context.Context, c *Call, in diffURLInput) (Result, error) {
	var texts [2]string
	var pictures []*image.RGBA
	for i, address := range []string{in.First, in.Second} {
		_, err := c.run(ctx, NewStep("open", Open{address}))
		if err == nil && in.WaitUntil != "" {
			err = c.Browser.WaitForLoad(ctx, in.WaitUntil)
		}
		if err != nil {
			return Result{}, err
		}
		seen, err := c.uncapped().Snapshot(ctx, in.options())
		if texts[i] = seen.Text; err != nil {
			return Result{}, err
		}
		if in.Screenshot || in.Full {
			taken, err := c.pixels(ctx, "", in.Full)
			if pictures = append(pictures, taken); err != nil {
				return Result{}, err
			}
		}
	}
	diff := compareSnapshots(texts[0], texts[1])
	data := urlDiffData{URL1: in.First, URL2: in.Second, Snapshot1: texts[0], Snapshot2: texts[1]}
	data.Diff.diffCounts, data.Diff.Identical, data.Diff.Deletions = diff.diffCounts, !diff.Changed, diff.Removals
	if pictures == nil {
		return Result{Said: diff.sentence(), PageText: diff.Diff, Data: data}, nil
	}
	pixels, err := c.diffPictures(pictures[0], pictures[1], defaultColorTolerance, "")
	data.Screenshot = pixels.Data
	return Result{Said: diff.sentence(), PageText: diff.Diff, Notes: []string{pixels.Said}, Data: data}, err
}

// savedSnapshot finds the tree in what `snapshot` or `open` printed, with or without --json.
func savedSnapshot(saved string) string {
	var envelope struct {
		Data struct {
			Snapshot string `json:"snapshot"`
		} `json:"data"`
	}
	if json.Unmarshal([]byte(saved), &envelope) == nil {
		return envelope.Data.Snapshot
	}
	var tree strings.Builder
	for line := range strings.Lines(saved) {
		if start := strings.TrimLeft(line, " "); strings.HasPrefix(start, "- ") {
			tree.WriteString(line)
		}
	}
	return strings.TrimSuffix(tree.String(), "\n")
}

// Ref numbers differ between two loads of one page.
var refMarks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \[ref=e\d+\]|, ref=e\d+`) })

func compareSnapshots(before, after string) (data diffData) {
	lines := func(text string) string {
		if text == "" {
			return ""
		}
		return refMarks().ReplaceAllString(text, "") + "\n"
	}
	before, after = lines(before), lines(after)
	data.Diff = strings.TrimSuffix(udiff.Unified("before", "after", before, after), "\n")
	if data.Changed = data.Diff != ""; data.Changed {
		// One of the lines that begin with + is the heading's.
		data.Additions, data.Removals = strings.Count(data.Diff, "\n+")-1, strings.Count(data.Diff, "\n-")
	}
	data.Unchanged = strings.Count(after, "\n") - data.Additions
	return data
}

func (d diffCounts) sentence() string {
	return fmt.Sprintf("%d additions, %d removals, %d unchanged", d.Additions, d.Removals, d.Unchanged)
}
