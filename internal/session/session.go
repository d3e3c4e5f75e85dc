// Package session keeps the named sessions of one daemon: what each is bound
// to, whose turn it is, and when it expires. It chooses the engine, and writes
// only the sessions' records and the daemon's scratch folder.
package session

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/fakehome"
)

// The codes of failures that are about a session.
const (
	CodeNoSession       browser.Code = "no_session"
	CodeSessionLost     browser.Code = "session_lost"
	CodeSessionConflict browser.Code = "session_conflict"
)

// A Session is a name with its browser. Only the holder of its turn may use it.
type Session struct {
	Name    string
	Binding Binding
	Browser *browser.Browser

	id string
	// Those who wait for a channel are served in order, which a mutex does not promise.
	turn     chan struct{}
	closed   bool
	cleanups []func() error
	states   sync.Map

	// The manager's lock guards these.
	users    int
	open     bool
	lastUsed time.Time
	expiry   *time.Timer
	idle     time.Duration
	// copied is the profile on whose copy the session runs, if any.
	copied *fakehome.Profile
}

// State returns the session's own value of type T, in which a feature keeps what it remembers.
func State[T any](s *Session) *T {
	state, _ := s.states.LoadOrStore(reflect.TypeFor[T](), new(T))
	return state.(*T)
}

// AfterClose has cleanup run once the session's browser has gone.
func (s *Session) AfterClose(cleanup func() error) { s.cleanups = append(s.cleanups, cleanup) }

func (s *Session) shutDown(ctx context.Context) (err error) {
	s.closed = true
	if s.Browser != nil {
		err = s.Browser.Close(context.WithoutCancel(ctx))
	}
	for _, cleanup := range slices.Backward(s.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
}
