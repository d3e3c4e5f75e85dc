package browser

import (
	"context"

	"abrowse/internal/basic"
)

// A Layout says where elements are in a screenshot.
type Layout struct {
	// Boxes has one for each ref that was asked about, and nil where the element cannot be seen.
	Boxes []*Box `json:"boxes"`
	// Corner is the first point that the screen shows, and Scroll how far the page is scrolled.
	Corner Point `json:"corner"`
	Scroll Point `json:"scroll"`
	// Width is the whole page's.
	Width float64 `json:"width"`
	// Zoom is how many of the screen's pixels make one CSS pixel.
	Zoom float64 `json:"zoom"`
}

type layoutRequest struct {
	Refs []string `json:"refs"`
}

type exposeRequest struct {
	Target  Target `json:"target"`
	InFrame bool   `json:"inFrame"`
}

const readLayout function[Layout] = "layout"

// Layout finds many refs at once, in all of the tab's frames.
func (b *Browser) Layout(ctx context.Context, refs []string) (Layout, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Layout, error) {
		// A document answers nil for the refs that are not its own.
		whole, err := readLayout.call(ctx, t.top, layoutRequest{refs})
		asked := map[*document]bool{t.top: true}
		for _, ref := range refs {
			d, missing := t.documentOf(byRef(ref))
			if err != nil || missing != nil || asked[d] {
				continue
			}
			asked[d] = true
			inner, innerErr := readLayout.call(ctx, d, layoutRequest{refs})
			corner, cornerErr := d.corner(ctx)
			for i, box := range inner.Boxes {
				if box != nil && innerErr == nil && cornerErr == nil && i < len(whole.Boxes) {
					whole.Boxes[i] = &Box{box.X + corner.X, box.Y + corner.Y, box.Width, box.Height}
				}
			}
		}
		return whole, err
	})
}

// corner is where the document's coordinates begin in its tab's viewport.
func (d *document) corner(ctx context.Context) (sum Point, err error) {
	for ; err == nil && d.parent != nil; d = d.parent {
		var corner Point
		corner, err = function[Point]("frameCorner").call(ctx, d.parent, targeted{byRef(d.ownerRef)})
		sum.X, sum.Y = sum.X+corner.X, sum.Y+corner.Y
	}
	return sum, err
}

// Expose scrolls the containers and frames that hide an element, and returns its box for a Shot.
func (b *Browser) Expose(ctx context.Context, target Target) (Box, error) {
	_, err := onTab(ctx, b, func(ctx context.Context, t *tab) (none struct{}, _ error) {
		_, d, err := seek(ctx, t, target, func(d *document, target Target, _ bool) (struct{}, error) {
			return function[struct{}]("expose").call(ctx, d, exposeRequest{target, d.parent != nil})
		})
		if err == nil && d.parent != nil {
			err = basic.Sleep(ctx, repaintPause)
		}
		return none, err
	})
	if err != nil {
		return Box{}, err
	}
	return b.Box(ctx, target)
}
