package replay

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/command"
	"abrowse/internal/flow"
)

// answer is what a replay reads from the data of any command.
type answer struct {
	browser.Page
	Origin   string             `json:"origin"`
	Snapshot *string            `json:"snapshot"`
	Changes  string             `json:"changes"`
	Pending  string             `json:"pending"`
	NewPage  *browser.Page      `json:"newPage"`
	Dialog   *browser.Dialog    `json:"dialog"`
	Notices  []browser.Notice   `json:"notices"`
	TabID    string             `json:"tabId"`
	NewTabs  []browser.TabEntry `json:"newTabs"`
	Tabs     []browser.TabEntry `json:"tabs"`
	Held     bool               `json:"confirmation_required"`
	command.Located
}

func (r *replay) send(ctx context.Context, name string, input any, whole bool) (got answer, _ *stop) {
	reply := r.Send(ctx, command.NewStep(name, input), whole)
	if !reply.Success {
		// In JSON, what the page contributed follows the first line.
		message, quoted, _ := strings.Cut(*reply.Error, "\n")
		stopped := &stop{verdict: Inconclusive, reason: message, cause: reply.Code, seen: strings.FieldsFunc(quoted, func(r rune) bool { return r == '\n' })}
		if blamesPage(reply.Code) || (name == "wait" && reply.Code == browser.CodeTimeout) || (name == "eval" && reply.Code == browser.CodeScript) {
			stopped.verdict = Fail
		}
		return got, stopped
	}
	// Some commands use one of these names for another type, and have no outcome to read.
	_ = json.Unmarshal(reply.Data, &got, jsontext.AllowInvalidUTF8(true))
	if got.Held {
		// To the command line that is a success, though nothing ran.
		return got, &stop{verdict: Inconclusive, cause: command.CodeConfirmationRequired, reason: "The step needs a person's confirmation, so it was not run. Replay in a session that asks for none."}
	}
	return got, nil
}

// check finds a mistake in the flow before anything is done to a page.
func (r *replay) check(step flow.Step) *stop {
	for _, name := range (flow.Flow{step}).Secrets() {
		if r.Secret(name) == "" {
			return &stop{verdict: Inconclusive, cause: browser.CodeInvalidInput, expected: flow.SecretPrefix + name,
				reason: "The step needs a secret, and its environment variable is not set, so no step ran."}
		}
	}
	if step.IsSkipped() {
		return nil
	}
	_, _, stopped := r.input(step, func(browser.Locator) (string, error) { return "@e1", nil })
	return stopped
}

// input makes the command's input struct from a step's words.
func (r *replay) input(step flow.Step, locate func(browser.Locator) (string, error)) (name string, input any, _ *stop) {
	declared, length := commandOf(step.Words)
	if declared == nil {
		return "", nil, &stop{verdict: Inconclusive, cause: browser.CodeInvalidInput, reason: "The step does not begin with a command, so no step ran. `abrowse --help` lists them."}
	}
	input = reflect.New(declared.Input).Interface()
	err := flow.Fill(input, step.Words[length:], func(word flow.Word) (string, error) {
		if word.Element != nil {
			return locate(*word.Element)
		}
		return flow.Expand(word.Text, r.Secret), nil
	})
	if err == nil {
		err = command.CheckValues(input)
	}
	if stopped, ok := errors.AsType[*stop](err); ok {
		return "", nil, stopped
	} else if err != nil {
		return "", nil, &stop{verdict: Inconclusive, cause: browser.CodeInvalidInput, reason: "The step does not fit its command, so no step ran.", seen: []string{err.Error()}}
	}
	return declared.Name, input, nil
}

// commandOf takes the longest name that the bare words begin with.
func commandOf(words []flow.Word) (found *command.Command, length int) {
	name := ""
	for i := 0; i < min(len(words), 4) && !words[i].Quoted && words[i].Element == nil; i++ {
		name = strings.TrimSpace(name + " " + strings.ToLower(words[i].Text))
		for _, each := range command.All() {
			if each.Group != "" && (each.Name == name || slices.Contains(each.Aliases, name)) {
				found, length = each, i+1
			}
		}
	}
	return found, length
}

func (r *replay) run(ctx context.Context, step flow.Step) *stop {
	if step.IsSkipped() {
		return r.expect(ctx, step.Expect, answer{})
	}
	step, stopped := r.withOwnTab(ctx, step)
	if stopped != nil {
		return stopped
	}
	name, input, stopped := r.input(step, func(element browser.Locator) (string, error) {
		got, stopped := r.send(ctx, "locate", element, false)
		if stopped != nil {
			stopped.expected = flow.Word{Element: &element}.String()
			return "", stopped
		}
		return "@" + got.Ref, nil
	})
	if stopped != nil {
		return stopped
	}
	if open, ok := input.(*command.Open); ok {
		open.URL = r.rebased(open.URL)
	}
	got, stopped := r.send(ctx, name, input, false)
	if stopped != nil {
		return stopped
	}
	r.noteTabs(append([]browser.TabEntry{{ID: got.TabID}}, got.NewTabs...))
	if name == "wait" {
		r.held++
	}
	return r.expect(ctx, step.Expect, got)
}

// rebased moves the addresses of the first origin that the flow opens to BaseURL.
func (r *replay) rebased(typed string) string {
	address, err := browser.Address(typed, true)
	if err != nil || r.BaseURL == "" || browser.Origin(address) == "null" {
		return typed
	}
	if r.origin == "" {
		r.origin = browser.Origin(address)
	}
	if browser.Origin(address) != r.origin {
		return typed
	}
	_, rest, _ := strings.Cut(address, "://")
	return r.BaseURL + rest[strings.IndexAny(rest+"/", "/?#"):]
}
