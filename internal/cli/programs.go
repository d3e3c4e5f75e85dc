package cli

import (
	"context"
	"os/signal"
	"syscall"

	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/tool"
)

type toolInput struct {
	Name     string `arg:"" help:"open-browser, inspect-page, interact-with-page, type-with-keyboard or close-browser."`
	Describe bool   `help:"Say what would happen, for a confirmation, and do nothing."`
}

func init() {
	raycast := program(command.Spec{
		Name: "tool", Group: groupPrograms,
		Summary: "Run one Raycast tool, with its input as JSON on standard input.", Example: "tool inspect-page < input.json",
	}, func(ctx context.Context, run *invocation, in toolInput) int {
		run.JSON = true
		caller := tool.Caller{Options: run.Options, Dir: run.around.dir, Send: run.post}
		input, err := run.readStdin()
		switch {
		case err != nil:
			return run.print(tool.Failure(err))
		case in.Describe:
			return run.print(tool.Describe(ctx, in.Name, input, caller))
		}
		return run.print(tool.Run(ctx, in.Name, input, caller))
	})
	raycast.alwaysJSON, raycast.onlySends = true, true

	program(command.Spec{Name: "daemon"}, func(ctx context.Context, run *invocation, _ command.None) int {
		ctx, stop := signal.NotifyContext(ctx, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		if err := daemon.Serve(ctx, run.Namespace, runForCaller); err != nil {
			return run.fail(err)
		}
		return 0
	}).detached = true
}
