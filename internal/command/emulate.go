package command

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"abrowse/browser"
)

const groupEmulate = "Emulate"

// setViewportInput is the input of set viewport.
type setViewportInput struct {
	Width  int     `json:"width" arg:"" range:"200,4096" help:"In CSS pixels."`
	Height int     `json:"height" arg:"" range:"200,4096" help:"In CSS pixels."`
	Scale  float64 `json:"scale,omitzero" arg:"" optional:"" range:"0.25,4" help:"The device pixel ratio (default 1)."`
}

// setDeviceInput is the input of set device.
type setDeviceInput struct {
	Name      []string `json:"name" arg:"" sep:"none" help:"Such as iPhone 15, Pixel 8, Galaxy S24 or iPad mini."`
	Landscape bool     `json:"landscape,omitzero" help:"Hold it sideways."`
}

// setGeoInput is the input of set geo.
type setGeoInput struct {
	Latitude  float64 `json:"latitude" arg:"" range:"-90,90" help:"Degrees north."`
	Longitude float64 `json:"longitude" arg:"" range:"-180,180" help:"Degrees east."`
}

// setMediaInput is the input of set media.
type setMediaInput struct {
	Features []string `json:"features,omitzero" arg:"" optional:"" help:"Any of dark, light, reduced-motion and print; none for the browser's own."`
}

type setData struct {
	Set bool `json:"set"`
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
		func(ctx context.Context, c *Call, in setViewportInput) (Result, error) {
			screen := browser.Screen{Width: in.Width, Height: in.Height, Scale: cmp.Or(in.Scale, 1)}
			outcome, err := c.emulateScreen(ctx, screen)
			return acted(fmt.Sprintf("The viewport is %d×%d.", in.Width, in.Height), screenData{Width: in.Width, Height: in.Height, Scale: screen.Scale}, outcome, err)
		})
	declare(Spec{Name: "set viewport reset", Aliases: []string{"set device reset"}, Group: groupEmulate, Effect: Manages, Summary: "Undo set viewport and set device.", Example: "set viewport reset"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			outcome, err := c.emulateScreen(ctx, browser.Screen{})
			return acted("The screen is the browser's own again. After a device, reload the page.", resetData{true}, outcome, err)
		})
	declare(Spec{Name: "set device", Group: groupEmulate, Effect: Manages, Summary: "Pretend to be a phone or a tablet: size, pixel ratio, touch and user agent.", Example: `set device "iPhone 15"`}, setDevice)
	declare(Spec{Name: "set geo", Aliases: []string{"set geolocation"}, Group: groupEmulate, Effect: Manages, Summary: "Set the position that pages read.", Example: "set geo 37.7749 -122.4194"},
		func(ctx context.Context, c *Call, in setGeoInput) (Result, error) {
			return c.emulatePlace(ctx, new(browser.Place(in)), "The position is set.", browser.Place(in))
		})
	declare(Spec{Name: "set geo reset", Group: groupEmulate, Effect: Manages, Summary: "Undo set geo.", Example: "set geo reset"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			return c.emulatePlace(ctx, nil, "Pages must ask for the position again.", resetData{true})
		})
	declare(Spec{Name: "set media", Group: groupEmulate, Effect: Manages, Summary: "Set the colour scheme, reduced motion or print styles.", Example: "set media dark reduced-motion"}, setMedia)
}

func setDevice(ctx context.Context, c *Call, in setDeviceInput) (Result, error) {
	name, sideways := strings.CutSuffix(strings.ToLower(strings.TrimSpace(strings.Join(in.Name, " "))), "landscape")
	device, err := browser.LookupDevice(strings.TrimSuffix(name, "portrait"))
	if err != nil {
		return Result{}, err
	}
	if sideways || in.Landscape {
		device.Width, device.Height = device.Height, device.Width
	}
	outcome, err := c.emulateScreen(ctx, device.Screen)
	said := fmt.Sprintf("Emulating %s: %d×%d at %g×, with touch. Reload a page that reads the user agent as it loads.", device.Name, device.Width, device.Height, device.Scale)
	return acted(said, screenData{device.Name, device.Width, device.Height, device.Scale, true}, outcome, err)
}

func (c *Call) emulatePlace(ctx context.Context, place *browser.Place, said string, data any) (Result, error) {
	outcome, err := c.Browser.Emulate(ctx, func(ctx context.Context, e browser.Emulator) error {
		permitted, err := e.EmulatePlace(ctx, place)
		if place != nil && !permitted {
			said += " This browser asks the person before a page may read it."
		}
		return err
	})
	return acted(said, data, outcome, err)
}

func setMedia(ctx context.Context, c *Call, in setMediaInput) (Result, error) {
	var media browser.Media
	for _, word := range strings.Fields(strings.ToLower(strings.Join(in.Features, " "))) {
		switch word {
		case "dark", "light":
			media.ColorScheme = word
		case "print", "screen":
			media.Type = word
		case "reduced-motion":
			media.ReducedMotion = true
		case "reset", "no-preference":
		default:
			return Result{}, invalid("There is no media feature %.60q. Use dark, light, reduced-motion, print or reset.", word)
		}
	}
	return c.emulate(ctx, "The media features are set.", setData{true}, func(ctx context.Context, e browser.Emulator) error { return e.EmulateMedia(ctx, media) })
}

func (c *Call) emulate(ctx context.Context, said string, data any, change func(context.Context, browser.Emulator) error) (Result, error) {
	outcome, err := c.Browser.Emulate(ctx, change)
	return acted(said, data, outcome, err)
}

func (c *Call) emulateScreen(ctx context.Context, screen browser.Screen) (browser.Outcome, error) {
	return c.Browser.Emulate(ctx, func(ctx context.Context, e browser.Emulator) error { return e.EmulateScreen(ctx, screen) })
}
