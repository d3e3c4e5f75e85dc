// Package picture compares screenshots and draws on them. It touches nothing but the images that it is given.
package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // Screenshots and screencasts can be JPEG.
	"image/png"
)

// maxPixels is a full page of the greatest length at about 4000 pixels' width. Decoded, it takes 256 MB.
const maxPixels = 64 << 20

// Decode reads a PNG or a JPEG.
func Decode(encoded []byte) (*image.RGBA, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	if size.Width*size.Height > maxPixels {
		return nil, errors.New("it has more than 64 megapixels")
	}
	decoded, _, err := image.Decode(bytes.NewReader(encoded))
	if rgba, ok := decoded.(*image.RGBA); ok || err != nil {
		return rgba, err
	}
	rgba := image.NewRGBA(decoded.Bounds())
	draw.Draw(rgba, rgba.Rect, decoded, image.Point{}, draw.Src)
	return rgba, nil
}

// PNG encodes an image, quickly rather than tightly.
func PNG(img image.Image) []byte {
	var out bytes.Buffer
	// Only an image without pixels cannot be encoded, and Decode gives none.
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img)
	return out.Bytes()
}

// A Difference is the pixels in which two images differ. One that only the larger image has is among them.
type Difference struct {
	Changed, Total int
	// Bounds holds them all.
	Bounds image.Rectangle
}

// Ratio is from 0 to 1.
func (d Difference) Ratio() float64 { return float64(d.Changed) / float64(d.Total) }

// Compare counts the pixels whose colours are further apart than the tolerance, where 1 is from black to white.
func Compare(a, b *image.RGBA, tolerance float64) Difference {
	d := Difference{Total: a.Rect.Union(b.Rect).Dx() * a.Rect.Union(b.Rect).Dy()}
	eachChange(a, b, tolerance, func(x, y int) {
		d.Changed, d.Bounds = d.Changed+1, d.Bounds.Union(image.Rect(x, y, x+1, y+1))
	})
	return d
}

// Highlight returns b faded, with the pixels that Compare counts in red.
func Highlight(a, b *image.RGBA, tolerance float64) *image.RGBA {
	out := image.NewRGBA(a.Rect.Union(b.Rect))
	draw.Draw(out, b.Rect, b, image.Point{}, draw.Src)
	draw.Draw(out, out.Rect, image.NewUniform(color.NRGBA{255, 255, 255, 190}), image.Point{}, draw.Over)
	eachChange(a, b, tolerance, func(x, y int) { out.SetRGBA(x, y, color.RGBA{255, 0, 0, 255}) })
	return out
}

func eachChange(a, b *image.RGBA, tolerance float64, changed func(x, y int)) {
	both, either := a.Rect.Intersect(b.Rect), a.Rect.Union(b.Rect)
	limit := int(tolerance * tolerance * 3 * 255 * 255)
	for y := range either.Dy() {
		x := 0
		if y < both.Dy() {
			rowA, rowB := a.Pix[y*a.Stride:][:4*both.Dx()], b.Pix[y*b.Stride:][:4*both.Dx()]
			if bytes.Equal(rowA, rowB) {
				x = both.Dx()
			}
			for ; x < both.Dx(); x++ {
				red, green, blue := int(rowA[4*x])-int(rowB[4*x]), int(rowA[4*x+1])-int(rowB[4*x+1]), int(rowA[4*x+2])-int(rowB[4*x+2])
				if red*red+green*green+blue*blue > limit {
					changed(x, y)
				}
			}
		}
		for ; x < either.Dx(); x++ {
			changed(x, y)
		}
	}
}
