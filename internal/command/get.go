package command

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Attribute is the input of get attr.
type Attribute struct {
	On
	Name string `json:"name" arg:"" help:"The attribute's name."`
}

type (
	textData struct {
		Origin string `json:"origin"`
		Text   string `json:"text"`
	}
	htmlData struct {
		HTML string `json:"html"`
	}
	valueData struct {
		Origin string  `json:"origin,omitzero"`
		Value  *string `json:"value"`
	}
	titleData struct {
		Title string `json:"title"`
	}
	urlData struct {
		URL string `json:"url"`
	}
	countData struct {
		Count    int    `json:"count"`
		Selector string `json:"selector"`
	}
	stylesData struct {
		Styles map[string]string `json:"styles"`
	}
	stateData struct {
		Origin string          `json:"origin"`
		State  map[string]bool `json:",inline"`
	}
)

// quoted answers with text from the page. A script gets an empty line for empty text; a model is told.
func (c *Call) quoted(text string, data any, err error) (Result, error) {
	result := Result{PageText: text, Data: data}
	if c.Request.Format == boundary.Model {
		result.Said = ifEmpty(text, "It is empty.")
	}
	return result, err
}

func reading(name, summary, example string) Spec {
	return Spec{Name: name, Group: groupSee, Effect: Reads, Summary: summary, Example: example}
}

func init() {
	declare(reading("get text", "Show an element's text.", "get text h1"), func(ctx context.Context, c *Call, in On) (Result, error) {
		text, err := c.Browser.Text(ctx, in.target())
		return c.quoted(text, textData{c.address(ctx), text}, err)
	})
	declare(reading("get html", "Show an element's inner HTML.", "get html h1"), func(ctx context.Context, c *Call, in On) (Result, error) {
		html, err := c.Browser.HTML(ctx, in.target())
		return c.quoted(html, htmlData{html}, err)
	})
	declare(reading("get value", "Show what a field or an editor holds.", "get value @e3"), func(ctx context.Context, c *Call, in On) (Result, error) {
		value, err := c.Browser.Value(ctx, in.target())
		return c.quoted(value, valueData{Value: &value}, err)
	})
	declare(reading("get attr", "Show an attribute.", "get attr a href"), func(ctx context.Context, c *Call, in Attribute) (Result, error) {
		value, err := c.Browser.Attribute(ctx, in.target(), in.Name)
		data := valueData{c.address(ctx), value}
		if value == nil {
			return Result{Said: "The element has no such attribute.", Data: data}, err
		}
		return c.quoted(*value, data, err)
	})
	declare(reading("get title", "Show the page's title.", "get title"), func(ctx context.Context, c *Call, _ None) (Result, error) {
		page, err := c.Browser.Page(ctx)
		return c.quoted(page.Title, titleData{page.Title}, err)
	})
	declare(reading("get url", "Show the page's address.", "get url"), func(ctx context.Context, c *Call, _ None) (Result, error) {
		page, err := c.Browser.Page(ctx)
		return c.quoted(page.URL, urlData{page.URL}, err)
	})
	declare(reading("get count", "Count the elements that match.", "get count li"), func(ctx context.Context, c *Call, in On) (Result, error) {
		count, err := c.Browser.Count(ctx, in.target())
		return Result{Said: strconv.Itoa(count), Data: countData{count, in.Target}}, err
	})
	declare(reading("get box", "Show where an element is, in pixels of the viewport.", "get box h1"), func(ctx context.Context, c *Call, in On) (Result, error) {
		box, err := c.Browser.Box(ctx, in.target())
		return Result{Said: fmt.Sprintf("x: %g\ny: %g\nwidth: %g\nheight: %g", box.X, box.Y, box.Width, box.Height), Data: box}, err
	})
	declare(reading("get styles", "Show an element's computed styles.", "get styles h1"), func(ctx context.Context, c *Call, in On) (Result, error) {
		styles, err := c.Browser.Styles(ctx, in.target())
		lines := slices.Sorted(maps.Keys(styles))
		for i, name := range lines {
			lines[i] += ": " + styles[name]
		}
		return c.quoted(boundary.Lines(lines...), stylesData{styles}, err)
	})
	declareState("visible", (*browser.Browser).IsVisible)
	declareState("enabled", (*browser.Browser).IsEnabled)
	declareState("checked", (*browser.Browser).IsChecked)
}

func declareState(state string, is func(*browser.Browser, context.Context, browser.Target) (bool, error)) {
	declare(reading("is "+state, "Say whether an element is "+state+".", "is "+state+" @e5"), func(ctx context.Context, c *Call, in On) (Result, error) {
		holds, err := is(c.Browser, ctx, in.target())
		return Result{Said: strconv.FormatBool(holds), Data: stateData{c.address(ctx), map[string]bool{state: holds}}}, err
	})
}
