package command

import (
	"context"
	"fmt"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Logs is the input of console and errors.
type Logs struct {
	Clear bool `json:"clear,omitzero" help:"Forget the lines instead of showing them."`
}

type logData struct {
	Messages []browser.LogEntry `json:"messages,omitzero"`
	Errors   []browser.LogEntry `json:"errors,omitzero"`
	Cleared  bool               `json:"cleared,omitzero"`
}

func init() {
	declare(Spec{Name: "console", Group: groupDebug, Effect: Reads, Summary: "Show the page's latest console lines.", Example: "console"},
		func(ctx context.Context, c *Call, in Logs) (Result, error) {
			return c.showLog(ctx, browser.ConsoleLog, in.Clear)
		})
	declare(Spec{Name: "errors", Group: groupDebug, Effect: Reads, Summary: "Show the page's latest uncaught errors.", Example: "errors"},
		func(ctx context.Context, c *Call, in Logs) (Result, error) {
			return c.showLog(ctx, browser.ErrorLog, in.Clear)
		})
}

func (c *Call) showLog(ctx context.Context, log browser.Log, erase bool) (Result, error) {
	all, err := c.Browser.Logs(ctx, log, erase)
	if erase {
		return Result{Said: "Cleared.", Data: logData{Cleared: true}}, err
	}
	entries := newestWithin(all, c.Request.Options.maxOutput(), c.Request.Format == boundary.JSON)
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = "[" + entry.Type + "] " + entry.Text
	}
	result := Result{PageText: boundary.Lines(lines...), Data: logData{Messages: entries}}
	if log == browser.ErrorLog {
		result.Data = logData{Errors: entries}
	}
	result.Said = ifEmpty(result.PageText, "There are none.")
	if older := len(all) - len(entries); older > 0 {
		result.Notes = []string{fmt.Sprintf("%d older lines are left out.", older)}
	}
	return result, err
}

// newestWithin drops the oldest lines, where the boundary would drop the newest. It never returns nil.
func newestWithin(entries []browser.LogEntry, budget int, withArgs bool) []browser.LogEntry {
	const overhead = 40
	first := len(entries)
	for spent := 0; first > 0; first-- {
		spent += len(entries[first-1].Text) + len(entries[first-1].URL) + overhead
		for _, arg := range entries[first-1].Args {
			if withArgs {
				spent += len(arg.Value) + overhead/2
			}
		}
		if budget > 0 && spent > budget && first < len(entries) {
			break
		}
	}
	return append([]browser.LogEntry{}, entries[first:]...)
}
