package picture

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// A Label is a frame around a part of an image, with a few ASCII characters at its corner.
type Label struct {
	Text string
	Box  image.Rectangle
}

const (
	letterWidth = 8
	tagHeight   = 16
)

var labelColor = color.RGBA{220, 20, 60, 255}

// Annotate draws the labels. zoom is how many pixels make one CSS pixel.
func Annotate(img *image.RGBA, labels []Label, zoom int) {
	for _, label := range labels {
		outer := label.Box.Inset(-zoom)
		inner := outer.Inset(2 * zoom)
		for _, side := range []image.Rectangle{
			image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
			image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y), image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y),
		} {
			fill(img, side, labelColor)
		}
	}
	// The tags come last, so that no frame strikes one through.
	for _, label := range labels {
		text := tag(label.Text, labelColor)
		size := text.Rect.Size().Mul(zoom)
		corner := image.Pt(max(min(label.Box.Min.X-zoom, img.Rect.Dx()-size.X), 0), max(label.Box.Min.Y-size.Y, 0))
		draw.NearestNeighbor.Scale(img, image.Rectangle{corner, corner.Add(size)}, text, text.Rect, draw.Src, nil)
	}
}

func tag(text string, background color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, len(text)*letterWidth+4, tagHeight))
	fill(img, img.Rect, background)
	(&font.Drawer{Dst: img, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P(2, 13)}).DrawString(text)
	return img
}

func fill(img *image.RGBA, area image.Rectangle, with color.Color) {
	draw.Draw(img, area, image.NewUniform(with), image.Point{}, draw.Src)
}
