package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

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

const (
	codeReplayFailed       browser.Code = "replay_failed"
	codeReplayInconclusive browser.Code = "replay_inconclusive"

	exitInconclusive = 2
)

func init() {
	program(command.Spec{
		Name: "replay", Group: command.GroupWatch, Example: "replay todo.flow",
		Summary: "Run a flow without a model. Exits with 0 for pass, 1 for fail and 2 for inconclusive.",
	}, runReplay)
}

func runReplay(ctx context.Context, run *invocation, in replayInput) int {
	steps, err := run.readFlow(in.File)
	if err == nil && in.BaseURL != "" {
		in.BaseURL, err = baseURL(in.BaseURL)
	}
	if err != nil {
		// To CI, 1 must mean that the app is broken.
		run.fail(err)
		return exitInconclusive
	}
	secret := func(name string) string { return os.Getenv(flow.SecretPrefix + name) }
	report := replay.Run(ctx, steps, replay.Options{
		Secret: secret, BaseURL: in.BaseURL, Patience: min(run.Patience(), browser.DefaultSettle),
		Send: func(ctx context.Context, step command.Step, whole bool) boundary.Reply {
			request := run.request(step)
			if request.Format = boundary.JSON; whole {
				request.Options.MaxOutput = new(0)
			}
			return daemon.Send(ctx, request)
		},
	})
	rules := run.request(command.Step{}).Rules()
	for _, name := range steps.Secrets() {
		rules.Secrets = append(rules.Secrets, secret(name))
	}
	exitCode := run.print(boundary.Seal(reportDraft(report), rules))
	if report.Verdict == replay.Inconclusive {
		return exitInconclusive
	}
	return exitCode
}

func (run *invocation) readFlow(path string) (flow.Flow, error) {
	source := run.In
	if path != "-" {
		file, err := os.Open(run.request(command.Step{}).Resolve(path))
		if err != nil {
			return nil, unreadableFlow(err)
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	text, err := io.ReadAll(io.LimitReader(source, flow.MaxBytes+1))
	if err != nil {
		return nil, unreadableFlow(err)
	}
	return flow.Parse(string(text))
}

func unreadableFlow(err error) error {
	return browser.Errorf(browser.CodeInvalidInput, "The flow could not be read (%v). Name a file that `abrowse journal export` wrote.", err)
}

func baseURL(typed string) (string, error) {
	address, err := browser.Address(typed, true)
	if origin := browser.Origin(address); err != nil || !strings.EqualFold(strings.TrimSuffix(address, "/"), origin) {
		return "", browser.Errorf(browser.CodeInvalidInput, "--base-url takes an origin without a path, such as http://localhost:3000.")
	}
	return strings.TrimSuffix(address, "/"), nil
}

func reportDraft(report replay.Report) boundary.Draft {
	draft := boundary.Draft{Data: report, Code: codeReplayInconclusive, Said: report.Reason}
	switch report.Verdict {
	case replay.Pass:
		draft.Code, draft.Said = "", fmt.Sprintf("Pass. Steps run: %d. Expectations held: %d.", report.Steps, report.Held)
		if report.Skipped > 0 {
			draft.Said += fmt.Sprintf(" Steps skipped: %d.", report.Skipped)
		}
	case replay.Fail:
		draft.Code = codeReplayFailed
	case replay.Inconclusive:
	}
	if report.Step == 0 {
		return draft
	}
	draft.Said = fmt.Sprintf("Step %d, on line %d: %s", report.Step, report.Line, report.Reason)
	if report.Cause == browser.CodeSensitive {
		draft.Notes = []string{"To let a flow enter secrets, a person runs replay with --allow-sensitive."}
	}
	draft.PageText = "step:     " + report.Action
	if report.Expected != "" {
		draft.PageText += "\nexpected: " + report.Expected
	}
	if len(report.Seen) > 0 {
		draft.PageText += "\nseen:     " + strings.Join(report.Seen, "\n          ")
	}
	return draft
}
