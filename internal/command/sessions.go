package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"abrowse/internal/boundary"
	"abrowse/internal/session"
)

// Close is the input of close.
type Close struct {
	All bool `json:"all,omitzero" help:"Close every session of the namespace."`
}

type (
	sessionData struct {
		Session string `json:"session"`
	}
	sessionsData struct {
		Sessions []string       `json:"sessions"`
		Details  []session.Info `json:"details"`
	}
	closeData struct {
		Closed bool `json:"closed"`
		session.RestoreReport
	}
	closeAllData struct {
		Closed   int      `json:"closed"`
		Sessions []string `json:"sessions"`
	}
)

func init() {
	declare(Spec{Name: "session", Group: groupSessions, Effect: Reads, Scope: OnDaemon, Summary: "Show the current session's name.", Example: "session"},
		func(_ context.Context, c *Call, _ None) (Result, error) {
			return Result{Said: c.Request.Options.Session, Data: sessionData{c.Request.Options.Session}}, nil
		})
	declare(Spec{Name: "session list", Group: groupSessions, Effect: Reads, Scope: OnDaemon, Summary: "List the open sessions.", Example: "session list"},
		func(_ context.Context, c *Call, _ None) (Result, error) {
			open := c.Sessions.List()
			names := namesOf(open)
			return Result{Said: cmp.Or(boundary.Lines(names...), "No session is open."), Data: sessionsData{names, open}}, nil
		})
	declare(Spec{
		Name: "close", Aliases: []string{"quit", "exit"}, Group: groupSessions, Effect: Manages, Scope: OnDaemon,
		Summary: "Close the session.", Example: "close",
	}, closeSessions)
}

func namesOf(sessions []session.Info) (names []string) {
	for _, info := range sessions {
		names = append(names, info.Name)
	}
	return names
}

func closeSessions(ctx context.Context, c *Call, in Close) (_ Result, err error) {
	if in.All {
		names := namesOf(c.Sessions.List())
		failures := make([]error, len(names))
		var closing sync.WaitGroup
		for i, name := range names {
			closing.Go(func() { _, failures[i] = c.Sessions.Close(ctx, name) })
		}
		closing.Wait()
		err = errors.Join(errors.Join(failures...), c.Sessions.ForgetLost(ctx))
		return Result{Said: fmt.Sprintf("Sessions closed: %d.", len(names)), Data: closeAllData{len(names), names}}, err
	}
	name := c.Request.Options.Session
	restoring := c.Sessions.Restoring(name)
	wasOpen, err := c.Sessions.Close(ctx, name)
	if !wasOpen {
		return Result{Said: fmt.Sprintf("No session named %q was open.", name), Data: closeData{true, restoring()}}, err
	}
	result, report := Result{Said: fmt.Sprintf("Closed session %q.", name)}, restoring()
	result.Data, result.Warning = closeData{true, report}, report.Shortfall()
	return result, err
}
