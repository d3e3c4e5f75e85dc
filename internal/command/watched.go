package command

import (
	"context"
	"errors"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/flow"
	"abrowse/internal/journal"
	"abrowse/internal/person"
	"abrowse/internal/session"
)

// nestedKey marks the context of a command that another one runs.
type nestedKey struct{}

// watched runs a handler as a person who watches the session expects: not while they have taken over, and into the journal.
func (c *Call) watched(ctx context.Context, command *Command, input any) (result Result, err error) {
	if closing, ok := input.(*Close); ok && !closing.All {
		if s := c.Sessions.Peek(c.Request.Options.Session); s != nil && session.State[person.Control](s).Held() {
			return Result{}, person.ErrTakenOver
		}
	}
	if c.Session == nil || command.Name == "notes" || strings.HasPrefix(command.Name, "journal") {
		return command.run(ctx, c, input)
	}
	nested := ctx.Value(nestedKey{}) != nil
	ctx = context.WithValue(ctx, nestedKey{}, true)
	control, isWait := session.State[person.Control](c.Session), command.Name == "wait"
	for {
		err = control.Run(ctx, isWait, func(ctx context.Context) (err error) {
			if c.rehearsing || !isAction(command, input) {
				result, err = command.run(ctx, c, input)
			} else {
				result, err = c.journalled(ctx, command, input)
			}
			return err
		})
		if !isWait || nested || !errors.Is(err, person.ErrTakenOver) {
			break
		}
		// The agent most likely waits for what the person is doing.
		patience, cancel := context.WithTimeout(ctx, c.Request.Options.Patience())
		err = control.AwaitHandBack(patience)
		if cancel(); err != nil {
			break
		}
	}
	if err == nil && !nested && command.Name != "describe" {
		result = c.withNews(result)
	}
	return result, err
}

func isAction(command *Command, input any) bool {
	if tab, ok := input.(*Tab); ok && command.Name == "tab" {
		return tab.Tab != ""
	}
	return command.Effect != Reads || command.Name == "wait"
}

func (c *Call) journalled(ctx context.Context, command *Command, input any) (Result, error) {
	kept := session.State[journal.Journal](c.Session)
	action := journal.Action{Command: command.Name, Replay: journal.ReplayOf(command.Name), From: c.address(ctx), Began: time.Now()}
	if action.Replay == journal.Step || action.Replay == journal.Script {
		var err error
		if action.Arguments, err = flow.Arguments(input); err != nil {
			action.Replay = journal.Gap
		}
	}
	ctx, action.Locators = browser.NoteLocators(ctx, journal.Selectors(action.Arguments)...)
	secrets, before := c.Browser.SecretsEntered(), kept.Last()
	result, err := command.run(ctx, c, input)
	// A command that ran others, as find does, is told by their entries.
	if kept.Last() == before && !errors.Is(context.Cause(ctx), person.ErrTakenOver) {
		action.Outcome, action.Err, action.EnteredSecret = result.Outcome, err, c.Browser.SecretsEntered() != secrets
		kept.Add(action)
	}
	return result, err
}
