// Package tool is the front end for the Raycast extension: it turns a tool's
// input into a command, and the reply into what the model reads. It touches
// nothing but the daemon.
package tool

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/session"
)

const defaultSession = "raycast"

var phrases = command.Phrases{
	AnswerDialog: "Answer it with the action accept-dialog (value answers a prompt) or dismiss-dialog.",
	SwitchTab:    "To work in it, use the action switch-tab with target %s.",
	Continue:     "Continue with the operation snapshot and after: %q, or search all of it with find.",
}

type input interface {
	common() Common
	// fill makes the request do what the input says.
	fill(request *command.Request) error
}

func (c Common) common() Common { return c }

func newInput(name string) input {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "open-browser":
		return new(OpenBrowser)
	case "inspect-page":
		return new(InspectPage)
	case "interact-with-page":
		return new(InteractWithPage)
	case "type-with-keyboard":
		return new(TypeWithKeyboard)
	case "close-browser":
		return new(CloseBrowser)
	}
	return nil
}

type textData struct {
	Text string `json:"text"`
}

// A Caller is where a tool's call comes from.
type Caller struct {
	// Options are the extension's preferences, and Dir is the working folder.
	Options command.Options
	Dir     string
	Send    daemon.Sender
}

// Run runs one tool.
func Run(ctx context.Context, name string, encoded []byte, caller Caller) boundary.Reply {
	request, _, err := prepare(name, encoded, caller)
	if err != nil {
		return Failure(err)
	}
	reply := caller.Send(ctx, request)
	if reply.Success {
		return answer(textData{boundary.Lines(reply.Text, reply.Warning)})
	}
	return reply
}

// Failure is a tool's reply to an error.
func Failure(err error) boundary.Reply {
	return boundary.Seal(boundary.Failure(err), boundary.Rules{Format: boundary.Model})
}

func answer(data any) boundary.Reply {
	encoded, err := json.Marshal(data, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return Failure(err)
	}
	return boundary.Reply{Success: true, Data: encoded}
}

func prepare(name string, encoded []byte, caller Caller) (request command.Request, _ input, _ error) {
	in := newInput(name)
	if in == nil {
		return request, nil, invalid("There is no tool %.60q. The tools are open-browser, inspect-page, interact-with-page, type-with-keyboard and close-browser.", name)
	}
	if err := command.Decode(encoded, in); err != nil {
		return request, nil, err
	}
	request = command.Request{Dir: caller.Dir, Options: caller.Options, Preferences: caller.Options.Binding, Format: boundary.Model, Existing: true, Phrases: phrases}
	request.Options.Binding = session.Binding{}
	request.Options.Session = cmp.Or(strings.TrimSpace(in.common().Session), defaultSession)
	err := in.fill(&request)
	return request, in, err
}
