package browser

import (
	"cmp"
	"context"
)

const (
	watchDrop function[struct{}] = "watchDrop"
	takeDrop  function[string]   = "takeDrop"

	dragSteps = 8
)

// Drag presses on one element, moves to another, and lets go.
func (b *Browser) Drag(ctx context.Context, source, destination Target) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		// The destination is tried first, so that a bad one leaves nothing half dragged.
		_, d, err := a.findPoint(ctx, aimRequest{Target: destination, Gesture: "none"})
		if err != nil {
			return err
		}
		if _, err := watchDrop.in(ctx, a, d, nil); err != nil {
			return err
		}
		if err := a.approach(ctx, aimRequest{Target: source}); err != nil {
			return err
		}
		from, err := a.aim(ctx, aimRequest{Target: source, Gesture: "none"})
		if err != nil {
			return err
		}
		press := MouseEvent{Type: "down", Point: from, Button: "left", Clicks: 1}
		if err := a.mouse(ctx, MouseEvent{Type: "move", Point: from}, press); err != nil {
			return err
		}
		err = a.dragTo(ctx, destination)
		a.acted = err == nil
		if err = cmp.Or(err, a.mouse(ctx, MouseEvent{Type: "up", Point: a.pointer.Point, Button: "left", Clicks: 1})); err != nil {
			return err
		}
		return a.confirmDrop(ctx, d)
	})
}

// dragTo moves in steps, because libraries begin a drag after a hold or some
// pixels, and find the drop zone on a later move or frame.
func (a *action) dragTo(ctx context.Context, destination Target) error {
	start, pause := a.pointer.Point, settling(wait{brief: true})
	if err := a.inOrder(ctx, pause, gliding(Point{start.X + 8, start.Y + 8}, 2)); err != nil {
		return err
	}
	// What is being dragged may now lie on top of the destination.
	goal, err := a.aim(ctx, aimRequest{Target: destination, Gesture: "none", Force: true})
	if err == nil {
		err = a.travel(ctx, goal)
	}
	if err != nil {
		return err
	}
	return a.inOrder(ctx, gliding(goal, dragSteps), gliding(goal, 1), pause)
}

func gliding(to Point, moves int) step {
	return func(ctx context.Context, a *action) (err error) {
		from := a.pointer.Point
		for move := 1; move <= moves && err == nil; move++ {
			share := float64(move) / float64(moves)
			err = a.mouse(ctx, MouseEvent{Type: "move", Point: Point{from.X + (to.X-from.X)*share, from.Y + (to.Y-from.Y)*share}})
		}
		return err
	}
}

// confirmDrop allows for a sortable list, which moves its items during the drag and takes no drop.
func (a *action) confirmDrop(ctx context.Context, d *document) error {
	if err := a.settle(ctx, wait{report: reportChanges}); err != nil || !a.pageStayed() || a.outcome.Changes != "" {
		return err
	}
	if state, _ := takeDrop.call(ctx, d, nil); state == "dragged" {
		return Errorf(CodeNoEffect, "It was dragged there, but the destination takes no such drop. Choose another destination.")
	}
	return nil
}
