package command

import (
	"cmp"
	"context"
	"fmt"

	"abrowse/browser"
)

// On is the input of a command that takes one element, and part of the input of others.
type On struct {
	Target string `json:"target" arg:"" help:"A ref such as @e3, or a selector."`
}

func (on On) target() browser.Target { return browser.Select(on.Target) }

func optionalTarget(selector string) *browser.Target {
	if selector == "" {
		return nil
	}
	return new(browser.Select(selector))
}

// Click is what the inputs of click, dblclick and hover have in common.
type Click struct {
	On
	Force bool `json:"force,omitzero" help:"Use the element's middle, whatever lies on top of it."`
}

// PointAt is the input of dblclick and hover.
type PointAt struct {
	Click
	Travel
}

// clickOrOpenInput is the input of click.
type clickOrOpenInput struct {
	Click
	Travel
	NewTab bool `json:"newTab,omitzero" help:"Open the link's address in a new tab, and switch to it."`
}

// Drag is the input of drag.
type Drag struct {
	On
	To string `json:"to" arg:"" help:"The element to drop it on."`
	Travel
}

// Scroll is the input of scroll.
type Scroll struct {
	Direction string `json:"direction,omitzero" arg:"" optional:"" oneof:"up,down,left,right" help:"up, down (the default), left or right."`
	Pixels    *int   `json:"pixels,omitzero" arg:"" optional:"" range:"1,10000000" help:"How far (default 300)."`
	Selector  string `json:"selector,omitzero" short:"s" placeholder:"TARGET" help:"Scroll the container in or around this element."`
}

type (
	clickData struct {
		Clicked string `json:"clicked"`
	}
	hoverData struct {
		Hovered string `json:"hovered"`
	}
	dragData struct {
		Dragged bool   `json:"dragged"`
		Source  string `json:"source"`
		Target  string `json:"target"`
	}
	scrollData struct {
		Done bool `json:"scrolled"`
		browser.Scrolled
	}
	scrollIntoViewData struct {
		Scrolled string `json:"scrolled"`
	}
)

const defaultScroll = 300

func init() {
	declare(Spec{Name: "click", Group: groupAct, Effect: Interacts, Summary: "Click an element.", Example: "click @e2"},
		func(ctx context.Context, c *Call, in clickOrOpenInput) (Result, error) {
			if in.NewTab {
				return c.openLink(ctx, in.On)
			}
			outcome, err := in.moving(c).Click(ctx, in.target(), browser.ClickOptions{Force: in.Force})
			return acted("Clicked.", clickData{in.Target}, outcome, err)
		})
	declare(Spec{Name: "dblclick", Group: groupAct, Effect: Interacts, Summary: "Double-click an element.", Example: "dblclick @e2"},
		func(ctx context.Context, c *Call, in PointAt) (Result, error) {
			outcome, err := in.moving(c).Click(ctx, in.target(), browser.ClickOptions{Force: in.Force, Double: true})
			return acted("Double-clicked.", clickData{in.Target}, outcome, err)
		})
	declare(Spec{Name: "hover", Group: groupAct, Effect: Interacts, Summary: "Move the pointer onto an element.", Example: "hover @e2"},
		func(ctx context.Context, c *Call, in PointAt) (Result, error) {
			outcome, err := in.moving(c).Hover(ctx, in.target(), in.Force)
			return acted("Hovering.", hoverData{in.Target}, outcome, err)
		})
	declare(Spec{Name: "drag", Group: groupAct, Effect: Interacts, Summary: "Drag one element onto another.", Example: "drag @e2 @e3"},
		func(ctx context.Context, c *Call, in Drag) (Result, error) {
			outcome, err := in.moving(c).Drag(ctx, in.target(), browser.Select(in.To))
			return acted("Dragged.", dragData{true, in.Target, in.To}, outcome, err)
		})
	declare(Spec{Name: "scroll", Group: groupAct, Effect: Interacts, Summary: "Scroll the page, or the container that really scrolls.", Example: "scroll down 600"}, scroll)
	declare(Spec{Name: "scrollintoview", Aliases: []string{"scrollinto"}, Group: groupAct, Effect: Interacts, Summary: "Bring an element onto the screen.", Example: "scrollintoview @e2"},
		func(ctx context.Context, c *Call, in On) (Result, error) {
			outcome, err := c.Browser.ScrollIntoView(ctx, in.target())
			return acted("It is on the screen.", scrollIntoViewData{in.Target}, outcome, err)
		})
}

func scroll(ctx context.Context, c *Call, in Scroll) (Result, error) {
	pixels, direction := *cmp.Or(in.Pixels, new(defaultScroll)), cmp.Or(in.Direction, "down")
	dx, dy := 0, pixels
	if direction == "up" || direction == "left" {
		dy = -pixels
	}
	if direction == "left" || direction == "right" {
		dx, dy = dy, 0
	}
	scrolled, outcome, err := c.Browser.Scroll(ctx, optionalTarget(in.Selector), dx, dy)
	said := fmt.Sprintf("Scrolled %s %d px, to %d of %d.", direction, scrolled.Moved, scrolled.Position, scrolled.Extent)
	if scrolled.Moved == 0 {
		said = fmt.Sprintf("Did not scroll %s.", direction)
	}
	if scrolled.ByWheel {
		said = fmt.Sprintf("Turned the wheel %s, and the page moved its content.", direction)
	}
	if scrolled.AtEnd {
		said += " The end is reached."
	}
	return acted(said, scrollData{scrolled.Moved > 0 || scrolled.ByWheel, scrolled}, outcome, err)
}
