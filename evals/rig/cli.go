package rig

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// CallLimit bounds one call of any tool.
const CallLimit = 45 * time.Second

// A CLI is abrowse or agent-browser, installed in a home of its own. The two
// share their verbs and their JSON envelope.
type CLI struct {
	*Home
	Name   string
	Binary string
}

// Install copies a binary into a new home.
func Install(name, binary string) (*CLI, error) {
	program, err := os.ReadFile(binary)
	if err != nil {
		return nil, fmt.Errorf("%s is missing (`make bench` and `make tasks` install it): %w", name, err)
	}
	home, err := NewHome()
	if err != nil {
		return nil, err
	}
	cli := &CLI{Home: home, Name: name, Binary: filepath.Join(home.Dir, "bin", name)}
	return cli, errors.Join(os.Mkdir(filepath.Dir(cli.Binary), 0o700), os.WriteFile(cli.Binary, program, 0o700))
}

// A Reply is the envelope, with the fields that the evaluations read.
type Reply struct {
	Success bool   `json:"success"`
	Error   string `json:"error"`
	Data    struct {
		Text     string         `json:"text"`
		Snapshot string         `json:"snapshot"`
		Title    string         `json:"title"`
		Result   jsontext.Value `json:"result"`
	} `json:"data"`
	// Raw is all that was printed.
	Raw string `json:"-"`
}

// Print runs a command in a session, and returns what it printed.
func (c *CLI) Print(ctx context.Context, session string, args ...string) (string, error) {
	return c.run(ctx, nil, append([]string{"--session", session}, args...))
}

// JSON runs a command in a session with --json.
func (c *CLI) JSON(ctx context.Context, session string, args ...string) (Reply, error) {
	return decode(c.Print(ctx, session, append([]string{"--json"}, args...)...))
}

// Eval returns the value of a JavaScript expression, as a string.
func (c *CLI) Eval(ctx context.Context, session, expression string) (string, error) {
	reply, err := c.JSON(ctx, session, "eval", "String("+expression+")")
	if err != nil {
		return "", err
	}
	var value string
	err = json.Unmarshal(reply.Data.Result, &value)
	return value, err
}

// A Step is one action of the tool interact-with-page.
type Step struct {
	Action    string `json:"action,omitzero"`
	Target    string `json:"target,omitzero"`
	Value     string `json:"value,omitzero"`
	Direction string `json:"direction,omitzero"`
	Pixels    int    `json:"pixels,omitzero"`
}

// An Input is the input of any of the Raycast tools.
type Input struct {
	Step
	Session         string `json:"session"`
	URL             string `json:"url,omitzero"`
	Operation       string `json:"operation,omitzero"`
	InteractiveOnly *bool  `json:"interactiveOnly,omitzero"`
	PermissionLevel string `json:"permissionLevel,omitzero"`
	Steps           []Step `json:"steps,omitzero"`
	Text            string `json:"text,omitzero"`
	Submit          bool   `json:"submit,omitzero"`
	SubmitLabel     string `json:"submitLabel,omitzero"`
}

// Tool runs one Raycast tool through `abrowse tool`.
func (c *CLI) Tool(ctx context.Context, name string, input Input, flags ...string) (Reply, error) {
	encoded, err := json.Marshal(input)
	if err != nil {
		return Reply{}, err
	}
	return decode(c.run(ctx, encoded, append([]string{"tool", name}, flags...)))
}

// Stop closes every session, and returns once the daemons and browsers are gone.
func (c *CLI) Stop(ctx context.Context) error {
	_, _ = c.run(ctx, nil, []string{"close", "--all"}) // What it leaves is ended next.
	return c.EndProcesses()
}

func (c *CLI) run(ctx context.Context, stdin []byte, args []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, CallLimit)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := c.Enter(exec.CommandContext(ctx, c.Binary, args...))
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	if stdin != nil {
		cmd.Stdin = bytes.NewReader(stdin)
	}
	if err := cmd.Run(); err != nil {
		return stdout.String(), errors.New(strings.TrimSpace(cmp.Or(stderr.String(), stdout.String(), err.Error())))
	}
	return stdout.String(), nil
}

func decode(output string, runErr error) (Reply, error) {
	reply := Reply{Raw: strings.TrimSpace(output)}
	if err := json.Unmarshal([]byte(output), &reply, jsontext.AllowInvalidUTF8(true)); err != nil {
		return reply, cmp.Or(runErr, err)
	}
	if !reply.Success {
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}
