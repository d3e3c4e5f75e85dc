package session

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/statefile"
	"abrowse/native"
)

// A Manager holds the sessions of one namespace.
type Manager struct {
	namespace string
	scratch   string
	pool      *chromium.Pool
	worker    *native.Worker
	// emptied is called whenever the last session has gone.
	emptied func()

	mu       sync.Mutex
	sessions map[string]*Session
	holds    int
}

// A Need says what a command needs of a session that is not open.
type Need int

// The needs.
const (
	// Existing fails.
	Existing Need = iota
	// Unlost starts a session, unless that would hide the loss of an earlier one.
	Unlost
	// Any starts a session.
	Any
	// Attached starts a session only in a browser that is already running.
	Attached
)

// A Claim asks for a session's turn.
type Claim struct {
	Name    string
	Need    Need
	Binding Binding
	// Preferences count only for a new session, and only where Binding is silent.
	Preferences Binding
	// Idle is how long the session may go unused; 0 is for ever, and nil leaves it unchanged.
	Idle *time.Duration
	// StateKey is the caller's key for saved logins.
	StateKey statefile.Key
}

const (
	defaultIdle = time.Hour
	// macOS can drop the Automation permission of a daemon that outlives an update of the app that started it.
	restAfter   = 30 * time.Minute
	maxSessions = 64
)

// NewManager returns a manager that keeps its temporary files in scratch.
func NewManager(namespace, scratch string, emptied func()) *Manager {
	return &Manager{
		namespace: namespace, scratch: scratch, emptied: emptied,
		pool:     &chromium.Pool{ScratchDir: scratch, KeepSpare: true},
		worker:   native.NewWorker(""),
		sessions: map[string]*Session{},
	}
}

// Use calls use in the session's turn. Commands of one session run in order; sessions do not wait for each other.
func (m *Manager) Use(ctx context.Context, claim Claim, use func(*Session) error) error {
	return m.inTurn(ctx, claim.Name, func(s *Session) error {
		if record := m.heldFor(s); record != nil {
			var err error
			if record.Binding, err = record.Binding.withTokensOf(s.Name, claim.Binding.over(claim.Preferences)); err != nil {
				return err
			}
			if err := m.resume(ctx, s, record); err != nil {
				// The tabs are out of reach, so from now on the session counts as lost.
				return errors.Join(err, s.leave(ctx), m.writeRecord(s.Name, nil))
			}
		}
		if s.Browser == nil {
			if err := m.start(ctx, s, claim); err != nil {
				return errors.Join(err, s.shutDown(ctx))
			}
		} else if err := s.conflict(claim); err != nil {
			return err
		}
		if claim.Idle != nil {
			m.locked(func() { s.idle = *claim.Idle })
		}
		defer m.keepHold(ctx, s)
		return m.dropIfStillborn(ctx, s, use(s))
	})
}

// heldFor returns the record from which a session that has not started can be resumed, or nil.
func (m *Manager) heldFor(s *Session) *held {
	if s.Browser != nil {
		return nil
	}
	return readHeld(m.recordPath(s.Name))
}

func (m *Manager) start(ctx context.Context, s *Session, claim Claim) error {
	switch {
	case claim.Need == Attached && !claim.Binding.over(claim.Preferences).attaches():
		return browser.ErrNotAttached()
	case claim.Need < Any && m.hasRecord(s.Name):
		return browser.Errorf(CodeSessionLost, "Session %q has ended, by idling or by a crash, and its pages are lost. Open an address to start again.", s.Name)
	case claim.Need == Existing:
		return browser.Errorf(CodeNoSession, "No session named %q is open. Open an address first.", s.Name)
	case len(m.List()) >= maxSessions:
		return browser.Errorf(browser.CodeTooLarge, "%d sessions are open, which is the most. Close one first.", maxSessions)
	}
	if err := m.startGuarded(ctx, s, claim); err != nil {
		return err
	}
	m.locked(func() {
		// A person may be using a window, so by default it stays.
		if s.open = true; !s.Binding.headed() && !s.rests {
			s.idle = defaultIdle
		}
	})
	return m.writeRecord(s.Name, nil)
}

// inTurn makes a session that is not there, and drops one that is closed or was never started.
func (m *Manager) inTurn(ctx context.Context, name string, use func(*Session) error) error {
	s := m.join(name)
	defer m.leave(s)
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.closed {
		<-s.turn
		return m.inTurn(ctx, name, use)
	}
	defer func() {
		if s.closed = s.closed || s.Browser == nil; s.closed {
			m.locked(func() { delete(m.sessions, name) })
		}
		<-s.turn
	}()
	return use(s)
}

func (m *Manager) locked(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

func (m *Manager) join(name string) *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.sessions[name]
	if s == nil {
		s = &Session{Name: name, id: rand.Text(), turn: make(chan struct{}, 1)}
		s.life, s.interrupt = context.WithCancelCause(context.Background())
		m.sessions[name] = s
	}
	s.users++
	if s.expiry != nil {
		s.expiry.Stop()
	}
	return s
}

func (m *Manager) leave(s *Session) {
	m.mu.Lock()
	s.users--
	s.lastUsed = time.Now()
	if s.users == 0 && m.sessions[s.Name] == s {
		if !s.open {
			delete(m.sessions, s.Name)
		} else if limit := s.idleLimit(); limit > 0 {
			s.expiry = time.AfterFunc(limit, func() { m.expire(s) })
		}
	}
	empty := len(m.sessions) == 0
	m.mu.Unlock()
	if empty {
		m.emptied()
	}
}

// idleLimit is when an unused session is closed or, if it has no limit and can be resumed, left until its next command.
func (s *Session) idleLimit() time.Duration {
	if s.idle == 0 && s.rests {
		return restAfter
	}
	return s.idle
}

// expire leaves the record, so that the next command learns of it.
func (m *Manager) expire(idle *Session) {
	err := m.inTurn(context.Background(), idle.Name, func(s *Session) error {
		var unused bool
		m.locked(func() { unused = s == idle && s.users == 1 && time.Since(s.lastUsed) >= s.idleLimit() })
		switch {
		case !unused, m.isWatched(s):
			return nil
		case s.idle == 0:
			return s.leave(context.Background())
		}
		return errors.Join(s.shutDown(context.Background()), m.writeRecord(s.Name, nil))
	})
	if err != nil {
		slog.Warn("closing an idle session", "error", err)
	}
}

// Close ends a session, and reports whether it was open.
func (m *Manager) Close(ctx context.Context, name string) (wasOpen bool, err error) {
	// A session that has been interrupted must end, even if the caller has gone.
	ctx = context.WithoutCancel(ctx)
	defer m.interruptSoon(name)()
	err = m.inTurn(ctx, name, func(s *Session) error {
		if record := m.heldFor(s); record != nil {
			// A browser that cannot be reached has no tabs to close.
			_ = m.resume(ctx, s, record)
		}
		wasOpen = s.Browser != nil
		return errors.Join(s.shutDown(ctx), m.removeRecord(name), m.removeRecord(guardsName(name)))
	})
	return wasOpen, err
}

// ShutDown ends every session as a daemon that must exit does: the records stay.
func (m *Manager) ShutDown(ctx context.Context) {
	var all sync.WaitGroup
	for _, info := range m.List() {
		all.Go(func() {
			defer m.interruptSoon(info.Name)()
			if err := m.inTurn(ctx, info.Name, func(s *Session) error { return s.leave(ctx) }); err != nil {
				slog.Warn("closing a session", "error", err)
			}
		})
	}
	all.Wait()
}

// List returns the open sessions by name.
func (m *Manager) List() []Info {
	list := Resumable(m.namespace)
	m.mu.Lock()
	defer m.mu.Unlock()
	list = slices.DeleteFunc(list, func(info Info) bool { return m.sessions[info.Name] != nil && m.sessions[info.Name].open })
	for _, s := range m.sessions {
		if !s.open {
			continue
		}
		info := m.info(s)
		if s.users == 0 {
			info.IdleMs = time.Since(s.lastUsed).Milliseconds()
		}
		list = append(list, info)
	}
	slices.SortFunc(list, func(a, b Info) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// Empty reports whether no session is open or starting.
func (m *Manager) Empty() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.sessions) == 0 && m.holds == 0
}
