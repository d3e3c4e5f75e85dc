package cli

import (
	"context"
	"os"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/flow"
	"abrowse/internal/replay"
)

type replayInput struct {
	File    string `arg:"" help:"A flow, as journal export writes it; - for standard input."`
	BaseURL string `name:"base-url" placeholder:"URL" help:"Run against this origin instead of the one that the flow opens first."`
}

const exitInconclusive = 2

func init() {
	program(command.Spec{
		Name: "replay", Group: command.GroupWatch, Example: "replay todo.flow",
		Summary: "Run a flow without a model. Exits with 0 for pass, 1 for fail and 2 for inconclusive.",
	}, runReplay)
}

func runReplay(ctx context.Context, run *invocation, in replayInput) int {
	steps, err := run.readFlow(in.File)
	if err == nil && in.BaseURL != "" {
		in.BaseURL, err = replay.BaseURL(in.BaseURL)
	}
	if err != nil {
		// To CI, 1 must mean that the app is broken.
		run.fail(err)
		return exitInconclusive
	}
	secret := func(name string) string { return os.Getenv(flow.SecretPrefix + name) }
	report := replay.Run(ctx, steps, replay.Options{
		Secret: secret, BaseURL: in.BaseURL, Patience: min(run.Patience(), browser.DefaultSettle),
		Send: replay.Through(daemon.Send, run.request(command.Step{})),
	})
	rules := run.request(command.Step{}).Rules()
	for _, name := range steps.Secrets() {
		rules.Secrets = append(rules.Secrets, secret(name))
	}
	exitCode := run.print(boundary.Seal(report.Draft(), rules))
	if report.Verdict == replay.Inconclusive {
		return exitInconclusive
	}
	return exitCode
}

func (run *invocation) readFlow(path string) (flow.Flow, error) {
	if path == "-" {
		return replay.Read(run.In)
	}
	return replay.ReadFile(run.request(command.Step{}), path)
}
