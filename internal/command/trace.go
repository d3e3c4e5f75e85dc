package command

import (
	"context"
	"fmt"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/session"
	"abrowse/internal/tracefile"
)

// traceStartInput is the input of trace start and profiler start.
type traceStartInput struct {
	Categories string `json:"categories,omitzero" placeholder:"LIST" help:"Trace categories, in place of the usual ones."`
}

type traceData struct {
	Path string `json:"path"`
	tracefile.Summary
}

// traceState is shared by trace and profiler, since a tab can record only one of them.
type traceState struct {
	command string
	stop    func(context.Context) (browser.Trace, error)
	// unsaved has ended, and waits for a path that can be written.
	unsaved *browser.Trace
}

const (
	profileCategories = "devtools.timeline,disabled-by-default-devtools.timeline,v8.execute,v8,disabled-by-default-v8.cpu_profiler,blink.user_timing"
	traceCategories   = profileCategories + ",blink.console,loading,latencyInfo,disabled-by-default-devtools.timeline.frame,disabled-by-default-devtools.timeline.stack"

	// traceEndLimit is apart from the timeout, because a trace whose end is cut short is lost.
	traceEndLimit = 2 * time.Minute
)

func init() {
	declareTracer("trace", "a trace of loading, scripts, layout and frames", traceCategories)
	declareTracer("profiler", "a profile of where scripts spend their time", profileCategories)
}

func declareTracer(name, what, categories string) {
	declare(Spec{Name: name + " start", Group: groupMeasure, Effect: Manages, Summary: "Begin " + what + ".", Example: name + " start"},
		func(ctx context.Context, c *Call, in traceStartInput) (Result, error) {
			state := session.State[traceState](c.Session)
			if state.command != "" {
				return Result{}, alreadyRecording(state.command)
			}
			wanted := strings.Fields(strings.ReplaceAll(in.Categories, ",", " "))
			if len(wanted) == 0 {
				wanted = strings.Split(categories, ",")
			}
			stop, err := browser.Use(ctx, c.Browser, "traces", func(ctx context.Context, meter browser.Meter) (func(context.Context) (browser.Trace, error), error) {
				return meter.StartTrace(ctx, wanted)
			})
			if err == nil {
				*state = traceState{command: name, stop: stop}
			}
			return Result{Said: "Recording this tab.", Data: startedData{true}}, err
		})
	declare(Spec{Name: name + " stop", Group: groupMeasure, Effect: Manages, Summary: "Save it for the Performance panel of DevTools, and name the slowest functions.", Example: name + " stop " + name + ".json"},
		func(ctx context.Context, c *Call, in saveToInput) (Result, error) {
			return c.saveTrace(ctx, name, in.Path)
		})
}

func (c *Call) saveTrace(ctx context.Context, name, wanted string) (Result, error) {
	state := session.State[traceState](c.Session)
	if state.command != name {
		return Result{}, notRecording(name)
	}
	if state.unsaved == nil {
		ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), traceEndLimit)
		defer cancel()
		trace, err := state.stop(ending)
		if err != nil {
			*state = traceState{}
			return Result{}, browser.Prefixed(err, "The recording is lost.")
		}
		// A trace names each request's address.
		exchanges, _ := c.exchanges(ctx, false)
		trace.JSON = []byte(c.Browser.Hider(exchanges...).Addresses(string(trace.JSON)))
		state.unsaved = &trace
	}
	trace := *state.unsaved
	path, err := c.save(wanted, name, ".json", trace.JSON)
	if err != nil {
		return Result{}, browser.Prefixed(err, "The recording has ended and is kept: run `%s stop` again.", name)
	}
	*state = traceState{}
	summary, err := tracefile.Summarize(trace.JSON)
	if err != nil {
		return Result{}, keptAt(path, browser.Errorf(browser.CodeInternal, "The browser's trace is not valid JSON."))
	}
	result := Result{Said: fmt.Sprintf("Saved %d events to %s", summary.Events, path), Data: traceData{path, summary}}
	if summary.LongTasks > 0 {
		result.Said += fmt.Sprintf("\n%s blocked the page, the longest for %.0f ms.", counted(summary.LongTasks, "long task"), summary.LongestTask)
	}
	var lines []string
	for _, f := range summary.Hottest {
		lines = append(lines, fmt.Sprintf("%.0f ms in %s (%s:%d)", f.Ms, short(f.Name, 80), short(f.URL, 200), f.Line))
	}
	if result.PageText = strings.Join(lines, "\n"); trace.Overflowed {
		result.Warning = "The buffer filled, and the end is missing. Record a shorter stretch."
	}
	return result, nil
}
