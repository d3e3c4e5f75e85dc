// Package person is what a person who watches a session can do to it: take it
// over from the agent, and leave notes. It touches nothing but its own memory.
package person

import (
	"context"
	"errors"
	"sync"

	"abrowse/browser"
)

// codeTakenOver is the failure of a command while a person has the session.
const codeTakenOver browser.Code = "taken_over"

// ErrTakenOver is what the agent is told.
var ErrTakenOver = browser.Errorf(codeTakenOver, "A person has taken over this session in the live view, so nothing was done. "+
	"A wait lasts until they hand it back: wait, then take a snapshot.")

// errHeld is what a second person is told.
var errHeld = errors.New("another window has taken over this session")

// Control says who has a session. The zero value leaves it to the agent. It is safe for concurrent use.
type Control struct {
	mu sync.Mutex
	// handedBack is nil unless a person has the session.
	handedBack chan struct{}
	// finished is nil unless a command runs, and interrupt unless that is a wait.
	finished  chan struct{}
	interrupt context.CancelCauseFunc
	untold    bool
}

// TakeOver holds the agent's commands from now on, and returns once the one that is running has ended.
func (c *Control) TakeOver(ctx context.Context) (handBack func(), _ error) {
	c.mu.Lock()
	if c.handedBack != nil {
		c.mu.Unlock()
		return nil, errHeld
	}
	c.handedBack = make(chan struct{})
	if c.interrupt != nil {
		c.interrupt(ErrTakenOver)
	}
	finished := c.finished
	c.mu.Unlock()
	handBack = sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		close(c.handedBack)
		c.handedBack, c.untold = nil, true
	})
	if err := await(ctx, finished); err != nil {
		handBack()
		return nil, err
	}
	return handBack, nil
}

// await takes a nil channel for one that is closed.
func await(ctx context.Context, closed chan struct{}) error {
	if closed == nil {
		return nil
	}
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Held reports whether a person has the session.
func (c *Control) Held() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.handedBack != nil
}

// AwaitHandBack returns at once unless a person has the session.
func (c *Control) AwaitHandBack(ctx context.Context) error {
	c.mu.Lock()
	handedBack := c.handedBack
	c.mu.Unlock()
	if await(ctx, handedBack) != nil {
		return ErrTakenOver
	}
	return nil
}

// Run runs a command, or fails with ErrTakenOver. One that is interruptible also fails so if a person takes over meanwhile.
// A command may run others.
func (c *Control) Run(ctx context.Context, interruptible bool, run func(context.Context) error) error {
	c.mu.Lock()
	if c.handedBack != nil {
		c.mu.Unlock()
		return ErrTakenOver
	}
	outermost := c.finished == nil
	if outermost {
		c.finished = make(chan struct{})
	}
	if interruptible {
		ctx, c.interrupt = context.WithCancelCause(ctx)
		defer c.interrupt(nil)
	}
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.interrupt = nil; outermost {
			close(c.finished)
			c.finished = nil
		}
	}()
	err := run(ctx)
	if err != nil && errors.Is(context.Cause(ctx), ErrTakenOver) {
		return ErrTakenOver
	}
	return err
}

// TakeNews reports, once, that a person has had the session.
func (c *Control) TakeNews() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	news := c.untold
	c.untold = false
	return news
}
