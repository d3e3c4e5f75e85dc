package browser

import "context"

// Scrolled is how far a container moved, in pixels.
type Scrolled struct {
	Moved    int `json:"moved"`
	Position int `json:"position"`
	// Extent is the furthest position there is.
	Extent int  `json:"extent"`
	AtEnd  bool `json:"atEnd"`
	// ByWheel is set if the page moves its content itself, so that no distance is known.
	ByWheel bool `json:"byWheel,omitzero"`
}

type scrollAnswer struct {
	Scrolled
	// Frame is a cross-origin frame that is to be scrolled instead.
	Frame string `json:"frame"`
	// WheelAt is where to try the wheel, if nothing scrolls by itself.
	WheelAt *Point `json:"wheelAt"`

	target *Target
}

type scrollRequest struct {
	Target *Target `json:"target,omitempty"`
	DX     int     `json:"dx"`
	DY     int     `json:"dy"`
}

const (
	scrollBy       function[scrollAnswer] = "scroll"
	scrollIntoView function[Element]      = "scrollIntoView"
)

// Scroll moves the container that really scrolls: the one in or around the
// target, or without a target the page, an open dialog or the main pane.
func (b *Browser) Scroll(ctx context.Context, target *Target, dx, dy int) (scrolled Scrolled, _ Outcome, _ error) {
	outcome, err := b.act(ctx, func(ctx context.Context, a *action) error {
		found, d, err := a.scroll(ctx, target, dx, dy)
		if scrolled = found.Scrolled; err != nil {
			return err
		}
		a.acted = true
		_, hasWheel := a.tab.Tab.(Input)
		wheel := found.WheelAt != nil && d == a.tab.top && hasWheel
		if wheel {
			turn := MouseEvent{Type: "wheel", Point: *found.WheelAt, Wheel: Point{float64(dx), float64(dy)}}
			if err := a.mouse(ctx, MouseEvent{Type: "move", Point: turn.Point}, turn); err != nil {
				return err
			}
		}
		if err := a.settle(ctx, wait{report: reportScreen}); err != nil || !scrolled.AtEnd || !a.pageStayed() {
			return err
		}
		if wheel {
			scrolled.ByWheel, scrolled.AtEnd = a.touched, !a.touched
			return nil
		}
		// Reaching the end of a feed loads more of it.
		if now, err := scrollBy.call(ctx, d, scrollRequest{found.target, 0, 0}); err == nil && dy > 0 && now.Extent > scrolled.Extent {
			scrolled.Extent, scrolled.AtEnd = now.Extent, false
		}
		return nil
	})
	return scrolled, outcome, err
}

func (a *action) scroll(ctx context.Context, target *Target, dx, dy int) (found scrollAnswer, d *document, err error) {
	if d = a.tab.top; target == nil {
		found, err = scrollBy.in(ctx, a, d, scrollRequest{nil, dx, dy})
	} else {
		found, d, err = scrollBy.locate(ctx, a, *target, func(there Target) any {
			target = &there
			return scrollRequest{target, dx, dy}
		})
	}
	for err == nil && found.Frame != "" && d.depth() < maxFrameDepth {
		if d, err = d.child(ctx, found.Frame); err == nil {
			target = nil
			found, err = scrollBy.in(ctx, a, d, scrollRequest{nil, dx, dy})
		}
	}
	found.target = target
	return found, d, err
}

// ScrollIntoView brings an element onto the screen.
func (b *Browser) ScrollIntoView(ctx context.Context, target Target) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		element, _, err := scrollIntoView.locate(ctx, a, target, alone)
		if err != nil {
			return err
		}
		a.acted, a.outcome.Element = true, element
		return a.settle(ctx, wait{report: reportScreen})
	})
}
