package browser

import "context"

// A Touchscreen is a Tab that can be touched.
type Touchscreen interface {
	Tap(ctx context.Context, at Point) error
}

// Tap touches an element with a finger, for a page that tells touch from the mouse.
func (b *Browser) Tap(ctx context.Context, target Target) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		screen, err := capability[Touchscreen](a.tab.Tab, "touch input")
		if err != nil {
			return err
		}
		return a.reach(ctx, aimRequest{Target: target, Gesture: "press"}, wait{report: reportChanges}, func(at Point) error {
			a.tellFollower(MouseEvent{Type: "down", Point: at})
			return screen.Tap(ctx, at)
		})
	})
}
