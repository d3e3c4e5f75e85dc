package browsertest

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"abrowse/chromium"
)

var build = sync.OnceValues(func() (string, error) {
	path := filepath.Join(tempDir, "abrowse")
	command := exec.Command("go", "build", "-o", path, "abrowse/cmd/abrowse")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		return "", errors.New(string(output))
	}
	return path, nil
})

// A Sandbox runs the built program with a home, a runtime folder and a daemon of its own.
type Sandbox struct {
	t            testing.TB
	Binary, Home string
	Env          []string
}

// A Run is what one run of the program gave.
type Run struct {
	Stdout, Stderr string
	ExitCode       int
}

// An Envelope is the answer to --json.
type Envelope struct {
	Success bool           `json:"success"`
	Data    map[string]any `json:"data"`
	Error   string         `json:"error"`
	Code    string         `json:"code"`
	Warning string         `json:"warning"`
	// Text is what the daemon answers in the formats other than JSON.
	Text string `json:"text"`
}

// NewSandbox makes a sandbox whose sessions, in the default namespace, end with the test.
func NewSandbox(t testing.TB) *Sandbox {
	t.Helper()
	binary, errBuild := build()
	executable, errFind := chromium.Find(Options(t).Executable)
	// The test's own folder has too long a name for a socket's path.
	home, errHome := os.MkdirTemp(tempDir, "")
	wrapper := filepath.Join(home, "chromium")
	script := "#!/bin/sh\nexec '" + executable + "' '" + strings.Join(offlineArgs, "' '") + "' \"$@\"\n"
	if err := errors.Join(errBuild, errFind, errHome, os.WriteFile(wrapper, []byte(script), 0o700)); err != nil {
		t.Fatal(err)
	}
	s := &Sandbox{t: t, Binary: binary, Home: home, Env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "XDG_RUNTIME_DIR=" + home, "AGENT_BROWSER_EXECUTABLE_PATH=" + wrapper,
	}}
	t.Cleanup(func() { s.Run("close", "--all") })
	return s
}

// Command prepares a run of the program in the sandbox's home.
func (s *Sandbox) Command(args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), s.Binary, args...)
	command.Env, command.Dir = s.Env, s.Home
	return command
}

// Run runs the program.
func (s *Sandbox) Run(args ...string) Run { return s.RunWith("", args...) }

// RunWith runs the program with standard input.
func (s *Sandbox) RunWith(stdin string, args ...string) Run {
	var stdout, stderr bytes.Buffer
	command := s.Command(args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		s.t.Error(err)
	}
	return Run{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Call runs the program with --json.
func (s *Sandbox) Call(args ...string) Envelope {
	s.t.Helper()
	return s.decode(s.Run(append([]string{"--json"}, args...)...))
}

// OK is Call for a command that must succeed. It returns the data.
func (s *Sandbox) OK(args ...string) map[string]any {
	s.t.Helper()
	reply := s.Call(args...)
	if !reply.Success {
		s.t.Fatalf("%v: %s: %s", args, reply.Code, reply.Error)
	}
	return reply.Data
}

// Tool runs one Raycast tool.
func (s *Sandbox) Tool(name, input string, flags ...string) Envelope {
	s.t.Helper()
	return s.decode(s.RunWith(input, append([]string{"tool", name}, flags...)...))
}

func (s *Sandbox) decode(run Run) (reply Envelope) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(run.Stdout), &reply); err != nil {
		s.t.Errorf("no envelope (%v): %s%s", err, run.Stdout, run.Stderr)
	}
	return reply
}
