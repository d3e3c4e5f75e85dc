package suite

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"abrowse/evals/rig"
)

// A toolAgent uses abrowse through `abrowse tool`, and reads data.text.
type toolAgent struct {
	notes
	cli *rig.CLI
}

func (a *toolAgent) call(ctx context.Context, tool string, input rig.Input) error {
	input.Session = session
	start := time.Now()
	reply, err := a.cli.Tool(ctx, tool, input)
	a.record(fmt.Sprint(tool, " ", input.Operation, input.Steps, " ", time.Since(start).Round(time.Millisecond)),
		cmp.Or(reply.Error, reply.Data.Text))
	a.view.read(reply.Data.Text)
	return err
}

func (a *toolAgent) open(ctx context.Context, url string) error {
	return a.call(ctx, "open-browser", rig.Input{URL: url})
}

func (a *toolAgent) act(ctx context.Context, steps []step) error {
	input := rig.Input{PermissionLevel: "consequential"}
	for _, s := range steps {
		var err error
		if s.Target, err = locate(ctx, a, s.on); err != nil {
			return err
		}
		input.Steps = append(input.Steps, s.Step)
	}
	return a.call(ctx, "interact-with-page", input)
}

func (a *toolAgent) typeOnKeyboard(ctx context.Context, text string, submit bool) error {
	return a.call(ctx, "type-with-keyboard", rig.Input{Text: text, Submit: submit, PermissionLevel: "interactive"})
}

func (a *toolAgent) look(ctx context.Context) error {
	return a.call(ctx, "inspect-page", rig.Input{Operation: "snapshot", InteractiveOnly: new(false)})
}

func (a *toolAgent) waitFor(ctx context.Context, text string) error {
	return a.call(ctx, "inspect-page", rig.Input{Operation: "wait-for-text", Step: rig.Step{Target: text}})
}
