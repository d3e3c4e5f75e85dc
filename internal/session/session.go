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

	"github.com/go-json-experiment/json/jsontext"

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
	turn   chan struct{}
	closed bool
	// life ends when the session is being closed under a command.
	life      context.Context
	interrupt context.CancelCauseFunc
	warnings  string
	cleanups  []func() error
	states    sync.Map
	// hold is set while the engine of a resumed session starts: see [browser.Keeper].
	hold jsontext.Value
	// recorded is what the session's record holds.
	recorded []byte

	// The manager's lock guards these.
	users    int
	open     bool
	lastUsed time.Time
	expiry   *time.Timer
	idle     time.Duration
	// rests is set if the daemon should not stay for the session's sake alone.
	rests    bool
	restorer *restorer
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

func (s *Session) shutDown(ctx context.Context) error { return s.end(ctx, (*browser.Browser).Close) }

// leave ends the session in this daemon, and spares the tabs that another can take over.
func (s *Session) leave(ctx context.Context) error { return s.end(ctx, (*browser.Browser).Leave) }

func (s *Session) end(ctx context.Context, release func(*browser.Browser, context.Context) error) (err error) {
	s.closed = true
	if s.restorer != nil {
		err = s.restorer.finish(context.WithoutCancel(ctx))
	}
	if s.Browser != nil {
		err = errors.Join(err, release(s.Browser, context.WithoutCancel(ctx)))
	}
	for _, cleanup := range slices.Backward(s.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
}
