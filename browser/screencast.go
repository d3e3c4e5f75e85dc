package browser

import (
	"context"
	"time"
)

// A Screencaster is a Tab that sends a picture of its viewport whenever that changes.
type Screencaster interface {
	// Screencast begins with the picture as it is now. A reader that falls behind
	// gets only the latest. The channel is closed by stop, or when the tab closes.
	Screencast(ctx context.Context) (pictures <-chan Picture, stop func(), err error)
}

// A Picture is one frame of a screencast.
type Picture struct {
	JPEG []byte
	// Width and Height are the viewport's, in CSS pixels.
	Width, Height float64
	At            time.Time
}
