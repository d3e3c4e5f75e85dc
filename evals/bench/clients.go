package main

import (
	"context"
	"path/filepath"

	"abrowse/evals/rig"
)

const session = "bench"

// A client is one way into one tool.
type client interface {
	name() string
	open(ctx context.Context, url string) error
	// snapshot uses the default cap. A tool that has none gives the whole page.
	snapshot(ctx context.Context) (string, error)
	click(ctx context.Context, ref string) (reply string, err error)
	eval(ctx context.Context, expression string) (reply string, err error)
	// stop returns once the tool's processes are gone. The next open starts them again.
	stop(ctx context.Context) error
}

// A cappedClient has a cap on its snapshots, which can be lifted.
type cappedClient interface {
	uncappedSnapshot(ctx context.Context) (string, error)
}

// interfaces are the ways into abrowse, the command line first.
func (b *bench) interfaces() []client {
	return []client{cliClient{b.abrowse}, toolClient{cliClient{b.abrowse}}, b.ownServer(), newPackageClient(b.abrowse.Browser)}
}

func (b *bench) install() (err error) {
	if b.abrowse, err = rig.Install(rig.Abrowse, filepath.Join(b.root, "bin", "abrowse")); err != nil {
		return err
	}
	b.homes = append(b.homes, b.abrowse.Home)
	if b.agentBrowser, err = rig.Install(rig.AgentBrowser, rig.AgentBrowserBinary(b.root)); err != nil {
		return err
	}
	b.homes = append(b.homes, b.agentBrowser.Home)
	return nil
}

// both measures abrowse and then agent-browser, each with nothing else running.
func (b *bench) both(ctx context.Context, measure func(*rig.CLI) figure) (ours, theirs figure) {
	alone := func(cli *rig.CLI) figure {
		result := measure(cli)
		result.tool = cli.Name
		if err := cli.Stop(ctx); err != nil {
			result.err = err
		}
		return result
	}
	return alone(b.abrowse), alone(b.agentBrowser)
}

// A cliClient starts one process for each call.
type cliClient struct{ *rig.CLI }

func (c cliClient) name() string { return c.Name }

func (c cliClient) open(ctx context.Context, url string) error {
	_, err := c.Print(ctx, session, "open", url)
	return err
}

func (c cliClient) snapshot(ctx context.Context) (string, error) {
	return c.Print(ctx, session, "--max-output", "30000", "snapshot")
}

func (c cliClient) uncappedSnapshot(ctx context.Context) (string, error) {
	if c.Name == rig.Abrowse {
		return c.Print(ctx, session, "--max-output", "0", "snapshot")
	}
	return c.Print(ctx, session, "snapshot")
}

func (c cliClient) click(ctx context.Context, ref string) (string, error) {
	return c.Print(ctx, session, "click", "@"+ref)
}

func (c cliClient) eval(ctx context.Context, expression string) (string, error) {
	return c.Print(ctx, session, "eval", expression)
}

func (c cliClient) stop(ctx context.Context) error { return c.Stop(ctx) }

// A toolClient calls abrowse as the Raycast extension does. No tool runs
// scripts, so eval stays with the command line.
type toolClient struct{ cliClient }

var wholeSnapshot = rig.Input{Operation: "snapshot", InteractiveOnly: new(false)}

func (toolClient) name() string { return "`abrowse tool`" }

func (c toolClient) text(ctx context.Context, tool string, input rig.Input, flags ...string) (string, error) {
	input.Session = session
	reply, err := c.Tool(ctx, tool, input, flags...)
	return reply.Data.Text, err
}

func (c toolClient) open(ctx context.Context, url string) error {
	_, err := c.text(ctx, "open-browser", rig.Input{URL: url})
	return err
}

func (c toolClient) snapshot(ctx context.Context) (string, error) {
	return c.text(ctx, "inspect-page", wholeSnapshot)
}

func (c toolClient) uncappedSnapshot(ctx context.Context) (string, error) {
	return c.text(ctx, "inspect-page", wholeSnapshot, "--max-output", "0")
}

func (c toolClient) click(ctx context.Context, ref string) (string, error) {
	return c.text(ctx, "interact-with-page", rig.Input{Step: rig.Step{Action: "click", Target: "@" + ref}, PermissionLevel: "interactive"})
}
