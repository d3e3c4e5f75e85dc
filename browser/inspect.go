package browser

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
)

// A Box is a rectangle in CSS pixels from the top left corner of the viewport.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// A Value is what a script evaluated to.
type Value struct {
	JSON jsontext.Value `json:"result"`
	// Unserializable is the script's own spelling of a value that JSON lacks, such as undefined or NaN.
	Unserializable string `json:"unserializable,omitempty"`
	// Caveat says what the script could not see. It holds no word from a page.
	Caveat string `json:"caveat,omitempty"`
}

type propertyRequest struct {
	Target Target `json:"target"`
	Name   string `json:"name"`
}

const describeElement function[Element] = "describe"

// inspect reads a property of the target, which may take a moment to appear.
func inspect[T any](ctx context.Context, b *Browser, f function[T], target Target, name string) (T, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (T, error) {
		value, _, err := seek(ctx, t, target, func(d *document, target Target, _ bool) (T, error) {
			return f.call(ctx, d, propertyRequest{target, name})
		})
		return value, err
	})
}

// Page returns the current address and title.
func (b *Browser) Page(ctx context.Context) (Page, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Page, error) {
		_, err := doNothing.call(ctx, t.top, nil)
		return t.top.page, err
	})
}

// Title returns the page's title.
func (b *Browser) Title(ctx context.Context) (string, error) {
	page, err := b.Page(ctx)
	return page.Title, err
}

// URL returns the page's address.
func (b *Browser) URL(ctx context.Context) (string, error) {
	page, err := b.Page(ctx)
	return page.URL, err
}

// LastPage returns the address and title that the last call saw, without asking the browser.
func (b *Browser) LastPage(ctx context.Context) Page {
	if b.takeTurn(ctx) != nil {
		return Page{}
	}
	defer b.endTurn()
	if b.tabs.current == nil {
		return Page{}
	}
	return b.tabs.current.top.page
}

// Describe says what an element is, and does nothing to it.
func (b *Browser) Describe(ctx context.Context, target Target) (Element, error) {
	return inspect(ctx, b, describeElement, target, "")
}

// Text returns the text that an element shows.
func (b *Browser) Text(ctx context.Context, target Target) (string, error) {
	return inspect[string](ctx, b, "text", target, "")
}

// HTML returns an element's inner HTML, without the values of secret fields.
func (b *Browser) HTML(ctx context.Context, target Target) (string, error) {
	return inspect[string](ctx, b, "html", target, "")
}

// Content returns the whole document's HTML, without the values of secret fields.
func (b *Browser) Content(ctx context.Context) (string, error) {
	return inspect[string](ctx, b, "documentHTML", Focused(), "")
}

// Value returns what a field or an editor holds; a secret one gives HiddenValue.
func (b *Browser) Value(ctx context.Context, target Target) (string, error) {
	return inspect[string](ctx, b, "value", target, "")
}

// Attribute returns nil if the element lacks the attribute.
func (b *Browser) Attribute(ctx context.Context, target Target, name string) (*string, error) {
	return inspect[*string](ctx, b, "attribute", target, name)
}

// Count returns how many elements match.
func (b *Browser) Count(ctx context.Context, target Target) (int, error) {
	return inspect[int](ctx, b, "count", target, "")
}

// Box returns where an element is.
func (b *Browser) Box(ctx context.Context, target Target) (Box, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Box, error) {
		box, d, err := seek(ctx, t, target, func(d *document, target Target, _ bool) (Box, error) {
			return function[Box]("box").call(ctx, d, targeted{target})
		})
		if err != nil {
			return box, err
		}
		corner, err := d.corner(ctx)
		return Box{box.X + corner.X, box.Y + corner.Y, box.Width, box.Height}, err
	})
}

// Styles returns an element's computed styles.
func (b *Browser) Styles(ctx context.Context, target Target) (map[string]string, error) {
	return inspect[map[string]string](ctx, b, "styles", target, "")
}

// IsVisible reports whether an element is drawn with a size.
func (b *Browser) IsVisible(ctx context.Context, target Target) (bool, error) {
	return inspect[bool](ctx, b, "visible", target, "")
}

// IsEnabled reports whether an element takes input.
func (b *Browser) IsEnabled(ctx context.Context, target Target) (bool, error) {
	return inspect[bool](ctx, b, "enabled", target, "")
}

// IsChecked reports whether a checkbox, radio button or switch is on.
func (b *Browser) IsChecked(ctx context.Context, target Target) (bool, error) {
	return inspect[bool](ctx, b, "checked", target, "")
}

// Logs returns the latest console lines or uncaught errors, and with erase forgets them.
func (b *Browser) Logs(ctx context.Context, log Log, erase bool) ([]LogEntry, error) {
	return Use(ctx, b, "console logs", func(ctx context.Context, logger Logger) ([]LogEntry, error) {
		return logger.Logs(ctx, log, erase)
	})
}

// Screenshot returns a PNG or JPEG image.
func (b *Browser) Screenshot(ctx context.Context, shot Shot) ([]byte, error) {
	return Use(ctx, b, "screenshots", func(ctx context.Context, camera Camera) ([]byte, error) {
		return camera.Screenshot(ctx, shot)
	})
}
