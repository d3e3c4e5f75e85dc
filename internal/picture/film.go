package picture

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// Fit returns the image at that size, on black where its shape differs, and the area that it takes.
func Fit(img *image.RGBA, size image.Point) (*image.RGBA, image.Rectangle) {
	// An odd side loses its last pixel, which keeps the text sharp.
	if excess := img.Rect.Size().Sub(size); excess.In(image.Rect(0, 0, 2, 2)) {
		out := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
		return out, out.Rect
	}
	scale := min(float64(size.X)/float64(img.Rect.Dx()), float64(size.Y)/float64(img.Rect.Dy()))
	fitted := image.Pt(int(float64(img.Rect.Dx())*scale), int(float64(img.Rect.Dy())*scale))
	out, area := image.NewRGBA(image.Rectangle{Max: size}), image.Rectangle{Max: fitted}.Add(size.Sub(fitted).Div(2))
	fill(out, out.Rect, color.Black)
	draw.ApproxBiLinear.Scale(out, area, img, img.Rect, draw.Src, nil)
	return out, area
}

// Cursor draws an arrow whose tip is at the point, on a disc if it has just pressed.
func Cursor(img *image.RGBA, at image.Point, pressed bool) {
	const reach, corners = 24, 24
	polygon := func(with color.Color, points ...[2]float32) {
		shape := vector.NewRasterizer(2*reach, 2*reach)
		shape.MoveTo(reach+points[0][0], reach+points[0][1])
		for _, point := range points[1:] {
			shape.LineTo(reach+point[0], reach+point[1])
		}
		shape.ClosePath()
		mask := image.NewAlpha(shape.Bounds())
		shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
		draw.DrawMask(img, mask.Rect.Add(at).Sub(image.Pt(reach, reach)), image.NewUniform(with), image.Point{}, mask, image.Point{}, draw.Over)
	}
	if pressed {
		disc := make([][2]float32, corners)
		for i := range disc {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
			disc[i] = [2]float32{float32(16 * cos), float32(16 * sin)}
		}
		polygon(color.NRGBA{255, 170, 0, 150}, disc...)
	}
	polygon(color.White, [][2]float32{{-1.5, -3.5}, {16, 14}, {9.5, 14}, {12.5, 21}, {7, 23.5}, {4, 16.5}, {-1.5, 21}}...)
	polygon(color.Black, [][2]float32{{0, 0}, {12.5, 12.5}, {7, 12.5}, {10.5, 20}, {8, 21.5}, {4.5, 13.5}, {0, 17.5}}...)
}

// A Still is a small copy of a frame, with a caption.
type Still struct {
	small   *image.RGBA
	caption string
}

const (
	stillSide    = 400
	sheetColumns = 4
	sheetGap     = 8
)

// NewStill shrinks a frame for a contact sheet.
func NewStill(frame *image.RGBA, caption string) Still {
	longer := max(frame.Rect.Dx(), frame.Rect.Dy(), stillSide)
	small := image.NewRGBA(image.Rectangle{Max: frame.Rect.Size().Mul(stillSide).Div(longer)})
	draw.BiLinear.Scale(small, small.Rect, frame, frame.Rect, draw.Src, nil)
	return Still{small, caption}
}

// Sheet lays out stills of one size in rows. There must be at least one.
func Sheet(stills []Still) *image.RGBA {
	background := color.RGBA{40, 40, 40, 255}
	cell := stills[0].small.Rect.Size().Add(image.Pt(sheetGap, tagHeight+sheetGap))
	columns := min(len(stills), sheetColumns)
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X+sheetGap, (len(stills)+columns-1)/columns*cell.Y+sheetGap))
	fill(sheet, sheet.Rect, background)
	for i, still := range stills {
		corner := image.Pt(sheetGap+i%columns*cell.X, sheetGap+i/columns*cell.Y)
		caption := tag(still.caption, background)
		draw.Draw(sheet, caption.Rect.Add(corner), caption, image.Point{}, draw.Src)
		draw.Draw(sheet, still.small.Rect.Add(corner).Add(image.Pt(0, tagHeight)), still.small, image.Point{}, draw.Src)
	}
	return sheet
}
