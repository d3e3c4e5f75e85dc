package main

import (
	"context"
	"fmt"
	"time"

	"abrowse/evals/rig"
)

// rest is the pause before an open, in which a tool finishes what it does in
// the background. A person takes longer between two requests.
const rest = 700 * time.Millisecond

// sessionRows measures what it costs to start and to keep sessions.
func (b *bench) sessionRows(ctx context.Context) {
	if b.wants("first-open") {
		progress("first open")
		ours, theirs := b.both(ctx, func(cli *rig.CLI) figure { return b.coldOpen(ctx, cli, "document.title", "small") })
		b.add(row{key: "first-open", work: "First open, nothing running", ours: ours, theirs: theirs, goal: timesBetter(1.3)})
	}
	if !b.wants("further-open", "memory") {
		return
	}
	progress("eight sessions")
	memory := map[string]figure{}
	ours, theirs := b.both(ctx, func(cli *rig.CLI) figure {
		var times []float64
		for n := range 8 {
			took, err := b.timeOpen(ctx, cli, fmt.Sprint("s", n), "document.title", "small")
			if err != nil {
				memory[cli.Name] = figure{tool: cli.Name, err: err}
				return figure{err: err}
			}
			times = append(times, took)
			time.Sleep(rest)
		}
		megabytes, err := cli.Megabytes()
		memory[cli.Name] = figure{tool: cli.Name, value: megabytes, err: err}
		return figure{value: middle(times[1:])}
	})
	if b.wants("further-open") {
		b.add(row{key: "further-open", work: "Opening a further session", ours: ours, theirs: theirs, goal: timesBetter(4)})
	}
	if b.wants("memory") {
		b.add(row{
			key: "memory", work: "Memory (PSS) of 8 sessions", unit: "MB",
			ours: memory[rig.Abrowse], theirs: memory[rig.AgentBrowser], goal: timesBetter(3),
		})
	}
}

// coldOpen times an open with no daemon and no browser running.
func (b *bench) coldOpen(ctx context.Context, cli *rig.CLI, expression, wanted string, flags ...string) figure {
	var times []float64
	for range min(b.runs, 5) {
		if err := cli.Stop(ctx); err != nil {
			return figure{err: err}
		}
		took, err := b.timeOpen(ctx, cli, session, expression, wanted, flags...)
		if err != nil {
			return figure{err: err}
		}
		times = append(times, took)
	}
	return figure{value: middle(times)}
}

// timeOpen opens the small page, where the expression must then give the wanted text.
func (b *bench) timeOpen(ctx context.Context, cli *rig.CLI, session, expression, wanted string, flags ...string) (float64, error) {
	took, err := clock(func() error {
		_, err := cli.Print(ctx, session, append(flags, "open", b.url("small"))...)
		return err
	})
	if err != nil {
		return 0, err
	}
	return took, expect(wanted)(cli.Print(ctx, session, append(flags, "eval", expression)...))
}
