package browser

import "context"

// Scrolled is how far a container moved, in pixels.
type Scrolled struct {
	Moved    int `json:"moved"`
	Position int `json:"position"`
	// Extent is the furthest position there is.
	Extent int  `json:"extent"`
	AtEnd  bool `json:"atEnd"`
}

type scrollRequest struct {
	Target *Target `json:"target,omitempty"`
	DX     int     `json:"dx"`
	DY     int     `json:"dy"`
}

const (
	scrollBy       function[Scrolled] = "scroll"
	scrollIntoView function[Element]  = "scrollIntoView"
)

// Scroll moves the container that really scrolls: the one in or around the
// target, or without a target the page, an open dialog or the main pane.
func (b *Browser) Scroll(ctx context.Context, target *Target, dx, dy int) (scrolled Scrolled, _ Outcome, _ error) {
	outcome, err := b.act(ctx, func(ctx context.Context, a *action) (err error) {
		within := Focused()
		if target != nil {
			within = *target
		}
		var d *document
		if scrolled, d, err = scrollBy.locate(ctx, a, within, scrollRequest{target, dx, dy}); err != nil {
			return err
		}
		a.acted = true
		if err := a.settle(ctx, wait{report: reportScreen}); err != nil || !scrolled.AtEnd || !a.pageStayed() {
			return err
		}
		// Reaching the end of a feed loads more of it.
		if now, err := scrollBy.call(ctx, d, scrollRequest{target, 0, 0}); err == nil && dy > 0 && now.Extent > scrolled.Extent {
			scrolled.Extent, scrolled.AtEnd = now.Extent, false
		}
		return nil
	})
	return scrolled, outcome, err
}

// ScrollIntoView brings an element onto the screen.
func (b *Browser) ScrollIntoView(ctx context.Context, target Target) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		element, _, err := scrollIntoView.locate(ctx, a, target, targeted{target})
		if err != nil {
			return err
		}
		a.acted, a.outcome.Element = true, element
		return a.settle(ctx, wait{report: reportScreen})
	})
}
