package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"abrowse/evals/rig"
)

// A command is work that both command lines spell alike.
type command struct {
	key, work string
	goal      goal
	// calls are timed together.
	calls [][]string
	// wanted must be in the last call's output or, if there is one, in the file that it writes.
	wanted, file string
}

const (
	loadInFrame = `new Promise(done => { const frame = Object.assign(document.createElement("iframe"), {src: location.href, width: 1200, height: 700});` +
		`frame.onload = () => done(frame.remove()); document.body.prepend(frame) })`
	fiftyFetches = `Promise.all(Array.from({length: 50}, (_, n) => fetch("/docs/_static/pygments.css?" + n, {cache: "no-store"}).then(r => r.text()))).then(all => all.length)`
)

// harOf records what one call sends.
func harOf(key, work string, goal goal, wanted string, call ...string) command {
	calls := [][]string{{"network", "har", "start"}, call, {"network", "har", "stop", "./page.har"}}
	return command{key: key, work: work, goal: goal, calls: calls, wanted: wanted, file: "page.har"}
}

const (
	// commandRuns multiplies the runs, since these rows turn on a few percent.
	commandRuns     = 20
	commandPatience = 20 * time.Second
	// startUpWork is how long a new browser goes on working after its first page is open.
	startUpWork = 3 * time.Second
)

// commandRows times single commands on a page of the manual.
func (b *bench) commandRows(ctx context.Context) {
	page := b.url("docs-2500")
	commands := []command{
		{key: "title", work: "`get title`", goal: atMost(1.25), calls: [][]string{{"get", "title"}}, wanted: "JSON encoder"},
		{key: "eval", work: "`eval`", goal: atMost(1.25), calls: [][]string{{"eval", "'is ' + 6 * 7"}}, wanted: "is 42"},
		{key: "screenshot", work: "`screenshot`", goal: atMost(1), calls: [][]string{{"screenshot", "./page.png"}}, file: "page.png", wanted: "\x89PNG"},
		{key: "a11y", work: "`a11y`", goal: atMost(1), calls: [][]string{{"a11y"}}, wanted: "link-in-text-block"},
		harOf("har-load", "HAR of one page load", atMost(1), "jquery.js", "eval", loadInFrame),
		harOf("har-fetches", "HAR of 50 fetches", atMost(1), "pygments.css?49", "eval", fiftyFetches),
		// This is not the same work: abrowse's reload also waits for the page to settle, and answers with a snapshot.
		harOf("har-reload", "HAR of `reload`, ours with its snapshot", goal{}, page, "reload"),
	}
	commands = slices.DeleteFunc(commands, func(c command) bool { return !b.wants(c.key) })
	if len(commands) == 0 {
		return
	}
	progress("single commands")
	tools := []*rig.CLI{b.abrowse, b.agentBrowser}
	var failures [2]error
	for i, cli := range tools {
		_, failures[i] = cli.Print(ctx, session, "open", page)
	}
	time.Sleep(startUpWork)
	for _, c := range commands {
		// Milliseconds drift with the machine, so the tools take turns. A browser at rest takes no core.
		figures := alternate(commandRuns*b.runs, commandPatience, func(i int) (float64, error) {
			if failures[i] != nil {
				return 0, failures[i]
			}
			return c.run(ctx, tools[i])
		}, rig.Abrowse, rig.AgentBrowser)
		b.add(row{key: c.key, work: c.work, ours: figures[0], theirs: figures[1], goal: c.goal})
	}
	for _, cli := range tools {
		if err := cli.Stop(ctx); err != nil {
			progress(err)
		}
	}
}

func (c command) run(ctx context.Context, cli *rig.CLI) (float64, error) {
	var output string
	took, err := clock(func() (err error) {
		for _, args := range c.calls {
			if output, err = cli.Print(ctx, session, args...); err != nil {
				break
			}
		}
		return err
	})
	if err != nil || c.file == "" {
		return took, expect(c.wanted)(output, err)
	}
	path := filepath.Join(cli.Dir, c.file)
	written, err := os.ReadFile(path)
	return took, cmp.Or(expect(c.wanted)(string(written), err), os.Remove(path))
}
