package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"abrowse/evals/rig"
)

// An mcpClient talks to an MCP server over its standard streams.
type mcpClient struct {
	label   string
	home    *rig.Home
	command []string
	// The names of the server's tools.
	navigateTool, snapshotTool, clickTool, evalTool string
	// devTools marks chrome-devtools-mcp, which spells its arguments differently.
	devTools bool
	// takesScript marks abrowse, which evaluates a script where the others call a function.
	takesScript bool

	server  *mcp.ClientSession
	replies *stampedLines
}

type mcpArguments struct {
	URL      string `json:"url,omitempty"`
	Target   string `json:"target,omitempty"`
	UID      string `json:"uid,omitempty"`
	Function string `json:"function,omitempty"`
	Script   string `json:"script,omitempty"`
	PageID   int    `json:"pageId,omitempty"`
}

func browserTools(label string, home *rig.Home, command ...string) *mcpClient {
	return &mcpClient{
		label: label, home: home, command: command,
		navigateTool: "browser_navigate", snapshotTool: "browser_snapshot", clickTool: "browser_click", evalTool: "browser_evaluate",
	}
}

// An ownServer is two servers on one session, because the cap is a server's flag.
type ownServer struct {
	*mcpClient
	uncapped *mcpClient
}

func (b *bench) ownServer() client {
	start := func(flags ...string) *mcpClient {
		server := browserTools("`abrowse mcp`", b.abrowse.Home, append([]string{b.abrowse.Binary, "mcp", "--session", session}, flags...)...)
		server.takesScript = true
		return server
	}
	return ownServer{start(), start("--max-output", "0")}
}

func (s ownServer) uncappedSnapshot(ctx context.Context) (string, error) {
	return s.uncapped.snapshot(ctx)
}

func (s ownServer) stop(ctx context.Context) error {
	return errors.Join(s.uncapped.stop(ctx), s.mcpClient.stop(ctx))
}

// mcpRivals returns the rivals that wait for the page after a click.
func (b *bench) mcpRivals() ([]client, error) {
	home, err := rig.NewHome()
	if err != nil {
		return nil, err
	}
	b.homes = append(b.homes, home)
	shared := []string{"--headless", "--isolated", "--executable-path", home.Browser}
	return []client{
		browserTools(rig.Playwright, home, append([]string{rig.Rival(b.root, ".bin/playwright-mcp")}, shared...)...),
		&mcpClient{
			label: rig.DevTools, home: home, devTools: true,
			command:      append([]string{rig.Rival(b.root, ".bin/chrome-devtools-mcp"), "--no-usage-statistics", "--no-performance-crux"}, shared...),
			navigateTool: "navigate_page", snapshotTool: "take_snapshot", clickTool: "click", evalTool: "evaluate_script",
		},
	}, nil
}

func (c *mcpClient) start(ctx context.Context) error {
	process := c.home.Enter(exec.Command(c.command[0], c.command[1:]...))
	in, errIn := process.StdinPipe()
	out, errOut := process.StdoutPipe()
	err := errors.Join(errIn, errOut, process.Start())
	if err != nil {
		return err
	}
	go func() { _ = process.Wait() }()
	c.replies = &stampedLines{from: bufio.NewReaderSize(out, 1<<16), Closer: out}
	c.server, err = mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, &mcp.IOTransport{Reader: c.replies, Writer: in}, nil)
	return err
}

// stampedLines notes when each of a server's messages has arrived whole.
type stampedLines struct {
	io.Closer
	from *bufio.Reader
	line []byte
	last atomic.Pointer[time.Time]
}

func (s *stampedLines) Read(into []byte) (count int, err error) {
	if len(s.line) == 0 {
		s.line, err = s.from.ReadBytes('\n')
		s.last.Store(new(time.Now()))
	}
	count = copy(into, s.line)
	s.line = s.line[count:]
	return count, err
}

func (c *mcpClient) repliedAt() time.Time {
	if c.replies == nil || c.replies.last.Load() == nil {
		return time.Time{}
	}
	return *c.replies.last.Load()
}

func (s ownServer) repliedAt() time.Time {
	return slices.MaxFunc([]time.Time{s.mcpClient.repliedAt(), s.uncapped.repliedAt()}, time.Time.Compare)
}

func (c *mcpClient) call(ctx context.Context, tool string, arguments mcpArguments) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, rig.CallLimit)
	defer cancel()
	if c.server == nil {
		if err := c.start(ctx); err != nil {
			return "", fmt.Errorf("the MCP server did not start: %w", err)
		}
	}
	if c.devTools {
		arguments.PageID, arguments.UID, arguments.Target = 1, arguments.Target, ""
	}
	result, err := c.server.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, content := range result.Content {
		if part, ok := content.(*mcp.TextContent); ok {
			text.WriteString(part.Text)
		}
	}
	if result.IsError {
		return "", errors.New(text.String())
	}
	return text.String(), nil
}

func (c *mcpClient) name() string { return c.label }

func (c *mcpClient) open(ctx context.Context, url string) error {
	_, err := c.call(ctx, c.navigateTool, mcpArguments{URL: url})
	return err
}

func (c *mcpClient) snapshot(ctx context.Context) (string, error) {
	return c.call(ctx, c.snapshotTool, mcpArguments{})
}

func (c *mcpClient) click(ctx context.Context, ref string) (string, error) {
	return c.call(ctx, c.clickTool, mcpArguments{Target: ref})
}

func (c *mcpClient) eval(ctx context.Context, expression string) (string, error) {
	if c.takesScript {
		return c.call(ctx, c.evalTool, mcpArguments{Script: expression})
	}
	return c.call(ctx, c.evalTool, mcpArguments{Function: "() => " + expression})
}

func (c *mcpClient) stop(context.Context) error {
	if c.server != nil {
		_ = c.server.Close() // What it leaves is ended next.
		c.server = nil
	}
	return c.home.EndProcesses()
}
