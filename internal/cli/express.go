package cli

import (
	"context"

	"abrowse/internal/daemon"
	"abrowse/internal/express"
)

// runForCaller is Run inside the daemon, for a client that has found no config file.
// It leaves to the client whatever needs the client's own process, and every mistake.
func runForCaller(ctx context.Context, caller *express.Caller, send daemon.Sender) (exitCode int) {
	around := surroundings{getenv: caller.Getenv, dir: caller.Dir, withoutConfig: true}
	if around.namesConfig(caller.Args) {
		return 1
	}
	line, err := parse(caller.Args, around)
	if err != nil || line.verb == nil || line.Help || line.Version || line.Debug || line.ConfirmInteractive || (line.verb.local != nil && !line.verb.onlySends) {
		return 1
	}
	process := Process{In: caller, Out: &caller.Stdout, Err: &caller.Stderr}
	return (&invocation{Process: process, commandLine: line, around: around, post: send}).runVerb(ctx)
}
