package dashboard

import (
	"context"
	"time"

	"abrowse/browser"
)

// picturePause caps the pictures at about 30 a second. The screencast keeps the latest meanwhile.
const picturePause = 30 * time.Millisecond

// A cast sends one tab's pictures to a page, for as long as that is in sight.
type cast struct {
	tab  string
	stop func()
	// problem says why the last start failed.
	problem string
}

func (c *cast) follow(ctx context.Context, to *wire, view *browser.View, hidden bool) {
	if view != nil && !hidden && view.ID() == c.tab {
		return
	}
	if c.end(); view == nil || hidden {
		return
	}
	pictures, stop, err := view.Screencast(ctx)
	if err != nil {
		c.problem = browser.AsError(err).Message
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for picture := range pictures {
			to.sendPicture(picture)
			time.Sleep(picturePause)
		}
	}()
	// A late picture of this tab must not be taken for the next one's.
	c.tab, c.stop = view.ID(), func() { stop(); <-done }
}

func (c *cast) end() {
	if c.stop != nil {
		c.stop()
	}
	*c = cast{}
}
