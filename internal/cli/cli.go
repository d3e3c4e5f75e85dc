// Package cli is the command line. It builds flags and help from the declared
// commands, sends the request to the daemon and prints the reply. It touches
// only the streams that it is given.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/version"
)

// Streams are the process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// globals are the flags of every command.
type globals struct {
	command.Options
	JSON    bool `name:"json" env:"AGENT_BROWSER_JSON" help:"Answer with a JSON envelope."`
	Help    bool `name:"help" short:"h" help:"Show help."`
	Version bool `name:"version" short:"V" help:"Show the version."`
}

// An invocation is one run of the program.
type invocation struct {
	Streams
	globals
}

var phrases = command.Phrases{
	AnswerDialog: "Answer it with `dialog accept [TEXT]` or `dialog dismiss`.",
	SwitchTab:    "To work in it: `tab %s`.",
	Continue:     "Continue with `snapshot --after %s`, or search all of it with `snapshot --find TEXT`.",
}

// Run runs a command line, without the program's name, and returns the exit code.
func Run(ctx context.Context, args []string, streams Streams) int {
	run := &invocation{Streams: streams}
	line, err := parse(args, &run.globals)
	switch {
	case err != nil:
		// The flags may not have been read, and a script still needs its envelope.
		run.JSON = run.JSON || slices.Contains(args, "--json") || (line.verb != nil && line.verb.alwaysJSON)
		return run.fail(err)
	case run.Version:
		return run.say(version.String())
	case run.Help || line.verb == nil:
		return run.say(help(line.verb))
	case line.verb.local != nil:
		return line.verb.local(ctx, run, line.input)
	}
	if reader, ok := line.input.(command.StdinReader); ok {
		if err := reader.TakeStdin(run.readStdin); err != nil {
			return run.fail(err)
		}
	}
	return run.print(daemon.Send(ctx, run.request(command.NewStep(line.verb.Name, line.input))))
}

func (run *invocation) request(step command.Step) command.Request {
	// Without a working folder, only relative paths fail, and they say so.
	dir, _ := os.Getwd()
	request := command.Request{Step: step, Options: run.Options, Format: boundary.Text, Dir: dir, Phrases: phrases}
	if run.JSON {
		request.Format = boundary.JSON
	}
	return request
}

func (run *invocation) readStdin() ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(run.In, daemon.MaxRequest+1))
	if len(content) > daemon.MaxRequest {
		return nil, browser.Errorf(browser.CodeTooLarge, "The input is over %d MB. Send less at a time.", daemon.MaxRequest>>20)
	}
	return content, err
}

// answer prints what a command that ran in this process has to say.
func (run *invocation) answer(draft boundary.Draft) int {
	return run.print(boundary.Seal(draft, run.request(command.Step{}).Rules()))
}

func (run *invocation) fail(err error) int { return run.answer(boundary.Failure(err)) }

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
		if json.MarshalEncode(jsontext.NewEncoder(run.Out, jsontext.AllowInvalidUTF8(true)), reply) != nil {
			return 1
		}
		return exitCode
	}
	if reply.Warning != "" {
		_, _ = fmt.Fprintln(run.Err, "warning:", reply.Warning)
	}
	if reply.Error != nil {
		_, _ = fmt.Fprintf(run.Err, "error (%s): %s\n", reply.Code, *reply.Error)
		return exitCode
	}
	return run.say(reply.Text)
}
