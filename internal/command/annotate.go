package command

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"strconv"
	"strings"

	"abrowse/browser"
	"abrowse/internal/picture"
)

// An annotation's box is in CSS pixels from the picture's corner.
type annotation struct {
	Number int         `json:"number"`
	Ref    string      `json:"ref"`
	Role   string      `json:"role"`
	Name   string      `json:"name,omitzero"`
	Box    browser.Box `json:"box"`
}

// annotate draws on the picture, not on the page, which therefore sees nothing of it.
func (c *Call) annotate(ctx context.Context, encoded []byte, shot browser.Shot) ([]byte, []annotation, error) {
	seen, err := c.Browser.Snapshot(ctx, browser.SnapshotOptions{Interactive: true})
	if err != nil {
		return nil, nil, err
	}
	var refs []string
	var about []refData
	for line := range strings.Lines(seen.Text) {
		if ref, data, ok := parseRefLine(line); ok {
			refs, about = append(refs, ref), append(about, data)
		}
	}
	layout, err := c.Browser.Layout(ctx, refs)
	if err != nil {
		return nil, nil, err
	}
	img, err := decodePicture(encoded)
	if err != nil {
		return nil, nil, err
	}
	corner, zoom := layout.Corner, layout.Zoom
	if shot.Clip != nil {
		corner, zoom = browser.Point{X: shot.Clip.X, Y: shot.Clip.Y}, float64(img.Rect.Dx())/shot.Clip.Width
	} else if shot.FullPage {
		corner, zoom = browser.Point{X: -layout.Scroll.X, Y: -layout.Scroll.Y}, float64(img.Rect.Dx())/layout.Width
	}
	annotations, labels := []annotation{}, []picture.Label{}
	for i, found := range layout.Boxes[:min(len(layout.Boxes), len(refs))] {
		if found == nil {
			continue
		}
		box := browser.Box{X: math.Round(found.X - corner.X), Y: math.Round(found.Y - corner.Y), Width: math.Round(found.Width), Height: math.Round(found.Height)}
		if area := image.Rect(int(box.X*zoom), int(box.Y*zoom), int((box.X+box.Width)*zoom), int((box.Y+box.Height)*zoom)); area.Overlaps(img.Rect) {
			number, _ := strconv.Atoi(refs[i][1:])
			annotations, labels = append(annotations, annotation{number, refs[i], about[i].Role, about[i].Name, box}), append(labels, picture.Label{Text: refs[i][1:], Box: area})
		}
	}
	picture.Annotate(img, labels, max(int(math.Round(zoom)), 1))
	if shot.JPEGQuality == 0 {
		return picture.PNG(img), annotations, nil
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, img, &jpeg.Options{Quality: shot.JPEGQuality})
	return out.Bytes(), annotations, err
}

func decodePicture(encoded []byte) (*image.RGBA, error) {
	img, err := picture.Decode(encoded)
	if err != nil {
		return nil, browser.Errorf(browser.CodeTooLarge, "The screenshot cannot be worked on (%v). Take the viewport or one element.", err)
	}
	return img, nil
}

func legend(annotations []annotation) string {
	lines := make([]string, len(annotations))
	for i, each := range annotations {
		lines[i] = fmt.Sprintf("[%d] @%s %s", each.Number, each.Ref, elementText(browser.Element{Role: each.Role, Name: each.Name}))
	}
	return strings.Join(lines, "\n")
}
