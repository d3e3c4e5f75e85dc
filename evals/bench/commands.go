package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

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

// commandRows times single commands on a page of the manual.
func (b *bench) commandRows(ctx context.Context) {
	page := b.url("docs-2500")
	commands := []command{
		{key: "title", work: "`get title`", goal: atMost(1.25), calls: [][]string{{"get", "title"}}, wanted: "JSON encoder"},
		{key: "eval", work: "`eval`", goal: atMost(1.25), calls: [][]string{{"eval", "'is ' + 6 * 7"}}, wanted: "is 42"},
		{key: "screenshot", work: "`screenshot`", goal: atMost(1), calls: [][]string{{"screenshot", "./page.png"}}, file: "page.png", wanted: "\x89PNG"},
		{key: "a11y", work: "`a11y`", goal: atMost(1), calls: [][]string{{"a11y"}}, wanted: "link-in-text-block"},
		{key: "har", work: "HAR of one reload", goal: atMost(1), file: "page.har", wanted: page, calls: [][]string{
			{"network", "har", "start"}, {"reload"}, {"network", "har", "stop", "./page.har"},
		}},
		// abrowse's reload also waits for the page to settle and reads it. Here both tools do the same.
		{key: "har-fetches", work: "HAR of 50 fetches", goal: atMost(1), file: "page.har", wanted: "pygments.css?49", calls: [][]string{
			{"network", "har", "start"},
			{"eval", "Promise.all(Array.from({length: 50}, (_, n) => fetch('/docs/_static/pygments.css?' + n, {cache: 'no-store'}).then(r => r.text()))).then(all => all.length)"},
			{"network", "har", "stop", "./page.har"},
		}},
	}
	commands = slices.DeleteFunc(commands, func(c command) bool { return !b.wants(c.key) })
	if len(commands) == 0 {
		return
	}
	progress("single commands")
	figures := map[string][]figure{}
	b.both(ctx, func(cli *rig.CLI) figure {
		_, err := cli.Print(ctx, session, "open", page)
		for _, c := range commands {
			result := figure{tool: cli.Name, err: err}
			if err == nil {
				result = b.median(cli.Name, func() (float64, error) { return c.run(ctx, cli) })
			}
			figures[c.key] = append(figures[c.key], result)
		}
		return figure{}
	})
	for _, c := range commands {
		b.add(row{key: c.key, work: c.work, ours: figures[c.key][0], theirs: figures[c.key][1], goal: c.goal})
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
