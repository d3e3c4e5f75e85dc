package mcp

import (
	"context"
	"reflect"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/replay"
)

type replayInput struct {
	File    string `json:"file" help:"A flow, as browser_journal_export writes it."`
	BaseURL string `json:"baseUrl,omitzero" help:"Run against this origin instead of the one that the flow opens first."`
}

// replayCommand describes the one tool that is no command of the daemon's: each step of a flow is a request of its own.
func replayCommand() *command.Command {
	spec := command.Spec{Name: "replay", Group: command.GroupWatch, Effect: command.Interacts, Summary: "Run a flow, and say whether it passes, fails or is inconclusive."}
	return &command.Command{Spec: spec, Input: reflect.TypeFor[replayInput]()}
}

func (s *server) replay(ctx context.Context, arguments []byte) *sdk.CallToolResult {
	var in replayInput
	if err := command.Decode(arguments, &in); err != nil {
		return failure(err)
	}
	steps, err := replay.ReadFile(s.request, in.File)
	if err == nil && in.BaseURL != "" {
		in.BaseURL, err = replay.BaseURL(in.BaseURL)
	}
	if err == nil && len(steps.Secrets()) > 0 {
		// The model can write a flow, and so could have a secret typed into any site.
		err = browser.Errorf(browser.CodeSensitive, "The flow enters secrets, so no step ran. Ask the person to run it with `abrowse replay`.")
	}
	if err != nil {
		return failure(err)
	}
	s.used.Store(true)
	report := replay.Run(ctx, steps, replay.Options{
		Send: replay.Through(daemon.Send, s.request), BaseURL: in.BaseURL, Patience: min(s.request.Options.Patience(), browser.DefaultSettle),
	})
	reply := boundary.Seal(report.Draft(), s.request.Rules())
	if !reply.Success {
		return refused(reply)
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: reply.Text}}}
}
