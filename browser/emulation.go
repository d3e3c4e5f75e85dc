package browser

import "context"

// An Emulator is a Tab that can pretend to be another screen, place or network.
// Each setting holds for all of the session's tabs, those opened later too.
type Emulator interface {
	// EmulateScreen with the zero Screen goes back to the browser's own.
	EmulateScreen(ctx context.Context, screen Screen) error
}

// A Screen is a viewport, or a whole device.
type Screen struct {
	Width, Height int
	// Scale is the device pixel ratio.
	Scale float64
	// Mobile turns on touch and the page's viewport tag.
	Mobile    bool
	UserAgent string
}

// Emulate changes what the session pretends to be, and reports how the page answered.
func (b *Browser) Emulate(ctx context.Context, change func(context.Context, Emulator) error) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		emulator, err := capability[Emulator](a.tab.Tab, "emulation")
		if err != nil {
			return err
		}
		if _, err := doNothing.in(ctx, a, a.tab.top, nil); err != nil {
			return err
		}
		return change(ctx, emulator)
	})
}
