package chromium

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	"abrowse/browser"
)

// A Pool lets sessions with the same launch options share one process, each in
// a browser context of its own. A process ends with its last session.
type Pool struct {
	// ScratchDir holds temporary profiles; "" is the system's folder for them.
	ScratchDir string
	// KeepSpare keeps a blank session ready, which makes the next one quick.
	KeepSpare bool

	links links

	mu     sync.Mutex
	shared map[string]*shared
}

// A shared is a process with the count of its users.
type shared struct {
	key     string
	users   int
	started chan struct{}
	process *process
	err     error
	spare   *spare
}

// A spare is a session that is being made before anybody asks.
type spare struct {
	options Options
	begin   *time.Timer
	ready   chan *driver
}

const (
	// spareDelay leaves the processor to the page that has just been asked for.
	spareDelay = 400 * time.Millisecond
	startLimit = time.Minute
)

// Launch returns a session that starts at its first call.
func (p *Pool) Launch(options Options, settings browser.Settings) *browser.Browser {
	options.allowed = settings.AllowedDomains
	return browser.New(func(ctx context.Context) (browser.Driver, error) { return p.start(ctx, options) }, settings)
}

func (p *Pool) start(ctx context.Context, options Options) (*driver, error) {
	if err := cmp.Or(options.checkLaunch(), options.checkConfinable()); err != nil {
		return nil, err
	}
	s := p.join(options)
	var d *driver
	var err error
	select {
	case <-ctx.Done():
		err = ctx.Err()
	case <-s.started:
		err = s.err
	}
	if err == nil {
		if d = p.takeSpare(ctx, s, options); d == nil {
			d, err = s.process.newSession(ctx, options)
		}
	}
	if err != nil {
		return nil, errors.Join(err, p.leave(s))
	}
	d.afterClose = func() error { return p.leave(s) }
	d.unresponsive = s.process.killIfFrozen
	p.planSpare(s, options)
	return d, nil
}

func (p *Pool) join(options Options) *shared {
	key := options.processKey()
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.shared[key]
	if s == nil || options.ownsProcess() || s.hasFailed() {
		s = &shared{key: key, started: make(chan struct{})}
		if p.shared == nil {
			p.shared = map[string]*shared{}
		}
		p.shared[key] = s
		// Others may come to wait for it, so it does not stop with the first caller.
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), startLimit)
			defer cancel()
			s.process, s.err = startProcess(ctx, options, p.ScratchDir)
			close(s.started)
		}()
	}
	s.users++
	return s
}

func (s *shared) hasFailed() bool {
	select {
	case <-s.started:
		return s.err != nil || !s.process.alive()
	default:
		return false
	}
}

func (p *Pool) leave(s *shared) error {
	p.mu.Lock()
	s.users--
	last := s.users == 0
	if last && p.shared[s.key] == s {
		delete(p.shared, s.key)
	}
	if last && s.spare != nil {
		s.spare.begin.Stop()
	}
	p.mu.Unlock()
	if !last {
		return nil
	}
	if <-s.started; s.err != nil {
		return nil
	}
	return s.process.stop()
}

func (p *Pool) planSpare(s *shared, options Options) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A headed spare would be a window that nobody asked for.
	if !p.KeepSpare || s.spare != nil || options.Headed || options.ownsProcess() {
		return
	}
	next := &spare{options: options, ready: make(chan *driver, 1)}
	next.begin = time.AfterFunc(spareDelay, func() {
		ctx, cancel := context.WithTimeout(context.Background(), startLimit)
		defer cancel()
		// Without a spare, the next session makes its own and reports what fails.
		d, _ := s.process.newSession(ctx, options)
		next.ready <- d
	})
	s.spare = next
}

func (p *Pool) takeSpare(ctx context.Context, s *shared, options Options) *driver {
	p.mu.Lock()
	taken := s.spare
	if taken == nil || !reflect.DeepEqual(taken.options, options) {
		p.mu.Unlock()
		return nil
	}
	s.spare = nil
	p.mu.Unlock()
	if taken.begin.Stop() {
		return nil
	}
	select {
	case d := <-taken.ready:
		if d != nil && slices.ContainsFunc(d.openTabs(), (*tab).hasCrashed) {
			// A new session must not begin with a page that it never had.
			_ = d.Close(ctx)
			return nil
		}
		return d
	case <-ctx.Done():
		return nil
	}
}
