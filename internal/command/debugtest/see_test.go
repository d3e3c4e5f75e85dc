package debugtest

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

var (
	blue    = color.RGBA{0, 0, 255, 255}
	red     = color.RGBA{255, 0, 0, 255}
	crimson = color.RGBA{220, 20, 60, 255}
)

func TestScreenshotsOfThePageAndOfElements(t *testing.T) {
	d := newDeveloper(t)
	d.Page("/frame", `<body style="margin:0"><div style="height:400px"></div><button style="width:30px;height:20px;border:0;background:blue"></button>`)
	frame := d.find(d.show(`<body style="margin:0;height:2000px">
		<div style="height:100px;overflow:auto"><div style="height:500px"></div><div id=deep style="width:40px;height:30px;background:blue"></div></div>
		<iframe src="`+d.Other+`/frame"></iframe>
		<div id=low style="position:absolute;top:1500px;width:50px;height:60px;background:blue"></div><p id=none hidden>`), `button \[ref=(e\d+)`)

	for target, size := range map[string]image.Point{"#deep": {40, 30}, "#low": {50, 60}, frame: {30, 20}} {
		d.run("screenshot", target, "part.png")
		if img := d.picture("part.png"); img.Rect.Size() != size || img.RGBAAt(size.X/2, size.Y/2) != blue {
			t.Errorf("%s: %v of %v", target, img.Rect, img.RGBAAt(size.X/2, size.Y/2))
		}
	}
	d.run("screenshot", "--full", "full.png")
	if img := d.picture("full.png"); img.Rect.Dy() != 2000 || img.RGBAAt(10, 1510) != blue {
		t.Errorf("the full page is %v", img.Rect)
	}
	path := d.box.OK("screenshot", "--screenshot-format", "JPEG", "--screenshot-dir", "shots")["path"].(string)
	if !strings.HasPrefix(path, d.path("shots")) || !strings.HasPrefix(d.file(path), "\xff\xd8") {
		t.Errorf("%s is no JPEG in the folder", path)
	}
	d.refused("hidden", "--timeout", "1000", "screenshot", "#none")
	d.picture(d.find(d.refused("permission_denied", "screenshot", unwritable("a.png")), `kept at (\S+)`))
}

func TestAnnotationsFrameWhatCanBeSeen(t *testing.T) {
	d := newDeveloper(t)
	d.Page("/frame", `<body style="margin:0"><button style="position:absolute;left:10px;top:30px">Framed</button>`)
	d.show(`<style>button, div, iframe {position:absolute;left:100px;width:80px;height:40px;border:0}</style>
		<button style="top:100px" onclick="log.push('save')">Save</button>
		<button style="top:200px">Covered</button><div style="top:200px;background:white"></div>
		<iframe style="top:300px;height:100px" src="` + d.Other + `/frame"></iframe><button style="top:1500px">Far</button>
		<script>onload = () => new MutationObserver(() => log.push('mutated')).observe(document, {subtree: true, childList: true})</script>`)
	d.run("set", "viewport", "640", "480", "2")
	legend := d.run("screenshot", "--annotate", "marked.png")
	d.lacks(legend, "Covered", "Far")
	d.holds(legend, `button "Framed"`)
	if img := d.picture("marked.png"); img.RGBAAt(200, 240) != crimson || img.RGBAAt(220, 700) != crimson {
		t.Error("the frames are not at the buttons' edges")
	}
	d.run("click", d.find(legend, `(@e\d+) button "Save"`))
	d.expect("log", "save")

	d.run("scroll", "down", "50")
	d.holds(d.run("screenshot", "--annotate", "--full", "marked.png"), "Far")
	if d.picture("marked.png").RGBAAt(200, 3040) != crimson {
		t.Error("the frame is not at the far button's edge")
	}
}

func TestPicturesAreComparedWithEarlierOnes(t *testing.T) {
	d := newDeveloper(t)
	d.show(`<input type=checkbox aria-label=Agree><div id=spot style="position:absolute;left:100px;top:100px;width:0;height:60px;background:blue"></div>`)
	widen := func(pixels string) { d.run("eval", "spot.style.width = '"+pixels+"px'") }
	d.run("screenshot", "before.png")
	d.holds(d.run("diff", "screenshot", "--baseline", "before.png"), "match")
	d.holds(d.run("screenshot", "--if-changed"), "Unchanged")
	d.holds(d.run("checkpoint", "--if-changed"), "saved to", `checkbox "Agree"`)

	widen("100")
	d.holds(d.run("diff", "screenshot", "-b", "before.png", "-o", "diff.png"), "6000 pixels", "100×60 at 100,100")
	if img := d.picture("diff.png"); img.RGBAAt(150, 130) != red || img.RGBAAt(300, 130) == red {
		t.Error("the difference is not what is red")
	}
	d.holds(d.run("screenshot", "--if-changed"), "saved to")
	d.holds(d.run("checkpoint", "--if-changed"), "Unchanged: 0.651%")
	widen("200")
	d.holds(d.run("checkpoint", "--if-changed"), "saved to")
	d.run("check", "input")
	d.holds(d.run("checkpoint", "--threshold", "0.5"), "checked")

	d.run("set", "viewport", "800", "600")
	d.holds(d.run("diff", "screenshot", "-b", "before.png"), "was 1280×720 and is 800×600")
	d.refused("invalid_input", "diff", "screenshot", "-b", "missing.png")
	d.refused("invalid_input", "diff", "screenshot", "-b", "chromium")
	d.refused("invalid_input", "checkpoint", "--threshold", "5")
	d.holds(d.run("diff", "url", d.Page("/old", ""), d.Page("/new", `<body style="background:blue">`), "--screenshot"), "(100%) differ")
}
