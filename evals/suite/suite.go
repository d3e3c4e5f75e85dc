// Package suite holds multi-step tasks on real UI libraries. One script does
// each task with either tool, seeing only the replies; the page's own state
// says whether it was done. It touches the tools only through package rig.
package suite

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"abrowse/evals/rig"
)

// Tasks lists the suite.
func Tasks() []Task {
	return slices.Concat(muiTasks(), widgetTasks(), editorTasks(), pageTasks())
}

// An Outcome is how a task ended.
type Outcome string

// The outcomes.
const (
	Success Outcome = "success"
	// Failure means that a tool reported an error, or did not show what the script needed.
	Failure Outcome = "failure"
	// FalseSuccess means that every action was reported done, and the goal was not reached.
	FalseSuccess Outcome = "false success"
)

// A Cost is what a model would have spent, apart from its own time.
type Cost struct {
	Calls, Characters int
	Time              time.Duration
}

// A Result is one tool's attempt at one task.
type Result struct {
	Cost
	// Opening is the part of the time that went into opening the page.
	Opening time.Duration
	Outcome Outcome
	// Cause is nil on success.
	Cause error
}

// Run attempts the task on the site at origin, and writes each call and reply
// to the transcript. Starting the browser is not timed.
func (t Task) Run(ctx context.Context, cli *rig.CLI, origin string, transcript io.Writer) Result {
	if _, err := cli.JSON(ctx, session, "open", "about:blank"); err != nil {
		return Result{Outcome: Failure, Cause: err}
	}
	a := newAgent(cli, transcript)
	start := time.Now()
	scriptErr := a.open(ctx, origin+t.path)
	opening := time.Since(start)
	for _, next := range t.moves {
		if scriptErr == nil {
			scriptErr = next(ctx, a)
		}
	}
	var proofErr error
	if scriptErr == nil {
		proofErr = see(ctx, a, t.proof)
	}
	cost := Cost{Calls: a.memory().calls, Characters: a.memory().characters, Time: time.Since(start)}
	outcome, cause := Failure, scriptErr
	if scriptErr == nil {
		outcome, cause = t.judge(ctx, cli, proofErr)
	}
	return Result{Cost: cost, Opening: opening, Outcome: outcome, Cause: cause}
}

// judge asks the page, after every action was reported done.
func (t Task) judge(ctx context.Context, cli *rig.CLI, proofErr error) (Outcome, error) {
	verdict, err := cli.Eval(ctx, session, "!!("+t.goal+") || JSON.stringify(window.state)")
	switch {
	case err != nil:
		return Failure, fmt.Errorf("read the page's state: %w", err)
	case verdict != "true":
		return FalseSuccess, fmt.Errorf("wanted %s; the state is %s", t.goal, verdict)
	case proofErr != nil:
		return Failure, proofErr
	}
	return Success, nil
}

// A Score sums up one tool's results.
type Score struct {
	Successes, Failures, FalseSuccesses int
	// Cost covers the tasks that every tool got right, so that neither giving
	// up early nor waiting for a timeout counts.
	Cost
}

// Scores sums up results that are indexed by task, then by tool.
func Scores(results [][]Result) []Score {
	var scores []Score
	for _, attempts := range results {
		if scores == nil {
			scores = make([]Score, len(attempts))
		}
		shared := !slices.ContainsFunc(attempts, func(r Result) bool { return r.Outcome != Success })
		for tool, result := range attempts {
			score := &scores[tool]
			switch result.Outcome {
			case Success:
				score.Successes++
			case Failure:
				score.Failures++
			case FalseSuccess:
				score.FalseSuccesses++
			}
			if shared {
				score.Calls += result.Calls
				score.Characters += result.Characters
				score.Time += result.Time
			}
		}
	}
	return scores
}
