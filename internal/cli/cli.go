// Package cli is the command line. It builds flags and help from the declared
// commands, sends the request to the daemon and prints the reply. It touches
// the streams that it is given, and reads the environment and the config files.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/express"
	"abrowse/internal/places"
	"abrowse/internal/version"
)

// A Process is what a run takes from the process that it is in.
type Process struct {
	In       io.Reader
	Out, Err io.Writer
	// Name is what the program was called.
	Name string
	// Lost is why a daemon that was offered the line gave no answer. The line is not sent again.
	Lost error
}

// globals are the flags of every command.
type globals struct {
	command.Options
	JSON               bool   `name:"json" env:"AGENT_BROWSER_JSON" help:"Answer with a JSON envelope."`
	Config             string `name:"config" env:"AGENT_BROWSER_CONFIG" placeholder:"FILE" help:"Read this config file, and no other."`
	Debug              bool   `name:"debug" env:"AGENT_BROWSER_DEBUG" help:"Say on standard error where each command went, and how long it took."`
	ConfirmInteractive bool   `name:"confirm-interactive" env:"AGENT_BROWSER_CONFIRM_INTERACTIVE" help:"Ask at the terminal about an action that needs confirmation; without a terminal, deny it."`
	Help               bool   `name:"help" short:"h" help:"Show help."`
	Version            bool   `name:"version" short:"V" help:"Show the version."`
}

// An invocation is one run of the program.
type invocation struct {
	Process
	*commandLine
	around surroundings
	post   daemon.Sender
}

// An envelope is the answer to --json.
type envelope struct {
	boundary.Reply
	// Type names the kind of a mistake in the command line.
	Type string `json:"type,omitempty"`
}

const compatibleWith = "0.41.2"

var phrases = command.Phrases{
	AnswerDialog: "Answer it with `dialog accept [TEXT]` or `dialog dismiss`.",
	SwitchTab:    "To work in it: `tab %s`.",
	Continue:     "Continue with `snapshot --after %s`, or search all of it with `snapshot --find TEXT`.",
}

// Run runs a command line, without the program's name, and returns the exit code.
func Run(ctx context.Context, args []string, process Process) int {
	// Without a working folder, only relative paths fail, and they say so.
	dir, _ := os.Getwd()
	run := &invocation{Process: process, around: surroundings{getenv: os.Getenv, dir: dir, home: places.Home()}, post: daemon.Send}
	if process.Lost != nil {
		run.post = func(_ context.Context, request command.Request) boundary.Reply {
			return daemon.Failure(request, process.Lost)
		}
	}
	var err error
	switch run.commandLine, err = parse(args, run.around); {
	case err != nil:
		// The flags may not have been read, and a script still needs its envelope.
		run.JSON = run.JSON || slices.Contains(args, "--json") || (run.verb != nil && run.verb.alwaysJSON) ||
			slices.Equal(run.around.variable("AGENT_BROWSER_JSON", true, false), on)
		return run.fail(err)
	case run.Version && filepath.Base(run.Name) == "agent-browser":
		// A script may check for the version that it was written for.
		return run.say("agent-browser " + compatibleWith + " (compatible: " + version.String() + ")")
	case run.Version:
		return run.say(version.String())
	case run.Help || run.verb == nil:
		return run.say(help(run.verb, run.topic))
	}
	return run.runVerb(ctx)
}

func (run *invocation) runVerb(ctx context.Context) (exitCode int) {
	for _, warning := range run.warnings {
		run.warn(warning)
	}
	if run.verb.local != nil {
		return run.verb.local(ctx, run, run.input)
	}
	return run.print(run.send(ctx))
}

// send runs the line's verb in the daemon.
func (run *invocation) send(ctx context.Context) boundary.Reply {
	if reader, ok := run.input.(command.StdinReader); ok {
		if err := reader.TakeStdin(run.readStdin); err != nil {
			return run.seal(boundary.Failure(err))
		}
	}
	began := time.Now()
	reply := run.post(ctx, run.request(command.NewStep(run.verb.Name, run.input)))
	if reply.Pending != "" && run.ConfirmInteractive {
		reply = run.askPerson(ctx, command.Confirmation{ID: reply.Pending})
	}
	if run.Debug {
		_, _ = fmt.Fprintf(run.Err, "debug: %s in session %q of namespace %q took %v; the daemon's log is in %s\n",
			run.verb.Name, run.Session, run.Namespace, time.Since(began).Round(time.Millisecond), places.Runtime())
	}
	return reply
}

func (run *invocation) request(step command.Step) command.Request {
	request := command.Request{Step: step, Options: run.Options, Format: boundary.Text, Dir: run.around.dir, Phrases: phrases}
	if run.JSON {
		request.Format = boundary.JSON
	}
	given, preferred := reflect.ValueOf(&request.Options.Binding).Elem(), reflect.ValueOf(&request.Preferences).Elem()
	for _, field := range command.FieldsOf(given.Type()) {
		if len(run.preferred) > 0 && slices.Contains(run.preferred, field.Tag.Get("name")) {
			value := given.FieldByIndex(field.Index)
			preferred.FieldByIndex(field.Index).Set(value)
			value.SetZero()
		}
	}
	return request
}

func (run *invocation) readStdin() ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(run.In, express.MaxRequest+1))
	if len(content) > express.MaxRequest {
		return nil, browser.Errorf(browser.CodeTooLarge, "The input is over %d MB. Send less at a time.", express.MaxRequest>>20)
	}
	return content, err
}

func (run *invocation) seal(draft boundary.Draft) boundary.Reply {
	return boundary.Seal(draft, run.request(command.Step{}).Rules())
}

// answer prints what a command that ran in this process has to say.
func (run *invocation) answer(draft boundary.Draft) int { return run.print(run.seal(draft)) }

func (run *invocation) fail(err error) int {
	reply := run.seal(boundary.Failure(err))
	if mistake, ok := errors.AsType[usageError](err); ok && run.JSON {
		run.printJSON(envelope{reply, mistake.kind})
		return 1
	}
	return run.print(reply)
}

func (run *invocation) warn(warning string) { _, _ = fmt.Fprintln(run.Err, "warning:", warning) }

func (run *invocation) printJSON(value any) (exitCode int) {
	if json.MarshalEncode(jsontext.NewEncoder(run.Out, jsontext.AllowInvalidUTF8(true)), value) != nil {
		return 1
	}
	return 0
}

func (run *invocation) say(text string) int {
	if _, err := fmt.Fprintln(run.Out, text); err != nil {
		return 1
	}
	return 0
}

func (run *invocation) print(reply boundary.Reply) (exitCode int) {
	if !reply.Success {
		exitCode = 1
	}
	if run.JSON {
		return max(exitCode, run.printJSON(reply))
	}
	if reply.Warning != "" {
		run.warn(reply.Warning)
	}
	if reply.Error != nil {
		_, _ = fmt.Fprintf(run.Err, "error (%s): %s\n", reply.Code, *reply.Error)
		return exitCode
	}
	return run.say(reply.Text)
}
