package daemon

import (
	"bufio"
	"context"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/express"
	"abrowse/internal/statefile"
)

// A Sender runs a request, as [Send] does.
type Sender = func(context.Context, command.Request) boundary.Reply

// A FrontEnd runs a client's command line in the daemon. It may have no effect but through send, which
// it calls once at most. If it sends nothing, what it printed is dropped and the client runs the line itself.
type FrontEnd func(ctx context.Context, caller *express.Caller, send Sender) (exitCode int)

func (s *server) serveLine(ctx context.Context, conn net.Conn, from *bufio.Reader) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a command line panicked", "stack", string(debug.Stack()))
		}
	}()
	caller, err := express.Receive(from, conn)
	if err != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	var accepted bool
	exitCode := s.frontEnd(ctx, caller, func(ctx context.Context, request command.Request) boundary.Reply {
		if accepted = request.Check() == nil && namespaceFor(ctx, request) == s.namespace && caller.Accept() == nil; !accepted {
			return boundary.Reply{}
		}
		request.StateKey = statefile.KeyFrom(caller.Getenv)
		return attend(ctx, conn, func(ctx context.Context) boundary.Reply { return s.execute(ctx, request) })
	})
	if accepted {
		_ = caller.Finish(exitCode)
	}
}
