package debugtest

import (
	"context"
	"image"
	"image/color"
	"os"
	"os/exec"
	"testing"
)

const stage = `<body style="margin:0;background:blue"><button style="position:absolute;left:250px;top:150px;width:100px;height:100px;opacity:0"
	onclick="document.body.style.background = 'red'">Go</button>`

// frameOf decodes a video's first or last frame.
func (d *developer) frameOf(video string, last bool) *image.RGBA {
	d.Helper()
	args := []string{"-v", "error", "-y", "-i", d.path(video), "-vf", "trim=end_frame=1", "-update", "1", d.path("frame.png")}
	if last {
		args[6] = "reverse," + args[6]
	}
	if output, err := exec.CommandContext(context.Background(), "ffmpeg", args...).CombinedOutput(); err != nil {
		d.Fatalf("ffmpeg: %v\n%s", err, output)
	}
	return d.picture("frame.png")
}

func near(a, b color.RGBA) bool {
	apart := func(x, y uint8) bool { return max(x, y)-min(x, y) > 70 }
	return !apart(a.R, b.R) && !apart(a.G, b.G) && !apart(a.B, b.B)
}

func TestAVideoShowsTheChangeAndTheCursor(t *testing.T) {
	d := newDeveloper(t)
	d.run("set", "viewport", "401", "300")
	d.refused("not_recording", "record", "stop")
	d.refused("invalid_input", "record", "start", "a.gif")
	d.refused("permission_denied", "record", "start", unwritable("a.webm"))

	d.run("record", "start", "a.webm", d.Page("/", stage), "--contact-sheet", "--fps", "10")
	d.refused("already_recording", "record", "start", "b.webm")
	d.run("click", "button")
	d.holds(d.run("record", "restart", "b.mp4", "--cursor", "false"), "a.webm", "contact sheet of 2 frames")
	first, last := d.frameOf("a.webm", false), d.frameOf("a.webm", true)
	if !near(first.RGBAAt(20, 20), blue) || !near(last.RGBAAt(20, 20), red) || !near(last.RGBAAt(303, 208), color.RGBA{}) {
		t.Errorf("it goes from %v to %v, with %v under the cursor", first.RGBAAt(20, 20), last.RGBAAt(20, 20), last.RGBAAt(303, 208))
	}
	if sheet := d.picture("a.contact-sheet.png"); !near(sheet.RGBAAt(100, 100), blue) || !near(sheet.RGBAAt(500, 100), red) {
		t.Error("the contact sheet does not go from blue to red")
	}

	d.run("click", "button")
	d.run("set", "viewport", "800", "600")
	if err := os.Mkdir(d.path("b.mp4"), 0o700); err != nil {
		t.Fatal(err)
	}
	kept := d.find(d.refused("permission_denied", "record", "stop"), `kept at (\S+)`)
	if last = d.frameOf(kept, true); last.Rect.Dx() != 400 || !near(last.RGBAAt(303, 208), red) {
		t.Errorf("the kept video is %v, with %v where no cursor should be", last.Rect, last.RGBAAt(303, 208))
	}

	d.run("record", "start", "c.mp4")
	d.run("close")
	d.frameOf("c.mp4", true)
}

func TestRecordingWithoutFFmpegSaysSo(t *testing.T) {
	d := newDeveloper(t)
	// Chromium's launcher needs the usual tools, so only ffmpeg is left out.
	tools := t.TempDir()
	for _, folder := range []string{"/usr/bin/", "/bin/"} {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if entry.Name() != "ffmpeg" {
				_ = os.Symlink(folder+entry.Name(), tools+"/"+entry.Name())
			}
		}
	}
	d.box.Env = append(d.box.Env, "PATH="+tools)
	d.holds(d.refused("ffmpeg_failed", "record", "start", "a.webm"), "brew install ffmpeg")
}

func TestThePointerTravelsAlongAPath(t *testing.T) {
	d := newDeveloper(t)
	d.run("--input-mode", "smooth", "open", d.Page("/", stage+`<script>onmousemove = (e) => log.push([e.x, e.y])</script>`))
	// The line from the corner to the button's middle.
	const offLine = "Math.max(...log.splice(0).map(([x, y]) => Math.abs(y - x * 2 / 3)))"
	d.run("click", "button")
	d.expect("[log.length > 10, document.body.style.background, "+offLine+" < 2]", "true,red,true")
	d.run("mouse", "move", "0", "0", "--steps", "5", "--duration", "50")
	d.expect("log.splice(0).length", "5")
	d.run("hover", "button", "--human")
	d.expect("[log.at(-1), "+offLine+" > 10]", "300,200,true")
	d.run("--input-mode", "instant", "mouse", "move", "0", "0")
	d.expect("log.length", "1")
	d.refused("invalid_input", "--input-mode", "drunk", "click", "button")
}
