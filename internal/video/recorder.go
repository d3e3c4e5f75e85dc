package video

import (
	"context"
	"image"
	"slices"
	"sync"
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
	// EndedEarly is set if the tab closed, or MaxDuration passed.
	EndedEarly bool
}

// A Recorder encodes one tab's screencast while it runs.
type Recorder struct {
	encoder *encoder
	size    image.Point
	sheet   *sheet

	// page is the latest picture at the video's size; area is the part of it that shows viewport.
	page     *image.RGBA
	area     image.Rectangle
	viewport browser.Point

	stopping, stopped chan struct{}
	summary           Summary
	err               error

	mu        sync.Mutex
	pointer   *browser.Point
	pressedAt time.Time
}

const (
	// MaxDuration ends a recording that was forgotten.
	MaxDuration = time.Hour
	maxSide     = 1920
	// pressShown is how long a press stays visible.
	pressShown = 250 * time.Millisecond
	// heartbeat lets ffmpeg encode a still page as time passes, rather than all at the end.
	heartbeat = time.Second
	// lastPictureWait is for the picture of an action that has only just ended.
	lastPictureWait = 150 * time.Millisecond
	finishLimit     = time.Minute
)

// Start waits for the first picture, which sets the video's size. The recorder calls release when it needs no more.
func Start(ctx context.Context, path string, options Options, pictures <-chan browser.Picture, release func()) (_ *Recorder, err error) {
	r := &Recorder{stopping: make(chan struct{}), stopped: make(chan struct{})}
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
		defer close(r.stopped)
		r.run(pictures, time.Second/time.Duration(options.FPS))
		release()
		r.err = r.encoder.finish()
	}()
	return r, nil
}

// Point moves the cursor, which is not drawn until this is called.
func (r *Recorder) Point(event browser.MouseEvent) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pointer = &event.Point; event.Type == "down" {
		r.pressedAt = time.Now()
	}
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

func (r *Recorder) run(pictures <-chan browser.Picture, interval time.Duration) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	began := time.Now()
	var drawn cursor
	for fresh, last := true, false; ; {
		now, at := r.cursor(), time.Since(began).Truncate(time.Millisecond)
		if fresh && r.sheet != nil {
			r.sheet.offer(r.page, at)
		}
		if fresh || last || now != drawn || at-r.summary.Duration >= heartbeat {
			// finish tells why a write failed.
			if drawn, r.summary.Duration = now, at; r.encoder.write(r.frame(now), at) != nil {
				return
			}
		}
		if last {
			// ffmpeg shows a frame until the next one's time.
			r.summary.Duration += interval
			_ = r.encoder.write(r.frame(now), r.summary.Duration)
			return
		}
		select {
		case <-r.stopping:
			last = true
		case <-ticker.C:
		}
		select {
		case latest, open := <-pictures:
			fresh, r.summary.EndedEarly = open && r.show(latest) == nil, !open
		default:
			fresh = false
		}
		r.summary.EndedEarly = r.summary.EndedEarly || at > MaxDuration
		last = last || r.summary.EndedEarly
	}
}

// A cursor is the pointer as a frame shows it.
type cursor struct {
	at             image.Point
	shown, pressed bool
}

func (r *Recorder) cursor() cursor {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pointer == nil {
		return cursor{}
	}
	at := image.Pt(int(r.pointer.X/r.viewport.X*float64(r.area.Dx())), int(r.pointer.Y/r.viewport.Y*float64(r.area.Dy())))
	return cursor{at.Add(r.area.Min), true, time.Since(r.pressedAt) < pressShown}
}

func (r *Recorder) frame(c cursor) *image.RGBA {
	if !c.shown {
		return r.page
	}
	frame := *r.page
	frame.Pix = slices.Clone(frame.Pix)
	picture.Cursor(&frame, c.at, c.pressed)
	return &frame
}
