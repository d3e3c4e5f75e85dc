package picture

import (
	"image"
	"image/color"
	"testing"

	"pgregory.net/rapid"
)

func TestCompareFindsExactlyThePaintedArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(0, 20)
		a, b := image.NewRGBA(image.Rect(0, 0, 20, 20)), image.NewRGBA(image.Rect(0, 0, 20, 20))
		area := image.Rect(side.Draw(t, "x0"), side.Draw(t, "y0"), side.Draw(t, "x1"), side.Draw(t, "y1"))
		fill(b, area, color.Gray{128})
		if found := Compare(a, b, 0.4); found.Changed != area.Dx()*area.Dy() || !found.Bounds.Eq(area) {
			t.Fatalf("%+v for %v", found, area)
		}
		if found := Compare(a, b, 0.6); found.Changed != 0 {
			t.Fatalf("%+v within the tolerance", found)
		}
	})
}

func TestPixelsThatOnlyOneImageHasDiffer(t *testing.T) {
	if found := Compare(image.NewRGBA(image.Rect(0, 0, 4, 4)), image.NewRGBA(image.Rect(0, 0, 4, 6)), 0); found.Changed != 8 || found.Total != 24 {
		t.Errorf("%+v", found)
	}
}

func TestDrawingAtTheEdgeStaysInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		img, place := image.NewRGBA(image.Rect(0, 0, 30, 30)), rapid.IntRange(-60, 60)
		at := image.Pt(place.Draw(t, "x"), place.Draw(t, "y"))
		Cursor(img, at, true)
		if at.In(img.Rect) && img.RGBAAt(at.X, at.Y).A == 0 {
			t.Fatal("there is no cursor")
		}
		Annotate(img, []Label{{"123456", image.Rectangle{at, at.Add(image.Pt(1, 1))}}}, 3)
	})
}
