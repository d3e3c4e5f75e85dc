package cli

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/shellwords"
)

type batchInput struct {
	Commands    []string `arg:"" optional:"" sep:"none" help:"Each a whole command line. Without any, a JSON array of arrays of words is read from standard input."`
	Bail        bool     `help:"Stop at the first failure."`
	OmitCommand bool     `help:"With --json, give each row its index instead of its words."`
}

// A batchRow is one command's answer in the JSON array.
type batchRow struct {
	Command  []string       `json:"command,omitzero"`
	Index    *int           `json:"index,omitzero"`
	Success  bool           `json:"success"`
	Result   jsontext.Value `json:"result"`
	Error    *string        `json:"error"`
	Code     browser.Code   `json:"code,omitempty"`
	Warning  string         `json:"warning,omitempty"`
	Boundary *boundary.Mark `json:"_boundary,omitempty"`
}

const maxBatch = 1000

func init() {
	program(command.Spec{Name: "batch", Group: "Sessions", Summary: "Run several commands in order.", Example: `batch --bail "open example.com" "get title"`}, runBatch)
}

func runBatch(ctx context.Context, run *invocation, in batchInput) (exitCode int) {
	lines, err := run.batchLines(in)
	if err != nil {
		return run.fail(err)
	}
	rows := []batchRow{}
	for i, words := range lines {
		reply := run.sendLine(ctx, words)
		row := batchRow{words, nil, reply.Success, reply.Data, reply.Error, reply.Code, reply.Warning, reply.Boundary}
		// A secret that was refused, or allowed, must not come back in the echo.
		if in.OmitCommand || reply.Code == browser.CodeSensitive || run.AllowSensitive || slices.Contains(words, "--allow-sensitive") {
			row.Command, row.Index = nil, new(i)
		}
		rows = append(rows, row)
		if !run.JSON {
			if i > 0 {
				run.say("")
			}
			run.print(reply)
		}
		if !reply.Success {
			if exitCode = 1; in.Bail {
				break
			}
		}
	}
	if run.JSON {
		return max(exitCode, run.printJSON(rows))
	}
	return exitCode
}

func (run *invocation) batchLines(in batchInput) (lines [][]string, _ error) {
	for i, text := range in.Commands {
		words, closed := shellwords.Split(text)
		if !closed {
			return nil, invalid("Command %d has a quote that is never closed, so nothing was run.", i+1)
		}
		lines = append(lines, words)
	}
	if len(in.Commands) == 0 {
		content, err := run.readStdin()
		if err != nil {
			return nil, err
		}
		if json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &lines) != nil {
			return nil, invalid(`Give each command as one argument, or send JSON such as [["open", "example.com"], ["get", "title"]].`)
		}
	}
	if len(lines) > maxBatch {
		return nil, browser.Errorf(browser.CodeTooLarge, "A batch takes at most %d commands. Split it.", maxBatch)
	}
	return lines, nil
}

// sendLine runs one command under the batch's own flags.
func (run *invocation) sendLine(ctx context.Context, words []string) boundary.Reply {
	var args []string
	for _, flag := range run.typed {
		args = append(args, "--"+flag.name+"="+flag.value)
	}
	line, err := parse(append(args, words...), run.around)
	if err == nil && (line.verb == nil || line.Help || line.Version || line.verb.local != nil) {
		err = invalid("A batch runs only commands that work on a session. Run this one by itself.")
	}
	if err != nil {
		return run.seal(boundary.Failure(err))
	}
	for _, warning := range line.warnings {
		if !slices.Contains(run.warnings, warning) && !strings.HasPrefix(warning, "--headers") {
			run.warn(warning)
		}
	}
	line.JSON = run.JSON
	return (&invocation{Process: run.Process, commandLine: line, around: run.around, post: run.post}).send(ctx)
}
