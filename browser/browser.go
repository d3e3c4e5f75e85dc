package browser

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// The defaults of Settings.
const (
	DefaultTimeout   = 25 * time.Second
	DefaultSettle    = 5 * time.Second
	DefaultMaxOutput = 30_000
)

// None turns the wait or the cap off, as Settings.Settle or Settings.MaxOutput.
const None = -1

// Settings say how calls behave. The zero value is the safe default.
type Settings struct {
	// Timeout bounds each call.
	Timeout time.Duration
	// Settle is the longest wait for a page to come to rest after an action.
	Settle time.Duration
	// MinWait is the shortest.
	MinWait time.Duration
	// MaxOutput is the budget of a snapshot, in characters.
	MaxOutput int
	// AllowSensitive lets passwords, card numbers and one-time codes be entered.
	AllowSensitive bool
	// WebOnly refuses every address but http, https and about:blank.
	WebOnly bool
	// AllowedDomains are the only hosts that the session may reach. They are
	// fixed when the session is made: With does not change them.
	AllowedDomains Domains
	// Motion is how the pointer travels to its targets.
	Motion Motion
	// Approve is asked about an action's element just before the action
	// touches it. An error stops the action.
	Approve func(Element) error
}

// A Browser is one session: its tabs, its refs, and what its caller has seen.
// It is safe for concurrent use; calls run one at a time.
type Browser struct {
	*session
	settings Settings
	typing   TypingStyle
}

type session struct {
	turn    chan struct{}
	start   func(context.Context) (Driver, error)
	driver  Driver
	closed  bool
	tabs    tabSet
	refs    refLedger
	secrets secretList
	pointer MouseEvent
	habits  pointerHabits
	// held are the modifiers that HoldKey has left down.
	held    Modifiers
	frame   frameScope
	domains Domains
	state   stateLedger
}

// New returns a Browser that calls start when it is first used.
func New(start func(context.Context) (Driver, error), settings Settings) *Browser {
	return &Browser{session: &session{turn: make(chan struct{}, 1), start: start, refs: refLedger{next: 1}, domains: settings.AllowedDomains}, settings: settings}
}

// With returns the same session under other settings.
func (b *Browser) With(settings Settings) *Browser {
	return &Browser{session: b.session, settings: settings}
}

// Start starts the browser now, rather than at the first call that needs it.
func (b *Browser) Start(ctx context.Context) error {
	_, err := inTurn(ctx, b, func(context.Context) (struct{}, error) { return struct{}{}, nil })
	return err
}

// Close ends the session, after the call that is running. It does so even if
// ctx has ended, so that it can be deferred. Closing it again does nothing.
func (b *Browser) Close(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	return b.end(ctx, func(driver Driver) error { return driver.Close(ctx) })
}

func (b *Browser) end(ctx context.Context, release func(Driver) error) error {
	if err := b.takeTurn(ctx); err != nil {
		return err
	}
	defer b.endTurn()
	driver := b.driver
	b.driver, b.closed = nil, true
	if driver == nil {
		return nil
	}
	return release(driver)
}

func (b *Browser) takeTurn(ctx context.Context) error {
	select {
	case b.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *Browser) endTurn() {
	b.publish()
	<-b.turn
}

func (b *Browser) timeout() time.Duration { return cmp.Or(b.settings.Timeout, DefaultTimeout) }

// budget is MaxOutput as the page script takes it, with 0 for no cap.
func (b *Browser) budget() int { return max(cmp.Or(b.settings.MaxOutput, DefaultMaxOutput), 0) }

// inTurn runs one call of the session, within its timeout, on a started driver.
func inTurn[T any](ctx context.Context, b *Browser, call func(context.Context) (T, error)) (result T, err error) {
	if err := b.takeTurn(ctx); err != nil {
		return result, err
	}
	defer b.endTurn()
	if err := b.ensureStarted(ctx); err != nil {
		return result, err
	}
	exit, err := b.enter(ctx)
	defer exit()
	if err != nil {
		return result, err
	}
	ctx, cancel := context.WithTimeout(ctx, b.timeout()+b.settings.MinWait)
	defer cancel()
	result, err = call(ctx)
	if CodeOf(err) == CodeBrowserGone && b.isGuest() {
		err = Errorf(CodeBrowserGone, "The connection to the browser broke during the command, which may or may not have had its effect. Look at the page: that connects again.")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = Errorf(CodeTimeout, "The page did not answer in %v: it is busy or still loading. Try again, open another address, or close the session.", b.timeout())
	}
	return result, err
}

// startLimit is apart from the timeout, which is about pages: a short one must not keep a browser from starting.
const startLimit = 60 * time.Second

func (b *Browser) ensureStarted(ctx context.Context) error {
	if b.closed {
		return Errorf(CodeBrowserGone, "The session is closed. Open a new one.")
	}
	if b.driver != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	driver, err := b.start(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return Errorf(CodeTimeout, "The browser did not start in %v. Run `abrowse doctor`.", startLimit)
	}
	if err == nil {
		err = b.confine(ctx, driver)
	}
	if err == nil {
		b.driver = driver
	}
	return err
}

// onTab runs one call on the current tab.
func onTab[T any](ctx context.Context, b *Browser, call func(context.Context, *tab) (T, error)) (T, error) {
	return inTurn(ctx, b, func(ctx context.Context) (none T, _ error) {
		current, err := b.currentTab(ctx)
		if err != nil {
			return none, err
		}
		return call(ctx, current)
	})
}
