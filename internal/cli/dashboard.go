package cli

import (
	"context"

	"abrowse/internal/command"
)

func init() {
	offer[command.DashboardStart]("dashboard start", "dashboard")
	offer[command.None]("dashboard stop")
}

// offer puts a command on the command line that no other front end has.
func offer[Input any](name string, aliases ...string) {
	spec := command.Lookup(name).Spec
	spec.Group, spec.Example, spec.Aliases = command.GroupWatch, name, aliases
	program(spec, func(ctx context.Context, run *invocation, _ Input) int { return run.print(run.send(ctx)) })
}
