package command

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/basic"
	"abrowse/internal/boundary"
)

// Wait is the input of wait. It takes one condition.
type Wait struct {
	Target   string `json:"target,omitzero" arg:"" optional:"" name:"target-or-ms" help:"An element, a number of milliseconds, or with --download a path."`
	State    string `json:"state,omitzero" oneof:"visible,hidden,attached,detached" placeholder:"STATE" help:"For an element: visible (the default), hidden, attached or detached."`
	Text     string `json:"text,omitzero" short:"t" placeholder:"TEXT" help:"Text that the page will show."`
	URL      string `json:"url,omitzero" short:"u" placeholder:"PATTERN" help:"A part of the address, or a pattern with *."`
	Load     string `json:"load,omitzero" short:"l" oneof:"load,domcontentloaded,networkidle" placeholder:"STATE" help:"load, domcontentloaded or networkidle."`
	Fn       string `json:"fn,omitzero" short:"f" placeholder:"SCRIPT" help:"A JavaScript expression that will be true."`
	Download bool   `json:"download,omitzero" short:"d" help:"A download that will finish."`
}

type waitData struct {
	Waited   string `json:"waited,omitzero"`
	Selector string `json:"selector,omitzero"`
	Ms       *int   `json:"ms,omitzero"`
	Text     string `json:"text,omitzero"`
	URL      string `json:"url,omitzero"`
	State    string `json:"state,omitzero"`
}

const maxWait = 10 * time.Minute

func init() {
	declare(Spec{
		Name: "wait", Group: groupWait, Effect: Reads,
		Summary: "Wait for an element, text, an address, a load, a script, a download or a time.", Example: "wait --text Saved",
	}, wait)
}

func wait(ctx context.Context, c *Call, in Wait) (Result, error) {
	conditions := 0
	for _, given := range []bool{in.Target != "" || in.Download, in.Text != "", in.URL != "", in.Load != "", in.Fn != ""} {
		if given {
			conditions++
		}
	}
	if conditions != 1 || (in.State != "" && in.Target == "") {
		return Result{}, invalid("wait takes one of: an element (with --state), milliseconds, --text, --url, --load, --fn or --download.")
	}
	if in.Download {
		download, err := c.Browser.WaitForDownload(ctx)
		return c.downloaded(download, in.Target, err)
	}
	data, err := c.await(ctx, in)
	result := Result{Said: "The wait is over.", Data: data}
	if err != nil || c.Request.Format != boundary.Model {
		return result, err
	}
	// What came meanwhile is what the model waited for, and would ask for next.
	outcome, err := c.Browser.Changes(ctx)
	return acted(result.Said, data, outcome, err)
}

func (c *Call) await(ctx context.Context, in Wait) (data any, _ error) {
	ms, notNumber := strconv.Atoi(strings.TrimSpace(in.Target))
	switch {
	case in.Text != "":
		return waitData{Waited: "text", Text: in.Text}, c.Browser.WaitForText(ctx, in.Text)
	case in.URL != "":
		err := c.Browser.WaitForURL(ctx, in.URL)
		return waitData{URL: c.address(ctx)}, err
	case in.Load != "":
		return waitData{State: in.Load}, c.Browser.WaitForLoad(ctx, in.Load)
	case in.Fn != "":
		return c.Browser.WaitForScript(ctx, in.Fn)
	case notNumber != nil:
		return waitData{Waited: "selector", Selector: in.Target}, c.Browser.WaitFor(ctx, browser.Select(in.Target), cmp.Or(in.State, "visible"))
	case ms < 0 || int64(ms) > maxWait.Milliseconds():
		return nil, invalid("A wait takes from 0 to %d milliseconds.", maxWait.Milliseconds())
	}
	if err := basic.Sleep(ctx, milliseconds(ms)); err != nil {
		return nil, err
	}
	return waitData{Waited: "timeout", Ms: &ms}, nil
}
