package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"abrowse/evals/rig"
	"abrowse/evals/suite"
)

func (b *bench) keyboardRow(ctx context.Context) {
	if !b.wants("keyboard") {
		return
	}
	progress("the virtual keyboard")
	ours, theirs := b.both(ctx, func(cli *rig.CLI) figure {
		return b.median(cli.Name, func() (float64, error) {
			result := suite.OneWord().Run(ctx, cli, b.origin, io.Discard)
			return milliseconds(result.Time - result.Opening), result.Cause
		})
	})
	b.add(row{key: "keyboard", work: "A five-letter word on the virtual keyboard, verified", ours: ours, theirs: theirs, goal: timesBetter(4)})
}

func (b *bench) taskRows(ctx context.Context) {
	if !b.wants("tasks") {
		return
	}
	progress("the task suite")
	tasks := suite.Tasks()
	results := make([][]suite.Result, len(tasks))
	b.both(ctx, func(cli *rig.CLI) figure {
		for i, task := range tasks {
			results[i] = append(results[i], task.Run(ctx, cli, b.origin, io.Discard))
		}
		return figure{}
	})
	scores := suite.Scores(results)
	var err error
	if scores[0].Calls == 0 {
		err = errors.New("no task was done by both tools")
	}
	add := func(work, unit string, goal goal, pick func(suite.Score) float64) {
		b.add(row{
			key: "tasks", work: "Task suite, " + work, unit: unit, goal: goal,
			ours: figure{value: pick(scores[0]), err: err}, theirs: figure{tool: rig.AgentBrowser, value: pick(scores[1]), err: err},
		})
	}
	add("time", "", timesBetter(3), func(s suite.Score) float64 { return milliseconds(s.Time) })
	add("tool calls", "calls", timesBetter(2), func(s suite.Score) float64 { return float64(s.Calls) })
	add("characters read", "chars", timesBetter(3), func(s suite.Score) float64 { return float64(s.Characters) })

	table := fmt.Sprintf("| Of %d tasks | Successes | Failures | False successes |\n|---|--:|--:|--:|\n", len(tasks))
	for i, tool := range []string{rig.Abrowse, rig.AgentBrowser} {
		table += fmt.Sprintf("| %s | %d | %d | %d |\n", tool, scores[i].Successes, scores[i].Failures, scores[i].FalseSuccesses)
	}
	b.tables = append(b.tables, table)
}
