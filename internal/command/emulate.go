package command

import (
	"cmp"
	"context"
	"fmt"

	"abrowse/browser"
)

const groupEmulate = "Emulate"

// SetViewport is the input of set viewport.
type SetViewport struct {
	Width  int     `json:"width" arg:"" range:"200,4096" help:"In CSS pixels."`
	Height int     `json:"height" arg:"" range:"200,4096" help:"In CSS pixels."`
	Scale  float64 `json:"scale,omitzero" arg:"" optional:"" range:"0.25,4" help:"The device pixel ratio (default 1)."`
}

type screenData struct {
	Device string  `json:"device,omitzero"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Scale  float64 `json:"deviceScaleFactor"`
	Mobile bool    `json:"mobile"`
}

type resetData struct {
	Reset bool `json:"reset"`
}

func init() {
	declare(Spec{Name: "set viewport", Group: groupEmulate, Effect: Manages, Summary: "Set the size of the viewport.", Example: "set viewport 1920 1080"},
		func(ctx context.Context, c *Call, in SetViewport) (Result, error) {
			screen := browser.Screen{Width: in.Width, Height: in.Height, Scale: cmp.Or(in.Scale, 1)}
			outcome, err := c.emulateScreen(ctx, screen)
			return acted(fmt.Sprintf("The viewport is %d×%d.", in.Width, in.Height), screenData{Width: in.Width, Height: in.Height, Scale: screen.Scale}, outcome, err)
		})
	declare(Spec{Name: "set viewport reset", Aliases: []string{"set device reset"}, Group: groupEmulate, Effect: Manages, Summary: "Undo set viewport and set device.", Example: "set viewport reset"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			outcome, err := c.emulateScreen(ctx, browser.Screen{})
			return acted("The screen is the browser's own again.", resetData{true}, outcome, err)
		})
}

func (c *Call) emulateScreen(ctx context.Context, screen browser.Screen) (browser.Outcome, error) {
	return c.Browser.Emulate(ctx, func(ctx context.Context, e browser.Emulator) error { return e.EmulateScreen(ctx, screen) })
}
