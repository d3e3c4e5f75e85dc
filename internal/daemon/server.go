package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/paths"
	"abrowse/internal/session"
)

const (
	// linger keeps a daemon without sessions for a script's next command.
	linger        = time.Second
	requestLimit  = 10 * time.Second
	shutDownLimit = 8 * time.Second
)

type server struct {
	namespace string
	listener  net.Listener
	sessions  *session.Manager
	// idle fires when the daemon may have nothing left to do.
	idle *time.Timer

	mu      sync.Mutex
	serving int
	leaving bool
}

// Serve is the daemon. It returns when its last session has gone, or when ctx ends.
func Serve(ctx context.Context, namespace string) error {
	handed := os.NewFile(listenerFD, "socket")
	listener, err := net.FileListener(handed)
	if err != nil {
		return fmt.Errorf("the daemon is started by the other commands, not by hand: %w", err)
	}
	// A browser must not inherit the socket, or it would outlive a killed daemon.
	_ = handed.Close()
	scratch, err := newScratch(namespace)
	if err != nil {
		return err
	}
	s := &server{namespace: namespace, listener: listener, idle: time.NewTimer(linger)}
	s.sessions = session.NewManager(namespace, scratch, func() { s.idle.Reset(linger) })
	go s.accept(ctx)
	for {
		select {
		case <-s.idle.C:
			if left, err := s.leave(false); left {
				return err
			}
		case <-ctx.Done():
			closing, cancel := context.WithTimeout(context.Background(), shutDownLimit)
			defer cancel()
			s.sessions.ShutDown(closing)
			_, err := s.leave(true)
			return err
		}
	}
}

// newScratch first removes what a daemon that crashed has left.
func newScratch(namespace string) (string, error) {
	sweep(namespace)
	if err := paths.Ensure(paths.Scratch(namespace)); err != nil {
		return "", err
	}
	return os.MkdirTemp(paths.Scratch(namespace), "")
}

func sweep(namespace string) {
	if err := os.RemoveAll(paths.Scratch(namespace)); err != nil {
		slog.Warn("removing temporary profiles", "error", err)
	}
}

// leave holds the start lock, so that it never removes the next daemon's socket or scratch folder.
func (s *server) leave(atOnce bool) (left bool, _ error) {
	lock := flock.New(lockPath(s.namespace))
	if lock.Lock() == nil {
		defer func() { _ = lock.Close() }()
	}
	s.mu.Lock()
	s.leaving = atOnce || (s.serving == 0 && s.sessions.Empty())
	left = s.leaving
	s.mu.Unlock()
	if !left {
		return false, nil
	}
	sweep(s.namespace)
	return true, errors.Join(os.Remove(socketPath(s.namespace)), s.listener.Close())
}

func (s *server) accept(ctx context.Context) {
	for {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			// Out of file descriptors, most likely; some will come back.
			time.Sleep(100 * time.Millisecond)
			continue
		}
		go func() {
			defer func() { _ = conn.Close() }()
			if s.count(1) {
				defer s.count(-1)
				s.serve(ctx, conn)
			}
		}()
	}
}

// count notes a connection's coming or going, and reports whether the daemon still takes requests.
func (s *server) count(change int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serving += change
	if s.serving == 0 && s.sessions.Empty() {
		s.idle.Reset(linger)
	}
	return !s.leaving
}

func (s *server) serve(ctx context.Context, conn net.Conn) {
	_ = conn.SetReadDeadline(time.Now().Add(requestLimit))
	var request command.Request
	if _, err := conn.Write([]byte{greeting}); err != nil {
		return
	}
	if json.UnmarshalDecode(jsontext.NewDecoder(io.LimitReader(conn, MaxRequest), lenient), &request) != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		cancel()
	}()
	// If this fails the client has gone, and nobody is left to tell.
	_ = json.MarshalWrite(conn, s.execute(ctx, request), lenient)
}

// execute keeps one command's bug from ending every session.
func (s *server) execute(ctx context.Context, request command.Request) (reply boundary.Reply) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a command panicked", "command", request.Command, "stack", string(debug.Stack()))
			reply = boundary.Seal(boundary.Failure(fmt.Errorf("panic: %v", cause)), request.Rules())
		}
	}()
	return command.Execute(ctx, s.sessions, request)
}
