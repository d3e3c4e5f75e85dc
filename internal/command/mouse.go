package command

import (
	"cmp"
	"context"

	"abrowse/browser"
)

// mouseMoveInput is the input of mouse move.
type mouseMoveInput struct {
	X float64 `json:"x" arg:"" range:"0,100000" help:"Pixels from the left of the viewport."`
	Y float64 `json:"y" arg:"" range:"0,100000" help:"Pixels from the top."`
	Travel
	Duration int    `json:"duration,omitzero" range:"0,20000" placeholder:"MS" help:"How long the move takes."`
	Steps    int    `json:"steps,omitzero" range:"1,240" placeholder:"N" help:"How many events it is made of."`
	Seed     uint64 `json:"seed,omitzero" placeholder:"N" help:"Picks another arc for --human."`
}

// MouseButton is the input of mouse down and mouse up.
type MouseButton struct {
	Button string `json:"button,omitzero" arg:"" optional:"" oneof:"left,middle,right" help:"left (the default), middle or right."`
}

// MouseWheel is the input of mouse wheel.
type MouseWheel struct {
	DeltaY float64 `json:"deltaY" arg:"" name:"dy" optional:"" default:"100" help:"Pixels down (default 100); negative for up."`
	DeltaX float64 `json:"deltaX,omitzero" arg:"" name:"dx" optional:"" help:"Pixels to the right."`
}

type mouseData struct {
	Moved    bool `json:"moved,omitzero"`
	Pressed  bool `json:"pressed,omitzero"`
	Released bool `json:"released,omitzero"`
	Scrolled bool `json:"scrolled,omitzero"`
	*browser.Point
	Wheel *wheelData `json:",inline"`
}

type wheelData struct {
	DeltaX float64 `json:"deltaX"`
	DeltaY float64 `json:"deltaY"`
}

func init() {
	declare(Spec{Name: "mouse move", Group: groupAct, Effect: Interacts, Summary: "Move the pointer to a point.", Example: "mouse move 100 200"},
		func(ctx context.Context, c *Call, in mouseMoveInput) (Result, error) {
			to, motion := browser.Point{X: in.X, Y: in.Y}, browser.Motion{Mode: in.mode(), Duration: milliseconds(in.Duration), Steps: in.Steps, Seed: in.Seed}
			outcome, err := c.Browser.Moving(motion).Mouse(ctx, browser.MouseEvent{Type: "move", Point: to})
			return acted("Moved.", mouseData{Moved: true, Point: &to}, outcome, err)
		})
	declareMouseButton("down", "Press a mouse button where the pointer is.", "Pressed.", mouseData{Pressed: true})
	declareMouseButton("up", "Release a mouse button.", "Released.", mouseData{Released: true})
	declare(Spec{Name: "mouse wheel", Group: groupAct, Effect: Interacts, Summary: "Turn the wheel where the pointer is.", Example: "mouse wheel 100"},
		func(ctx context.Context, c *Call, in MouseWheel) (Result, error) {
			outcome, err := c.Browser.Mouse(ctx, browser.MouseEvent{Type: "wheel", Wheel: browser.Point{X: in.DeltaX, Y: in.DeltaY}})
			return acted("Turned the wheel.", mouseData{Scrolled: true, Wheel: &wheelData{in.DeltaX, in.DeltaY}}, outcome, err)
		})
}

func declareMouseButton(event, summary, said string, data mouseData) {
	declare(Spec{Name: "mouse " + event, Group: groupAct, Effect: Interacts, Summary: summary, Example: "mouse " + event},
		func(ctx context.Context, c *Call, in MouseButton) (Result, error) {
			outcome, err := c.Browser.Mouse(ctx, browser.MouseEvent{Type: event, Button: cmp.Or(in.Button, "left"), Clicks: 1})
			return acted(said, data, outcome, err)
		})
}
