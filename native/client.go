package native

import (
	"context"
	"time"

	"abrowse/browser"
	"abrowse/internal/basic"
)

const (
	launchTime = 20 * time.Second
	// The first event waits while macOS asks the person for permission.
	consentTime = time.Minute
	pollPause   = 50 * time.Millisecond
)

// A workspace knows the system's apps, without sending them Apple events.
type workspace interface {
	// locate returns an app's path, or "" if it is not installed.
	locate(ctx context.Context, bundleID string) (string, error)
	// pid returns an app's process id, or 0 if it is not running.
	pid(ctx context.Context, bundleID string) (int, error)
	activate(ctx context.Context, bundleID string) error
}

// A Client sends Apple events to one app.
type Client struct {
	worker    *Worker
	workspace workspace
	product   Product
	path      string // "" leaves the choice among copies of the app to macOS
}

// NewClient returns a client of the app at a path, or of the one that macOS knows for "".
func NewClient(worker *Worker, product Product, path string) *Client {
	return &Client{worker: worker, workspace: newWorkspace(worker), product: product, path: path}
}

// Send evaluates expressions in order, and decodes the last one's value into
// result, unless that is nil. It never starts the app.
func (c *Client) Send(ctx context.Context, result any, expressions ...Expr) error {
	return c.send(ctx, c.worker.Patience, result, expressions)
}

func (c *Client) send(ctx context.Context, limit time.Duration, result any, expressions []Expr) error {
	req := request{Operation: "send", App: c.product.BundleID, Expressions: expressions, WantsValue: result != nil}
	return c.product.explain(c.worker.call(ctx, req, limit, result))
}

// WindowIDs lists the app's windows, front to back.
func (c *Client) WindowIDs(ctx context.Context) ([]any, error) {
	var ids []any
	err := c.Send(ctx, &ids, App().Get("windows").Call("id"))
	return ids, err
}

// Launch opens the app as a click in the Dock does, and waits for a window.
func (c *Client) Launch(ctx context.Context) error {
	path, err := c.Locate(ctx)
	if err != nil {
		return err
	}
	if path == "" {
		return browser.Errorf(browser.CodeNoBrowser, "%s is not installed. Install it, or choose another browser.", c.product.Name)
	}
	args := append([]string{"-a", path, "--args"}, c.product.LaunchArgs...)
	var status int
	if err := c.worker.call(ctx, request{Operation: "open", Args: args}, launchTime, &status); err != nil {
		return c.product.explain(err)
	}
	if status != 0 {
		return browser.Errorf(browser.CodeNoBrowser, "macOS could not start %s from %s. Check that it opens from the Finder.", c.product.Name, path)
	}
	for start := time.Now(); time.Since(start) < launchTime; {
		var ids []any
		err := c.send(ctx, consentTime, &ids, []Expr{App().Get("windows").Call("id")})
		if starting := Number(err) == numberNotRunning || Number(err) == numberQuit; len(ids) > 0 || err != nil && !starting {
			return err
		}
		if err := basic.Sleep(ctx, pollPause); err != nil {
			return err
		}
	}
	return browser.Errorf(browser.CodeNoBrowser, "%s showed no window. Ask the person to open one, then try again.", c.product.Name)
}

// Locate returns the app's path, or "" if it is not installed.
func (c *Client) Locate(ctx context.Context) (string, error) {
	if c.path != "" {
		return c.path, nil
	}
	path, err := c.workspace.locate(ctx, c.product.BundleID)
	return path, c.product.explain(err)
}

func (c *Client) pid(ctx context.Context) (int, error) {
	pid, err := c.workspace.pid(ctx, c.product.BundleID)
	return pid, c.product.explain(err)
}

// bringUp puts the app in front, where its timers run, and returns its process id.
func (c *Client) bringUp(ctx context.Context) (int, error) {
	pid, err := c.pid(ctx)
	if err != nil {
		return 0, err
	}
	if pid == 0 {
		if err := c.Launch(ctx); err != nil {
			return 0, err
		}
		return c.pid(ctx)
	}
	if err := c.send(ctx, consentTime, nil, []Expr{App().Get("windows").Call("id")}); err != nil {
		return 0, err
	}
	return pid, c.product.explain(c.workspace.activate(ctx, c.product.BundleID))
}
