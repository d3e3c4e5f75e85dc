package chromium

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

const (
	maxLogEntries = 1000
	maxLogLine    = 2000
)

// logs keeps a tab's latest console lines and uncaught errors.
type logs struct {
	mu      sync.Mutex
	entries [2][]browser.LogEntry
	// held counts the lines whose objects the page keeps alive for us.
	held int
}

func (l *logs) add(log browser.Log, entry browser.LogEntry) (release bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kept := l.entries[log]
	l.entries[log] = append(kept[max(len(kept)-maxLogEntries+1, 0):], entry)
	l.held++
	return l.held%maxLogEntries == 0
}

func (t *tab) followLogs(session *cdp.Session) {
	add := func(log browser.Log, entry browser.LogEntry) {
		if t.logs.add(log, entry) {
			cdp.Post(session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: "console"})
		}
	}
	cdp.On(session, runtime.ConsoleAPICalled, func(called runtime.EventConsoleAPICalled) {
		words := make([]string, len(called.Args))
		var args []browser.LogArgument
		room := maxLogLine
		for i, arg := range called.Args {
			words[i] = objectText(arg)
			if room -= len(arg.Type) + len(arg.Value); room >= 0 {
				args = append(args, browser.LogArgument{Type: string(arg.Type), Value: arg.Value})
			}
		}
		add(browser.ConsoleLog, browser.LogEntry{Type: string(called.Type), Text: cut(strings.Join(words, " "), maxLogLine), Args: args})
	})
	cdp.On(session, runtime.ExceptionThrown, func(thrown runtime.EventExceptionThrown) {
		details := thrown.ExceptionDetails
		entry := browser.LogEntry{
			Type: "error", Text: exceptionText(details), URL: cut(details.URL, maxNotice), Line: int(details.LineNumber), Column: int(details.ColumnNumber),
		}
		add(browser.ErrorLog, entry)
		t.faults.errorThrown(entry)
	})
}

func (t *tab) Logs(_ context.Context, log browser.Log, erase bool) ([]browser.LogEntry, error) {
	t.logs.mu.Lock()
	defer t.logs.mu.Unlock()
	entries := slices.Clone(t.logs.entries[log])
	if erase {
		t.logs.entries[log] = nil
	}
	return entries, nil
}

// objectText writes a value as the console shows it, one level deep.
func objectText(object *runtime.RemoteObject) string {
	var text string
	if object.Type == "string" && json.Unmarshal(object.Value, &text, jsontext.AllowInvalidUTF8(true)) == nil {
		return text
	}
	if object.Preview == nil || (object.Subtype != "" && object.Subtype != "array") {
		return cmp.Or(object.Description, string(object.Value), string(object.Type))
	}
	var parts []string
	for _, property := range object.Preview.Properties {
		if object.Subtype == "array" {
			parts = append(parts, property.Value)
		} else {
			parts = append(parts, property.Name+": "+property.Value)
		}
	}
	if object.Preview.Overflow {
		parts = append(parts, "…")
	}
	if object.Subtype == "array" {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// cut shortens text to about so many bytes, in memory of its own.
func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
