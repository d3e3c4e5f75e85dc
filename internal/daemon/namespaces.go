package daemon

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/places"
	"abrowse/internal/session"
)

const (
	defaultNamespace = "default"
	raycastNamespace = "raycast"
	listLimit        = 3 * time.Second
)

// AllSessions lists the sessions of every namespace, with a warning for each
// daemon that does not answer. It starts none.
func AllSessions(ctx context.Context) (sessions []session.Info, warnings []string) {
	// Without the folder, no daemon has ever run.
	files, _ := os.ReadDir(places.Runtime())
	lists, failures := make([][]session.Info, len(files)), make([]string, len(files))
	var asking sync.WaitGroup
	for i, file := range files {
		if namespace, isSocket := strings.CutSuffix(file.Name(), ".sock"); isSocket {
			asking.Go(func() {
				var answered bool
				if lists[i], answered = sessionsIn(ctx, namespace); !answered {
					failures[i] = fmt.Sprintf("The daemon of namespace %q does not answer. Run `abrowse doctor`.", namespace)
				}
			})
		}
	}
	asking.Wait()
	sessions = slices.Concat(lists...)
	for _, resting := range session.Resumable("") {
		if !slices.ContainsFunc(sessions, func(info session.Info) bool { return info.ID == resting.ID }) {
			sessions = append(sessions, resting)
		}
	}
	return sessions, slices.DeleteFunc(failures, func(failure string) bool { return failure == "" })
}

// sessionsIn takes a daemon that is not running, or is just leaving, for one without sessions.
func sessionsIn(ctx context.Context, namespace string) (_ []session.Info, answered bool) {
	conn, err := dial(namespace)
	if err != nil {
		return nil, true
	}
	ctx, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	request, _ := json.Marshal(command.Request{
		Step: command.NewStep("session list", command.None{}), Format: boundary.JSON,
		Options: command.Options{Session: defaultNamespace, Namespace: namespace},
	})
	reply, err := exchange(ctx, conn, request)
	if err != nil {
		return nil, ctx.Err() == nil
	}
	var listed struct {
		Details []session.Info `json:"details"`
	}
	answered = reply.Success && json.Unmarshal(reply.Data, &listed) == nil
	return listed.Details, answered
}

// namespaceFor lets Raycast continue a session that was opened at a terminal,
// unless Raycast has one of that name itself.
func namespaceFor(ctx context.Context, request command.Request) string {
	options := request.Options
	if options.Namespace != raycastNamespace || options.SessionID != "" || !session.MayBeOpen(defaultNamespace, options.Session) || !request.IsForOneSession() {
		return options.Namespace
	}
	named := func(info session.Info) bool { return info.Name == options.Session }
	if own, answered := sessionsIn(ctx, raycastNamespace); !answered || slices.ContainsFunc(append(own, session.Resumable(raycastNamespace)...), named) {
		return raycastNamespace
	}
	if others, _ := sessionsIn(ctx, defaultNamespace); slices.ContainsFunc(append(others, session.Resumable(defaultNamespace)...), named) {
		return defaultNamespace
	}
	return raycastNamespace
}
