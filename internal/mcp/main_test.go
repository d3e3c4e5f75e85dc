package mcp

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"abrowse/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A client is the official Go client, talking to the built program.
type client struct {
	*sdk.ClientSession
	t       *testing.T
	process *exec.Cmd
}

// An answer is a tool's result.
type answer struct {
	text     string
	pictures []*sdk.ImageContent
	failed   bool
}

// connect starts a server in a folder of the sandbox's home.
func connect(t *testing.T, sandbox *browsertest.Sandbox, folder string, flags ...string) client {
	t.Helper()
	process := sandbox.Command(append([]string{"mcp"}, flags...)...)
	process.Dir, process.Stderr = filepath.Join(sandbox.Home, folder), os.Stderr
	if err := os.MkdirAll(process.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: process}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return client{session, t, process}
}

// call takes arguments in JSON, with ' for ".
func (c client) call(tool, arguments string) (got answer) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: "browser_" + tool, Arguments: jsontext.Value(strings.ReplaceAll(arguments, "'", `"`))})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	for _, content := range result.Content {
		switch part := content.(type) {
		case *sdk.TextContent:
			got.text += part.Text + "\n"
		case *sdk.ImageContent:
			got.pictures = append(got.pictures, part)
		}
	}
	got.failed = result.IsError
	return got
}

func (c client) ok(tool, arguments string, wanted ...string) answer {
	c.t.Helper()
	got := c.call(tool, arguments)
	if got.failed {
		c.t.Fatalf("%s %s: %s", tool, arguments, got.text)
	}
	for _, text := range wanted {
		if !strings.Contains(got.text, text) {
			c.t.Errorf("%s %s lacks %q:\n%s", tool, arguments, text, got.text)
		}
	}
	return got
}

func (c client) fails(tool, arguments, code string) answer {
	c.t.Helper()
	got := c.call(tool, arguments)
	if !got.failed || !strings.HasPrefix(got.text, "Error ("+code+")") {
		c.t.Errorf("%s %s: want %s, got %s", tool, arguments, code, got.text)
	}
	return got
}

func (c client) open(address string, wanted ...string) answer {
	c.t.Helper()
	return c.ok("navigate", "{'url':'"+address+"'}", wanted...)
}
