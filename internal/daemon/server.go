package daemon

import (
	"bufio"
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
	"abrowse/internal/express"
	"abrowse/internal/places"
	"abrowse/internal/session"
	"abrowse/internal/version"
)

const (
	// linger keeps a daemon without sessions for a script's next command.
	linger        = time.Second
	requestLimit  = 10 * time.Second
	shutDownLimit = 8 * time.Second
	// atOnce makes leave disregard the sessions and the connections.
	atOnce = -1
)

type server struct {
	namespace string
	frontEnd  FrontEnd
	listener  net.Listener
	socket    os.FileInfo
	scratch   scratch
	sessions  *session.Manager
	// retired is closed once the daemon has made way for another build.
	retired chan struct{}
	// idle fires when the daemon may have nothing left to do.
	idle *time.Timer

	mu      sync.Mutex
	serving int
	leaving bool
}

// Serve is the daemon. It returns when its last session has gone, or when ctx ends.
func Serve(ctx context.Context, namespace string, frontEnd FrontEnd) error {
	// An update may replace the file later.
	express.ThisProgram()
	handed := os.NewFile(listenerFD, "socket")
	listener, err := net.FileListener(handed)
	if err != nil {
		return fmt.Errorf("the daemon is started by the other commands, not by hand: %w", err)
	}
	// A browser must not inherit the socket, or it would outlive a killed daemon.
	_ = handed.Close()
	slog.SetDefault(slog.New(slog.NewTextHandler(boundedLog{os.Stderr}, nil)))
	s := &server{namespace: namespace, frontEnd: frontEnd, listener: listener, idle: time.NewTimer(linger), retired: make(chan struct{})}
	s.socket, _ = os.Lstat(places.Socket(namespace))
	if s.scratch, err = newScratch(namespace); err != nil {
		return err
	}
	s.sessions = session.NewManager(namespace, s.scratch.dir, func() { s.idle.Reset(linger) })
	go s.accept(ctx)
	for {
		select {
		case <-s.idle.C:
			if s.leave(0) {
				return nil
			}
		case <-s.retired:
			return nil
		case <-ctx.Done():
			closing, cancel := context.WithTimeout(context.Background(), shutDownLimit)
			defer cancel()
			s.sessions.ShutDown(closing)
			s.leave(atOnce)
			return nil
		}
	}
}

// leave does so if no session is open and so many connections are being served, or at once.
// It holds the start lock, so that it never removes the next daemon's socket.
func (s *server) leave(serving int) (left bool) {
	lock := flock.New(lockPath(s.namespace))
	if lock.Lock() == nil {
		defer func() { _ = lock.Close() }()
	}
	s.mu.Lock()
	left = !s.leaving && (serving == atOnce || (s.serving == serving && s.sessions.Empty()))
	s.leaving = s.leaving || left
	s.mu.Unlock()
	if !left {
		return false
	}
	err := errors.Join(s.scratch.remove(), s.listener.Close())
	// If somebody has emptied the runtime folder, the socket is another daemon's by now.
	if now, _ := os.Lstat(places.Socket(s.namespace)); os.SameFile(now, s.socket) {
		err = errors.Join(err, os.Remove(places.Socket(s.namespace)))
	}
	if err != nil {
		slog.Warn("leaving", "error", err)
	}
	return true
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
	if _, err := conn.Write([]byte{express.SignOfLife}); err != nil {
		return
	}
	from := bufio.NewReader(conn)
	if express.Begins(from) {
		s.serveLine(ctx, conn, from)
		return
	}
	raw, err := jsontext.NewDecoder(io.LimitReader(from, express.MaxRequest), lenient).ReadValue()
	if err != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	m, understood := decode(raw)
	// Two builds from source can have the same name.
	foreign := m.Build != "" && (m.Build != version.String() || !understood)
	if foreign && s.leave(1) {
		defer close(s.retired)
		_ = json.MarshalWrite(conn, boundary.Reply{Code: codeRetired})
		return
	}
	reply := attend(ctx, conn, func(ctx context.Context) boundary.Reply {
		switch {
		case m.Status:
			return s.status()
		case foreign || !understood:
			return s.executeForeign(ctx, m, understood)
		}
		return s.execute(ctx, m.Request)
	})
	// If this fails the client has gone, and nobody is left to tell.
	_ = json.MarshalWrite(conn, reply, lenient)
}

// attend gives signs of life until the reply is made, and cancels the making if the client hangs up.
func attend(ctx context.Context, conn net.Conn, makeReply func(context.Context) boundary.Reply) boundary.Reply {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		cancel()
	}()
	made := make(chan boundary.Reply, 1)
	go func() { made <- makeReply(ctx) }()
	for {
		select {
		case <-time.After(express.Patience / 5):
			_, _ = conn.Write([]byte{express.SignOfLife})
		case reply := <-made:
			// A client that was suspended must not keep the daemon for ever.
			_ = conn.SetWriteDeadline(time.Now().Add(time.Minute))
			return reply
		}
	}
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
