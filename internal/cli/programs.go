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
	program(command.Spec{
		Name: "tool", Group: groupPrograms,
		Summary: "Run one Raycast tool, with its input as JSON on standard input.", Example: "tool inspect-page < input.json",
	}, func(ctx context.Context, run *invocation, in toolInput) int {
		run.JSON = true
		input, err := run.readStdin()
		switch {
		case err != nil:
			return run.print(tool.Failure(err))
		case in.Describe:
			return run.print(tool.Describe(ctx, in.Name, input, run.Options))
		}
		return run.print(tool.Run(ctx, in.Name, input, run.Options))
	}).alwaysJSON = true

	program(command.Spec{Name: "daemon"}, func(ctx context.Context, run *invocation, _ command.None) int {
		ctx, stop := signal.NotifyContext(ctx, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		if err := daemon.Serve(ctx, run.Namespace); err != nil {
			return run.fail(err)
		}
		return 0
	}).detached = true
}
