package session

import (
	"context"
	"time"

	"abrowse/browser"
)

const (
	// closeGrace is how long close lets a running command finish.
	closeGrace = 2 * time.Second
	// presenceLimit is how long a page may take to say whether a person is using it.
	presenceLimit = 3 * time.Second
)

// codeSessionClosed is the failure of a command whose session was closed under it.
const codeSessionClosed browser.Code = "session_closed"

// isWatched reports whether a person has used the session's window within its idle limit.
func (m *Manager) isWatched(s *Session) bool {
	var headed bool
	m.locked(func() { headed = m.info(s).Headed })
	return headed && s.idle > 0 && s.Browser.With(browser.Settings{Timeout: presenceLimit}).UsedWithin(context.Background(), s.idle)
}

// Interruptible returns a context for a command in the session's turn, which ends if the session is being closed.
func (s *Session) Interruptible(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(s.life, func() { cancel(context.Cause(s.life)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// Interrupted returns the failure of a command that close has cut short, or nil.
func (s *Session) Interrupted() error { return context.Cause(s.life) }

// interruptSoon keeps a close from waiting behind a long command. Until stop is called it ends, after the grace, what runs in the session.
func (m *Manager) interruptSoon(name string) (stop func() bool) {
	var s *Session
	m.locked(func() { s = m.sessions[name] })
	return time.AfterFunc(closeGrace, func() {
		if s != nil {
			s.interrupt(browser.Errorf(codeSessionClosed, "Session %q was closed during the command, which may or may not have had its effect. Open an address to start again.", name))
		}
	}).Stop
}

// Hold keeps the daemon running, even without a session, until release is called.
func (m *Manager) Hold() (release func()) {
	m.locked(func() { m.holds++ })
	return func() {
		m.locked(func() { m.holds-- })
		m.emptied()
	}
}
