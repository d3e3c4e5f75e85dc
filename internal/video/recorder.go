package video

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"abrowse/browser"
	"abrowse/internal/picture"
)

// Options say how to record.
type Options struct {
	FPS int
	// SheetThreshold asks for a contact sheet: the share of pixels by which a frame must differ from the one before it there.
	SheetThreshold *float64
}

// A Summary is what a recording came to.
type Summary struct {
	Duration time.Duration
	// Pictures counts those that the browser sent, and Stills those on the sheet.
	Pictures, Stills int
	// Sheet is a PNG.
	Sheet []byte
	// EndedEarly is set if the tab closed, or an hour passed.
	EndedEarly bool
}

// A Recorder encodes one tab's screencast while it runs.
type Recorder struct {
	sampler
	encoder *encoder
	size    image.Point
	sheet   *sheet

	// page is the latest picture at the video's size; area is the part of it that shows viewport.
	page     *image.RGBA
	area     image.Rectangle
	viewport browser.Point

	stopped chan struct{}
	summary Summary
	err     error
}

const (
	maxSide = 1920
	// lastPictureWait is for the picture of an action that has only just ended.
	lastPictureWait = 150 * time.Millisecond
	finishLimit     = 2 * time.Minute
)

// Start waits for the first picture, which sets the video's size. The recorder calls release when it needs no more.
func Start(ctx context.Context, path string, options Options, pictures <-chan browser.Picture, release func()) (_ *Recorder, err error) {
	r := &Recorder{sampler: sampler{samples: make(chan sample, maxBacklog), stopping: make(chan struct{})}, stopped: make(chan struct{})}
	if options.SheetThreshold != nil {
		r.sheet = &sheet{threshold: *options.SheetThreshold}
	}
	select {
	case first := <-pictures:
		err = r.show(first)
	case <-ctx.Done():
		err = browser.Errorf(browser.CodeTimeout, "The tab sent no picture. Bring its window to the front, and start again.")
	}
	if err == nil {
		r.encoder, err = startEncoder(path, r.size, options.FPS)
	}
	if err != nil {
		release()
		return nil, err
	}
	go func() {
		defer release()
		r.run(pictures, time.Second/time.Duration(options.FPS))
	}()
	go func() {
		defer close(r.stopped)
		r.err = r.encode()
	}()
	return r, nil
}

// Stop returns once the file is whole. Call it once.
func (r *Recorder) Stop() (Summary, error) {
	defer time.AfterFunc(lastPictureWait, func() { close(r.stopping) }).Stop()
	defer time.AfterFunc(finishLimit, func() { _ = r.encoder.command.Process.Kill() }).Stop()
	<-r.stopped
	if r.sheet != nil {
		r.summary.Sheet, r.summary.Stills = r.sheet.finish(r.page, r.summary.Duration)
	}
	return r.summary, r.err
}

func (r *Recorder) show(latest browser.Picture) error {
	img, err := picture.Decode(latest.JPEG)
	if err != nil {
		return err
	}
	if r.page == nil {
		// The encoders take even sizes only.
		r.size = img.Rect.Size().Mul(maxSide).Div(max(img.Rect.Dx(), img.Rect.Dy(), maxSide)).Div(2).Mul(2)
	}
	r.page, r.area = picture.Fit(img, r.size)
	r.viewport = browser.Point{X: latest.Width, Y: latest.Height}
	r.summary.Pictures++
	return nil
}

func (r *Recorder) encode() error {
	var broken error
	for each := range r.samples {
		// The sampler must not be left waiting, and finish tells why a write failed.
		if broken != nil {
			continue
		}
		isNew := each.at == 0 || (each.picture != nil && r.show(*each.picture) == nil)
		if isNew && r.sheet != nil {
			r.sheet.offer(r.page, each.at)
		}
		r.summary.Duration, broken = each.at, r.encoder.write(r.frame(each.cursor), each.at)
	}
	r.summary.EndedEarly = r.endedEarly
	return cmp.Or(r.encoder.finish(), broken)
}

func (r *Recorder) frame(c cursor) *image.RGBA {
	if !c.shown {
		return r.page
	}
	frame := *r.page
	frame.Pix = slices.Clone(frame.Pix)
	at := image.Pt(int(c.X/r.viewport.X*float64(r.area.Dx())), int(c.Y/r.viewport.Y*float64(r.area.Dy())))
	picture.Cursor(&frame, at.Add(r.area.Min), c.pressed)
	return &frame
}
