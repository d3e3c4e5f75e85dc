package cli

import (
	"context"
	"os/signal"
	"runtime/debug"
	"syscall"

	"abrowse/internal/command"
	"abrowse/internal/mcp"
)

func init() {
	program(command.Spec{
		Name: "mcp", Group: groupPrograms,
		Summary: "Serve the browser to an MCP client, over standard input and output.", Example: "mcp --tools debug",
	}, func(ctx context.Context, run *invocation, flags mcp.Flags) int {
		ctx, stop := signal.NotifyContext(ctx, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		// Its heap is so small that Go would collect it for every large reply.
		debug.SetGCPercent(400)
		if err := mcp.Serve(ctx, run.In, run.Out, flags, run.request(command.Step{})); err != nil {
			// Standard output is the protocol's.
			run.JSON = false
			return run.fail(err)
		}
		return 0
	})
}
