package chromium

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.Screencaster = (*tab)(nil)

// A screencast shares a tab's one stream of frames among its viewers, and runs only while it has any.
type screencast struct {
	mu      sync.Mutex
	viewers map[chan browser.Picture]struct{}
	latest  *browser.Picture
	unhook  func()
	// standby is set for a tab that is captured even while it has no viewer.
	standby bool
}

const screencastQuality = 85

func (t *tab) Screencast(ctx context.Context) (<-chan browser.Picture, func(), error) {
	pictures, stopped := make(chan browser.Picture, 1), make(chan struct{})
	start := t.cast.add(t.session, pictures)
	stop := sync.OnceFunc(func() {
		close(stopped)
		t.cast.remove(t.session, pictures)
	})
	if err := t.talk(ctx, start.Wait); err != nil {
		stop()
		return nil, nil, err
	}
	go func() {
		select {
		case <-t.session.Done():
			stop()
		case <-stopped:
		}
	}()
	return pictures, stop, nil
}

func (s *screencast) add(session *cdp.Session, viewer chan browser.Picture) *cdp.Batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	var start cdp.Batch
	if len(s.viewers) == 0 {
		s.viewers, s.latest = map[chan browser.Picture]struct{}{}, nil
		s.unhook = cdp.On(session, page.ScreencastFrame, func(frame page.EventScreencastFrame) {
			cdp.Post(session, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: frame.SessionID})
			// A phone shrinks a wide page to fit.
			zoom := cmp.Or(frame.Metadata.PageScaleFactor, 1)
			s.show(browser.Picture{JPEG: frame.Data, Width: frame.Metadata.DeviceWidth / zoom, Height: frame.Metadata.DeviceHeight / zoom, At: time.Now()})
		})
		if s.standby {
			cdp.Post(session, page.StopScreencast, proto.Empty{})
		}
		cdp.Queue(&start, session, page.StartScreencast, page.StartScreencastParams{Format: "jpeg", Quality: new(int64(screencastQuality))})
	}
	if s.viewers[viewer] = struct{}{}; s.latest != nil {
		viewer <- *s.latest
	}
	return &start
}

func (s *screencast) remove(session *cdp.Session, viewer chan browser.Picture) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.viewers, viewer)
	close(viewer)
	if len(s.viewers) == 0 {
		s.unhook()
		if cdp.Post(session, page.StopScreencast, proto.Empty{}); s.standby {
			captureNothing(session)
		}
	}
}

// keepDrawing is for a tab that may be behind another. The browser gives a page whose frames
// nobody looks at one animation frame a second, even with focus emulated; a capture counts as looking.
func (s *screencast) keepDrawing(session *cdp.Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.standby && len(s.viewers) == 0 {
		captureNothing(session)
	}
	s.standby = true
}

func captureNothing(session *cdp.Session) {
	cdp.Post(session, page.StartScreencast, page.StartScreencastParams{MaxWidth: 16, MaxHeight: 16, EveryNthFrame: math.MaxInt32})
}

func (s *screencast) show(picture browser.Picture) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latest = &picture
	for viewer := range s.viewers {
		select {
		case <-viewer:
		default:
		}
		viewer <- picture
	}
}
