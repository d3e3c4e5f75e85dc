package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"abrowse/internal/basic"
)

// ClickOptions vary a click. The zero value is one click of the left button.
type ClickOptions struct {
	// Button is left, middle or right.
	Button string
	Double bool
	// Force clicks the element's middle, whatever lies on top of it.
	Force bool

	key bool
}

type aimRequest struct {
	Target    Target `json:"target"`
	Gesture   string `json:"gesture"`
	Force     bool   `json:"force"`
	Impatient bool   `json:"impatient"`
	Key       bool   `json:"key,omitzero"`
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
	aimAt        function[aimed]   = "aim"
	throughFrame function[aimed]   = "throughFrame"
	takeVerdict  function[string]  = "takeVerdict"
	hoverHost    function[Element] = "hoverHost"

	maxMisses = 4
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
	return a.point(ctx, aimRequest{Target: target, Gesture: "press", Force: options.Force, Key: options.key}, then, func(at Point) []MouseEvent {
		events := []MouseEvent{{Type: "move", Point: at}}
		for clicks := 1; clicks == 1 || (clicks == 2 && options.Double); clicks++ {
			events = append(events,
				MouseEvent{Type: "down", Point: at, Button: button, Clicks: clicks},
				MouseEvent{Type: "up", Point: at, Button: button, Clicks: clicks})
		}
		return events
	})
}

func (a *action) point(ctx context.Context, request aimRequest, then wait, events func(Point) []MouseEvent) error {
	if err := a.approach(ctx, request); err != nil {
		return err
	}
	return a.reach(ctx, request, then, func(at Point) error { return a.mouse(ctx, events(at)...) })
}

// reach aims, sends the input and settles. A press that the guard swallowed is aimed anew.
func (a *action) reach(ctx context.Context, request aimRequest, then wait, send func(Point) error) error {
	chosen := a.outcome.Element
	for range maxMisses {
		at, err := a.aim(ctx, request)
		if err != nil {
			return err
		}
		a.acted = then.report != ""
		if err = send(at); err == nil {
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
	found, d, err := a.findPoint(ctx, request)
	if err == nil {
		err = a.choose(found.Element, found.Matches)
	}
	if err != nil && d != nil && (found.Element.Ref != "" || d.parent != nil) {
		a.dropGuards(ctx, d)
	}
	return found.Point, err
}

func (a *action) findPoint(ctx context.Context, request aimRequest) (aimed, *document, error) {
	mayHover := request.Gesture == "press"
	return seek(ctx, a.tab, request.Target, func(d *document, target Target, last bool) (aimed, error) {
		request.Target, request.Impatient = target, last
		found, err := aimAt.in(ctx, a, d, request)
		if CodeOf(err) == CodeHidden && mayHover {
			mayHover = false
			if a.hoverAround(ctx, d, target) == nil {
				found, err = aimAt.in(ctx, a, d, request)
			}
		}
		for inner := d; err == nil && inner.parent != nil; inner = inner.parent {
			var outer aimed
			outer, err = throughFrame.in(ctx, a, inner.parent, framePoint{inner.ownerRef, found.Point, request.Gesture == "press" && !request.Force})
			found.Point, found.Scrolled = outer.Point, found.Scrolled || outer.Scrolled
		}
		if err == nil && d.parent != nil && found.Scrolled && !last {
			err = cmp.Or(basic.Sleep(ctx, repaintPause), error((&fault{Reason: "moving"}).asError()))
		}
		return found, err
	})
}

// hoverAround moves the pointer onto a hidden element's row, which may be all that it takes to show it.
func (a *action) hoverAround(ctx context.Context, d *document, target Target) error {
	host, err := hoverHost.in(ctx, a, d, targeted{target})
	if err != nil {
		return err
	}
	found, _, err := a.findPoint(AtOnce(ctx), aimRequest{Target: byRef(host.Ref), Gesture: "none"})
	if err == nil {
		err = a.mouse(ctx, MouseEvent{Type: "move", Point: found.Point})
	}
	if err != nil {
		return err
	}
	return a.settle(ctx, wait{brief: true})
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
		a.pointer.Point, events[i].Modifiers = events[i].Point, a.held
		a.tellFollower(events[i])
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
		} else if err := a.travel(ctx, event.Point); err != nil {
			return err
		}
		a.acted = true
		return a.mouse(ctx, event)
	})
}
