package command

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"

	"abrowse/browser"
	"abrowse/internal/picture"
)

// diffScreenshotInput is the input of diff screenshot.
type diffScreenshotInput struct {
	Baseline  string   `json:"baseline" short:"b" required:"" placeholder:"FILE" help:"An earlier screenshot."`
	Output    string   `json:"output,omitzero" short:"o" placeholder:"FILE" help:"Where to save the picture of the differences."`
	Threshold *float64 `json:"threshold,omitzero" short:"t" range:"0,1" placeholder:"DISTANCE" help:"How far two colours may be apart and count as one (default 0.1)."`
	Selector  string   `json:"selector,omitzero" short:"s" placeholder:"TARGET" help:"Only this element."`
	Full      bool     `json:"full,omitzero" short:"f" help:"The whole page, not only the viewport."`
}

type pixelDiffData struct {
	Match      bool          `json:"match"`
	Different  int           `json:"differentPixels"`
	Total      int           `json:"totalPixels"`
	Percentage float64       `json:"mismatchPercentage"`
	Path       *string       `json:"diffPath"`
	Sizes      *sizeMismatch `json:"dimensionMismatch"`
}

type sizeMismatch struct {
	Expected pictureSize `json:"expected"`
	Actual   pictureSize `json:"actual"`
}

type pictureSize struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

const (
	defaultColorTolerance = 0.1
	maxBaselineSize       = 256 << 20
)

func init() {
	declare(Spec{Name: "diff screenshot", Group: groupSee, Effect: Reads, Summary: "Compare the page with an earlier screenshot, pixel by pixel.", Example: "diff screenshot --baseline page.png"}, diffScreenshot)
}

func diffScreenshot(ctx context.Context, c *Call, in diffScreenshotInput) (Result, error) {
	before, err := c.readBaseline(in.Baseline)
	if err != nil {
		return Result{}, err
	}
	after, err := c.pixels(ctx, in.Selector, in.Full)
	if err != nil {
		return Result{}, err
	}
	return c.diffPictures(before, after, *cmp.Or(in.Threshold, new(defaultColorTolerance)), in.Output)
}

func (c *Call) pixels(ctx context.Context, target string, full bool) (*image.RGBA, error) {
	encoded, err := c.photograph(ctx, target, &browser.Shot{FullPage: full})
	if err != nil {
		return nil, err
	}
	return decodePicture(encoded)
}

func (c *Call) diffPictures(before, after *image.RGBA, tolerance float64, output string) (Result, error) {
	found := picture.Compare(before, after, tolerance)
	data := pixelDiffData{Match: found.Changed == 0, Different: found.Changed, Total: found.Total, Percentage: 100 * found.Ratio()}
	if data.Match {
		return Result{Said: "The pictures match.", Data: data}, nil
	}
	path, err := c.saveOrKeep(output, "diff", ".png", picture.PNG(picture.Highlight(before, after, tolerance)))
	area := found.Bounds
	said := fmt.Sprintf("%d pixels (%.3g%%) differ, within %d×%d at %d,%d.", found.Changed, data.Percentage, area.Dx(), area.Dy(), area.Min.X, area.Min.Y)
	if data.Path = &path; before.Rect != after.Rect {
		data.Sizes = &sizeMismatch{pictureSize{before.Rect.Dx(), before.Rect.Dy()}, pictureSize{after.Rect.Dx(), after.Rect.Dy()}}
		said += fmt.Sprintf(" The size was %d×%d and is %d×%d.", before.Rect.Dx(), before.Rect.Dy(), after.Rect.Dx(), after.Rect.Dy())
	}
	return Result{Said: said + " They are red in " + path, Data: data}, err
}

func (c *Call) readBaseline(given string) (*image.RGBA, error) {
	path, err := c.path(given)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxBaselineSize {
		return nil, invalid("There is no picture of at most %d MB at %s. Save a baseline with `screenshot PATH` first.", maxBaselineSize>>20, path)
	}
	var img *image.RGBA
	encoded, err := os.ReadFile(path)
	if err == nil {
		img, err = picture.Decode(encoded)
	}
	if err != nil {
		return nil, invalid("The baseline cannot be read as a PNG or a JPEG (%v). Save one with `screenshot PATH`.", err)
	}
	return img, nil
}
