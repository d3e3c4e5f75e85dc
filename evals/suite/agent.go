package suite

import (
	"context"
	"fmt"
	"io"
	"unicode/utf8"

	"abrowse/evals/rig"
)

const session = "tasks"

// An agent stands in for the model: it knows only what the tools have replied.
type agent interface {
	open(ctx context.Context, url string) error
	// act carries out steps that can all be planned from the page as it is now.
	act(ctx context.Context, steps []step) error
	typeOnKeyboard(ctx context.Context, text string, submit bool) error
	// look takes a snapshot of the whole page.
	look(ctx context.Context) error
	waitFor(ctx context.Context, text string) error
	memory() *notes
}

// notes is what an agent has read, and what that cost.
type notes struct {
	view       view
	calls      int
	characters int
	transcript io.Writer
}

func (n *notes) memory() *notes { return n }

// record counts one tool call.
func (n *notes) record(call, reply string) {
	n.calls++
	n.characters += utf8.RuneCountInString(reply)
	_, _ = fmt.Fprintf(n.transcript, "> %s\n%s\n", call, reply)
}

func newAgent(cli *rig.CLI, transcript io.Writer) agent {
	if cli.Name == rig.AgentBrowser {
		return &extensionAgent{cli: cli, notes: notes{transcript: transcript}}
	}
	return &toolAgent{cli: cli, notes: notes{transcript: transcript}}
}

// locate finds a target in what is known, and looks again if it is not there.
func locate(ctx context.Context, a agent, t target) (string, error) {
	if t == (target{}) {
		return "", nil
	}
	if ref, ok := a.memory().view.find(t); ok {
		return ref, nil
	}
	if err := a.look(ctx); err != nil {
		return "", err
	}
	if ref, ok := a.memory().view.find(t); ok {
		return ref, nil
	}
	return "", fmt.Errorf("no %s in the snapshot", t)
}

// see makes sure that the page shows the text, at the least cost: from what is
// known, then from a snapshot, then after waiting for it.
func see(ctx context.Context, a agent, text string) error {
	if a.memory().view.shows(text) {
		return nil
	}
	if err := a.look(ctx); err != nil || a.memory().view.shows(text) {
		return err
	}
	if err := a.waitFor(ctx, text); err != nil {
		return fmt.Errorf("%q never showed: %w", text, err)
	}
	return nil
}
