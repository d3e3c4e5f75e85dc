package video

import (
	"fmt"
	"image"
	"time"

	"abrowse/internal/picture"
)

// A sheet collects the frames that differ enough from the last one that it took.
type sheet struct {
	threshold float64
	stills    []picture.Still
	last      *image.RGBA
	lastAt    time.Duration
	// gap is the least time between two stills. It grows whenever the sheet is full.
	gap time.Duration
}

const (
	maxStills = 48
	// jpegNoise is how far the colours of two frames of one still page can be apart.
	jpegNoise = 0.05
)

func (s *sheet) offer(frame *image.RGBA, at time.Duration) {
	if s.last == nil || (at-s.lastAt >= s.gap && picture.Compare(s.last, frame, jpegNoise).Ratio() > s.threshold) {
		s.take(frame, at)
	}
}

func (s *sheet) take(frame *image.RGBA, at time.Duration) {
	if len(s.stills) == maxStills {
		for i := range maxStills / 2 {
			s.stills[i] = s.stills[2*i]
		}
		s.stills, s.gap = s.stills[:maxStills/2], max(2*s.gap, at/maxStills)
	}
	s.last, s.lastAt = frame, at
	s.stills = append(s.stills, picture.NewStill(frame, fmt.Sprintf("%d:%05.2f", int(at.Minutes()), (at%time.Minute).Seconds())))
}

// finish adds how it ended, however small the difference.
func (s *sheet) finish(frame *image.RGBA, at time.Duration) (png []byte, stills int) {
	if picture.Compare(s.last, frame, jpegNoise).Changed > 0 {
		s.take(frame, at)
	}
	return picture.PNG(picture.Sheet(s.stills)), len(s.stills)
}
