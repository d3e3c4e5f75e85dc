package suite

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"abrowse/evals/rig"
)

// An extensionAgent uses agent-browser as the published Raycast extension
// does, and reads the JSON that the extension hands to the model.
//
// The extension waits after every action and asks for a fresh snapshot before
// each use of a ref. This agent takes no snapshot that it does not need, and
// takes the short, interactive one where that will do.
type extensionAgent struct {
	notes
	cli *rig.CLI
}

// The extension's default waits, in milliseconds.
const (
	afterAction     = "500"
	afterSubmission = "1500"
)

func (a *extensionAgent) run(ctx context.Context, args ...string) (rig.Reply, error) {
	return a.cli.JSON(ctx, session, append([]string{"--content-boundaries", "--max-output", "30000"}, args...)...)
}

// call is a tool that is one command, whose reply the model reads.
func (a *extensionAgent) call(ctx context.Context, args ...string) error {
	reply, err := a.run(ctx, args...)
	a.record(strings.Join(args, " "), reply.Raw)
	a.view = nil
	a.view.read(reply.Data.Snapshot)
	return err
}

func (a *extensionAgent) open(ctx context.Context, url string) error { return a.call(ctx, "open", url) }

func (a *extensionAgent) look(ctx context.Context) error { return a.call(ctx, "snapshot") }

func (a *extensionAgent) waitFor(ctx context.Context, text string) error {
	return a.call(ctx, "wait", "--text", text)
}

func (a *extensionAgent) freshRef(ctx context.Context, t target) (string, error) {
	if a.view == nil && t != (target{}) {
		if err := a.call(ctx, "snapshot", "-i"); err != nil {
			return "", err
		}
	}
	return locate(ctx, a, t)
}

func (a *extensionAgent) act(ctx context.Context, steps []step) error {
	for _, s := range steps {
		ref, err := a.freshRef(ctx, s.on)
		if err != nil {
			return err
		}
		verb := strings.NewReplacer("double-click", "dblclick", "scroll-into-view", "scrollintoview").Replace(s.Action)
		args := slices.DeleteFunc([]string{verb, ref, s.Value, s.Direction}, func(arg string) bool { return arg == "" })
		if s.Pixels != 0 {
			args = append(args, strconv.Itoa(s.Pixels))
		}
		if err := a.call(ctx, args...); err != nil {
			return err
		}
		if _, err := a.run(ctx, "wait", afterAction); err != nil {
			return err
		}
	}
	return nil
}

// typeOnKeyboard is one tool call, in which the extension reads each key's
// label, clicks each key, waits, and takes a snapshot.
func (a *extensionAgent) typeOnKeyboard(ctx context.Context, text string, submit bool) error {
	var labels, clicks [][]string
	for _, letter := range text {
		ref, err := a.freshRef(ctx, target{name: string(letter)})
		if err != nil {
			return err
		}
		labels, clicks = append(labels, []string{"get", "text", ref}), append(clicks, []string{"click", ref})
	}
	wait := afterAction
	if submit {
		clicks, wait = append(clicks, []string{"find", "role", "button", "click", "--name", "Enter"}), afterSubmission
	}
	var read strings.Builder
	defer func() { a.record("type-with-keyboard "+text, read.String()) }()
	for _, args := range slices.Concat(labels, clicks, [][]string{{"wait", wait}, {"snapshot"}}) {
		reply, err := a.run(ctx, args...)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if args[0] != "get" && args[0] != "wait" {
			read.WriteString(reply.Raw)
		}
		a.view.read(reply.Data.Snapshot)
	}
	return nil
}
