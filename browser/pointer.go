package browser

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// ClickOptions vary a click. The zero value is one click of the left button.
type ClickOptions struct {
	// Button is left, middle or right.
	Button string
	Double bool
	// Force clicks the element's middle, whatever lies on top of it.
	Force bool
}

type aimRequest struct {
	Target    Target `json:"target"`
	Gesture   string `json:"gesture"`
	Force     bool   `json:"force"`
	Impatient bool   `json:"impatient"`
}

type aimed struct {
	Point    Point   `json:"point"`
	Element  Element `json:"element"`
	Matches  int     `json:"matches"`
	Scrolled bool    `json:"scrolled"`
}

type framePoint struct {
	Ref     string `json:"ref"`
	Point   Point  `json:"point"`
	Guarded bool   `json:"guarded"`
}

const (
	aimAt        function[aimed]  = "aim"
	throughFrame function[aimed]  = "throughFrame"
	takeVerdict  function[string] = "takeVerdict"

	maxMisses = 4
	dragSteps = 8
	// repaintPause lets the browser learn where a cross-origin frame has scrolled to.
	repaintPause = 50 * time.Millisecond
)

// Click clicks an element at a point that is really on it.
func (b *Browser) Click(ctx context.Context, target Target, options ClickOptions) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		return a.click(ctx, target, options, wait{report: reportChanges})
	})
}

// Hover moves the pointer onto an element.
func (b *Browser) Hover(ctx context.Context, target Target, force bool) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		request := aimRequest{Target: target, Gesture: "hover", Force: force}
		return a.point(ctx, request, wait{report: reportChanges}, func(at Point) []MouseEvent {
			return []MouseEvent{{Type: "move", Point: at}}
		})
	})
}

func (a *action) click(ctx context.Context, target Target, options ClickOptions, then wait) error {
	button := cmp.Or(options.Button, "left")
	return a.point(ctx, aimRequest{Target: target, Gesture: "press", Force: options.Force}, then, func(at Point) []MouseEvent {
		events := []MouseEvent{{Type: "move", Point: at}}
		for clicks := 1; clicks == 1 || (clicks == 2 && options.Double); clicks++ {
			events = append(events,
				MouseEvent{Type: "down", Point: at, Button: button, Clicks: clicks},
				MouseEvent{Type: "up", Point: at, Button: button, Clicks: clicks})
		}
		return events
	})
}

// point aims, sends the events and settles. A press that the guard swallowed is aimed anew.
func (a *action) point(ctx context.Context, request aimRequest, then wait, events func(Point) []MouseEvent) error {
	chosen := a.outcome.Element
	for range maxMisses {
		at, err := a.aim(ctx, request)
		if err != nil {
			return err
		}
		a.acted = then.report != ""
		if err = a.mouse(ctx, events(at)...); err == nil {
			err = a.settle(ctx, then)
		}
		if errors.Is(err, errSilent) {
			return Errorf(CodeNoEffect, "The pointer was sent there, but the element saw nothing of it. Take a snapshot before you try again.")
		}
		if !errors.Is(err, errMissed) {
			return err
		}
		// The target may now be another element, which needs its own approval.
		a.acted, a.outcome.Element = false, chosen
	}
	return Errorf(CodeMoving, "The element moved away each time the pointer came, so nothing was pressed. Focus it and press Enter instead.")
}

// aim returns a point of the tab's viewport at which the pointer reaches the target.
func (a *action) aim(ctx context.Context, request aimRequest) (Point, error) {
	d, err := a.tab.documentOf(request.Target)
	if err != nil {
		return Point{}, err
	}
	found, err := patiently(ctx, func(last bool) (aimed, error) {
		request.Impatient = last
		found, err := aimAt.in(ctx, a, d, request)
		for inner := d; err == nil && inner.parent != nil; inner = inner.parent {
			var outer aimed
			outer, err = throughFrame.in(ctx, a, inner.parent, framePoint{inner.ownerRef, found.Point, request.Gesture == "press" && !request.Force})
			found.Point, found.Scrolled = outer.Point, found.Scrolled || outer.Scrolled
		}
		if err == nil && d.parent != nil && found.Scrolled && !last {
			err = cmp.Or(sleep(ctx, repaintPause), error((&fault{Reason: "moving"}).asError()))
		}
		return found, err
	})
	if err == nil {
		err = a.choose(found.Element, found.Matches)
	}
	if err != nil && (found.Element.Ref != "" || d.parent != nil) {
		a.dropGuards(ctx, d)
	}
	return found.Point, err
}

// dropGuards lets a person's clicks through again after an aim that leads to no press.
func (a *action) dropGuards(ctx context.Context, d *document) {
	for ; d != nil; d = d.parent {
		// A guard that cannot be reached lapses by itself.
		_, _ = takeVerdict.call(ctx, d, nil)
	}
}

func (a *action) mouse(ctx context.Context, events ...MouseEvent) error {
	input, err := a.input()
	if err != nil {
		return err
	}
	for i := range events {
		switch event := &events[i]; event.Type {
		case "move":
			event.Button = a.pointer.Button
		case "down":
			a.pointer.Button = event.Button
		case "up":
			a.pointer.Button = ""
		}
		a.pointer.Point = events[i].Point
	}
	return input.Mouse(ctx, events...)
}

// Mouse sends one raw event, for a canvas or a map. All but a move happen where the pointer is.
func (b *Browser) Mouse(ctx context.Context, event MouseEvent) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		if _, err := doNothing.in(ctx, a, a.tab.top, nil); err != nil {
			return err
		}
		if event.Type != "move" {
			event.Point = a.pointer.Point
		}
		a.acted = true
		return a.mouse(ctx, event)
	})
}

// Drag presses on one element, moves to another, and lets go.
func (b *Browser) Drag(ctx context.Context, source, destination Target) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		// The destination is tried first, so that a bad one leaves nothing half dragged.
		if _, _, err := aimAt.locate(ctx, a, destination, aimRequest{Target: destination, Gesture: "none"}); err != nil {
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
		return cmp.Or(err, a.mouse(ctx, MouseEvent{Type: "up", Point: a.pointer.Point, Button: "left", Clicks: 1}))
	})
}

// dragTo moves in steps, because libraries begin a drag after some pixels and find the drop zone on a later move.
func (a *action) dragTo(ctx context.Context, destination Target) error {
	start := a.pointer.Point
	glide := func(from, to Point, steps int) (err error) {
		for step := 1; step <= steps && err == nil; step++ {
			share := float64(step) / float64(steps)
			err = a.mouse(ctx, MouseEvent{Type: "move", Point: Point{from.X + (to.X-from.X)*share, from.Y + (to.Y-from.Y)*share}})
		}
		return err
	}
	if err := glide(start, Point{start.X + 8, start.Y + 8}, 2); err != nil {
		return err
	}
	// What is being dragged may now lie on top of the destination.
	goal, err := a.aim(ctx, aimRequest{Target: destination, Gesture: "none", Force: true})
	if err != nil {
		return err
	}
	if err := glide(a.pointer.Point, goal, dragSteps); err != nil {
		return err
	}
	return glide(goal, goal, 1)
}
