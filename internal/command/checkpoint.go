package command

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/picture"
	"abrowse/internal/session"
)

// IfChanged is the part of an input that skips a picture which the caller has seen.
type IfChanged struct {
	OnlyIfChanged bool     `json:"ifChanged,omitzero" name:"if-changed" help:"Save nothing if it looks as it did last time."`
	Threshold     *float64 `json:"threshold,omitzero" range:"0,1" placeholder:"RATIO" help:"The share of pixels that may differ unnoticed (default 0; 0.01 for a checkpoint). Implies --if-changed."`
}

func (i IfChanged) asked() bool { return i.OnlyIfChanged || i.Threshold != nil }

func (i IfChanged) threshold(standard float64) float64 { return *cmp.Or(i.Threshold, &standard) }

// checkpointInput is the input of checkpoint.
type checkpointInput struct {
	Path string `json:"path,omitzero" arg:"" optional:"" help:"Where to save the PNG."`
	Full bool   `json:"full,omitzero" short:"f" help:"The whole page, not only the viewport."`
	IfChanged
}

type changeData struct {
	Changed   bool    `json:"changed"`
	Ratio     float64 `json:"pixelChangeRatio"`
	Revision  int     `json:"revision"`
	Threshold float64 `json:"threshold"`
}

type checkpointData struct {
	Path   string        `json:"path,omitzero"`
	Page   *snapshotData `json:",inline"`
	Change *changeData   `json:",inline"`
}

// A view is what a picture is of. Only pictures of the same view are compared.
type view struct {
	command, target string
	full            bool
}

// A sighting is a picture that the caller was given, so that changes too small to tell of add up.
type sighting struct {
	of       view
	image    []byte
	snapshot string
}

type sightings struct {
	latest   []sighting
	revision int
}

const (
	checkpointThreshold = 0.01
	maxSightings        = 4
)

func init() {
	declare(Spec{Name: "checkpoint", Group: groupSee, Effect: Reads, Summary: "Save a screenshot and show the page's controls, in one call.", Example: "checkpoint --if-changed"}, checkpoint)
}

func checkpoint(ctx context.Context, c *Call, in checkpointInput) (Result, error) {
	image, err := c.Browser.Screenshot(ctx, browser.Shot{FullPage: in.Full})
	if err != nil {
		return Result{}, err
	}
	seen, err := c.Browser.Snapshot(ctx, browser.SnapshotOptions{Interactive: true})
	if err != nil {
		return Result{}, err
	}
	var data checkpointData
	taken := sighting{view{"checkpoint", "", in.Full}, image, boundary.Lines(pageHeading(seen.Page), seen.Text)}
	if in.asked() {
		if data.Change = c.compareWithLast(taken, in.threshold(checkpointThreshold)); !data.Change.Changed {
			return Result{Said: data.Change.sameText() + " The controls and their refs are the same.", Data: data}, nil
		}
	}
	if data.Path, err = c.saveOrKeep(in.Path, "screenshot", ".png", image); err != nil {
		return Result{}, err
	}
	c.remember(taken)
	data.Page = &snapshotData{Origin: seen.URL, Snapshot: seen.Text, Refs: refList(seen.Text), Next: seen.Next}
	return Result{Said: "Screenshot saved to " + data.Path, PageText: taken.snapshot, Notes: c.continuation(seen.Next), Data: data}, nil
}

// compareWithLast counts a change of the snapshot whatever the pixels say: a ticked box is far under 1% of them.
func (c *Call) compareWithLast(now sighting, threshold float64) *changeData {
	all := session.State[sightings](c.Session)
	all.revision++
	change := &changeData{Changed: true, Ratio: 1, Revision: all.revision, Threshold: threshold}
	if at := slices.IndexFunc(all.latest, func(s sighting) bool { return s.of == now.of }); at >= 0 {
		change.Ratio = changedShare(all.latest[at].image, now.image)
		change.Changed = change.Ratio > threshold || all.latest[at].snapshot != now.snapshot
	}
	return change
}

func changedShare(before, after []byte) float64 {
	if bytes.Equal(before, after) {
		return 0
	}
	a, errA := picture.Decode(before)
	b, errB := picture.Decode(after)
	if errA != nil || errB != nil || a.Rect != b.Rect {
		return 1
	}
	return picture.Compare(a, b, 0).Ratio()
}

func (c *Call) remember(given sighting) {
	all := session.State[sightings](c.Session)
	others := slices.DeleteFunc(all.latest, func(s sighting) bool { return s.of == given.of })
	all.latest = append(slices.Delete(others, 0, max(len(others)-maxSightings+1, 0)), given)
}

func (d changeData) sameText() string {
	return fmt.Sprintf("Unchanged: %.3g%% of the pixels differ from the last picture, so none was saved.", 100*d.Ratio)
}
