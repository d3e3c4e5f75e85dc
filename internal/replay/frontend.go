package replay

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/flow"
)

const (
	codeReplayFailed       browser.Code = "replay_failed"
	codeReplayInconclusive browser.Code = "replay_inconclusive"
)

// Through makes Options.Send, which sends each step as a copy of the request.
func Through(send func(context.Context, command.Request) boundary.Reply, base command.Request) func(context.Context, command.Step, bool) boundary.Reply {
	return func(ctx context.Context, step command.Step, whole bool) boundary.Reply {
		request := base
		if request.Step, request.Format = step, boundary.JSON; whole {
			request.Options.MaxOutput = new(0)
		}
		return send(ctx, request)
	}
}

// ReadFile reads the flow at a path that the request may use.
func ReadFile(request command.Request, given string) (flow.Flow, error) {
	path, err := request.Path(given)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadableFlow(err)
	}
	defer func() { _ = file.Close() }()
	return Read(file)
}

// Read reads a flow.
func Read(source io.Reader) (flow.Flow, error) {
	text, err := io.ReadAll(io.LimitReader(source, flow.MaxBytes+1))
	if err != nil {
		return nil, unreadableFlow(err)
	}
	return flow.Parse(string(text))
}

func unreadableFlow(err error) error {
	return browser.Errorf(browser.CodeInvalidInput, "The flow could not be read (%v). Name a file that `abrowse journal export` wrote.", err)
}

// BaseURL checks an origin as it was typed, for Options.
func BaseURL(typed string) (string, error) {
	address, err := browser.Address(typed, true)
	if origin := browser.Origin(address); err != nil || !strings.EqualFold(strings.TrimSuffix(address, "/"), origin) {
		return "", browser.Errorf(browser.CodeInvalidInput, "--base-url takes an origin without a path, such as http://localhost:3000.")
	}
	return strings.TrimSuffix(address, "/"), nil
}

// Draft is the report as a reply.
func (report Report) Draft() boundary.Draft {
	draft := boundary.Draft{Data: report, Code: codeReplayInconclusive, Said: report.Reason}
	switch report.Verdict {
	case Pass:
		draft.Code, draft.Said = "", fmt.Sprintf("Pass. Steps run: %d. Expectations held: %d.", report.Steps, report.Held)
		if report.Skipped > 0 {
			draft.Said += fmt.Sprintf(" Steps skipped: %d.", report.Skipped)
		}
	case Fail:
		draft.Code = codeReplayFailed
	case Inconclusive:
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
