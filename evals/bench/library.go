package main

import (
	"context"

	"abrowse/browser"
	"abrowse/chromium"
)

// A packageClient calls the Go package in this process, without the daemon.
type packageClient struct{ *browser.Browser }

func newPackageClient(executable string) packageClient {
	return packageClient{chromium.Launch(chromium.Options{Executable: executable}, browser.Settings{})}
}

func (c packageClient) uncappedSnapshot(ctx context.Context) (string, error) {
	return packageClient{c.With(browser.Settings{MaxOutput: browser.None})}.snapshot(ctx)
}

func (packageClient) name() string { return "Go package" }

func (c packageClient) open(ctx context.Context, url string) error {
	_, err := c.Open(ctx, url)
	return err
}

func (c packageClient) snapshot(ctx context.Context) (string, error) {
	seen, err := c.Snapshot(ctx, browser.SnapshotOptions{})
	return seen.Text, err
}

func (c packageClient) click(ctx context.Context, ref string) (string, error) {
	outcome, err := c.Click(ctx, browser.Select(ref), browser.ClickOptions{})
	return outcome.Changes, err
}

func (c packageClient) eval(ctx context.Context, expression string) (string, error) {
	value, err := c.Evaluate(ctx, expression)
	return string(value.JSON), err
}

func (c packageClient) stop(ctx context.Context) error { return c.Close(ctx) }
