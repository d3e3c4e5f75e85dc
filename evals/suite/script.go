package suite

import (
	"context"
	"fmt"

	"abrowse/evals/rig"
)

// A Task is something that a person might ask for, and the script that does it.
type Task struct {
	Name string
	path string
	// moves is the script. Each move needs the reply to the one before.
	moves []move
	// proof is the text by which the script knows that it is done.
	proof string
	// goal is a JavaScript condition on the page's own state, which the script never sees.
	goal string
}

type move func(context.Context, agent) error

type step struct {
	rig.Step
	on target
}

// do is a move of steps whose targets are all on the page already.
func do(steps ...step) move {
	return func(ctx context.Context, a agent) error { return a.act(ctx, steps) }
}

// await goes on once the page shows the text.
func await(text string) move {
	return func(ctx context.Context, a agent) error { return see(ctx, a, text) }
}

// keys types on the page's own keyboard.
func keys(text string, submit bool) move {
	return func(ctx context.Context, a agent) error { return a.typeOnKeyboard(ctx, text, submit) }
}

// until repeats a move until the target is on the page.
func until(t target, again move) move {
	const patience = 12
	return func(ctx context.Context, a agent) error {
		for range patience {
			if err := again(ctx, a); err != nil {
				return err
			}
			if a.memory().view == nil {
				if err := a.look(ctx); err != nil {
					return err
				}
			}
			if _, ok := a.memory().view.find(t); ok {
				return nil
			}
		}
		return fmt.Errorf("no %s after %d tries", t, patience)
	}
}

func the(role, name string) target { return target{role: role, name: name} }
func button(name string) target    { return the("button", name) }
func textbox(name string) target   { return the("textbox", name) }
func combobox(name string) target  { return the("combobox", name) }
func option(name string) target    { return the("option", name) }
func link(name string) target      { return the("link", name) }

func (t target) after(text string) target {
	t.below = text
	return t
}

func action(name string, on target, value string) step {
	return step{Step: rig.Step{Action: name, Value: value}, on: on}
}

func click(t target) step                { return action("click", t, "") }
func doubleClick(t target) step          { return action("double-click", t, "") }
func hover(t target) step                { return action("hover", t, "") }
func focus(t target) step                { return action("focus", t, "") }
func check(t target) step                { return action("check", t, "") }
func uncheck(t target) step              { return action("uncheck", t, "") }
func fill(t target, text string) step    { return action("fill", t, text) }
func write(t target, text string) step   { return action("type", t, text) }
func choose(t target, label string) step { return action("select", t, label) }
func press(key string) step              { return action("press", target{}, key) }

func scrollDown(pixels int) step {
	return step{Step: rig.Step{Action: "scroll", Direction: "down", Pixels: pixels}}
}
