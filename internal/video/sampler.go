package video

import (
	"sync"
	"time"

	"abrowse/browser"
)

// A sample is a moment at which the video changes. Taking one is cheap, so a slow encoder delays them without losing any.
type sample struct {
	at time.Duration
	// picture is nil if it is the same as before.
	picture *browser.Picture
	cursor  cursor
}

type cursor struct {
	browser.Point
	shown, pressed bool
}

// A sampler looks at the screencast and the pointer once for each frame of the video.
type sampler struct {
	samples  chan sample
	stopping chan struct{}
	// endedEarly may be read once samples is closed.
	endedEarly bool

	mu        sync.Mutex
	pointer   *browser.Point
	pressedAt time.Time
}

const (
	// maxDuration ends a recording that was forgotten.
	maxDuration = time.Hour
	// maxBacklog is how many samples the encoder may fall behind before frames are skipped.
	maxBacklog = 300
	// pressShown is how long a press stays visible.
	pressShown = 250 * time.Millisecond
	// heartbeat lets ffmpeg encode a still page as time passes, rather than all at the end.
	heartbeat = time.Second
)

// Point moves the cursor, which is not drawn until this is called.
func (s *sampler) Point(event browser.MouseEvent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pointer = &event.Point; event.Type == "down" {
		s.pressedAt = time.Now()
	}
}

func (s *sampler) cursor() cursor {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pointer == nil {
		return cursor{}
	}
	return cursor{*s.pointer, true, time.Since(s.pressedAt) < pressShown}
}

func (s *sampler) run(pictures <-chan browser.Picture, interval time.Duration) {
	defer close(s.samples)
	ticker, began := time.NewTicker(interval), time.Now()
	defer ticker.Stop()
	var sent sample
	s.samples <- sent
	for last := false; !last; {
		select {
		case <-s.stopping:
			last = true
		case <-ticker.C:
		}
		// Two frames cannot have one time, and a change in the first interval would replace the first frame.
		now := sample{at: max(time.Since(began), sent.at+interval/2+time.Millisecond), cursor: s.cursor()}
		s.endedEarly = now.at > maxDuration
		select {
		case latest, open := <-pictures:
			if s.endedEarly = s.endedEarly || !open; open {
				now.picture = &latest
			}
		default:
		}
		if last = last || s.endedEarly; last || now.picture != nil || now.cursor != sent.cursor || now.at-sent.at >= heartbeat {
			sent = now
			s.samples <- now
		}
	}
	// ffmpeg shows a frame until the next one's time.
	s.samples <- sample{at: sent.at + interval, cursor: sent.cursor}
}
