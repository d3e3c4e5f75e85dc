// Package replay runs a flow and judges it. It is a client: each step is a
// request of its own, which meets the same guards as a typed command. It
// touches nothing but the flow's file and the function that sends those.
package replay

import (
	"context"
	"slices"
	"time"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/flow"
)

// A Verdict is how a replay ended.
type Verdict string

// The verdicts.
const (
	// Pass means that every step ran and every expectation held.
	Pass Verdict = "pass"
	// Fail means that the page did something other than the flow expects.
	Fail Verdict = "fail"
	// Inconclusive means that the replay could not tell.
	Inconclusive Verdict = "inconclusive"
)

// A Report is a verdict with its grounds. Only Reason is free of the page's words and the flow's.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Steps   int     `json:"steps"`
	// Held counts the expectations that held.
	Held    int `json:"held"`
	Skipped int `json:"skipped"`
	// The rest is about the step at which it ended, if it did not pass.
	Step     int          `json:"step,omitzero"`
	Line     int          `json:"line,omitzero"`
	Action   string       `json:"action,omitzero"`
	Reason   string       `json:"reason,omitzero"`
	Cause    browser.Code `json:"cause,omitzero"`
	Expected string       `json:"expected,omitzero"`
	Seen     []string     `json:"seen,omitempty"`
}

// Options say where and how a flow runs.
type Options struct {
	// Send runs a command and answers in JSON. With whole, the reply has no cap.
	Send func(ctx context.Context, step command.Step, whole bool) boundary.Reply
	// Secret returns the value of a flow's variable, or "".
	Secret func(name string) string
	// BaseURL replaces the origin at which the flow begins.
	BaseURL string
	// Patience is how long an expectation may take to come true.
	Patience time.Duration
}

// A stop ends a replay.
type stop struct {
	verdict  Verdict
	reason   string
	cause    browser.Code
	expected string
	seen     []string
}

func (s *stop) Error() string { return s.reason }

type replay struct {
	Options
	// origin is the one that BaseURL replaces.
	origin string
	tabs   flow.Tabs
	// strangers are the session's other tabs from before the replay.
	strangers []string
	held      int
}

// Run checks the whole flow, and then runs it until a step goes wrong.
func Run(ctx context.Context, steps flow.Flow, options Options) Report {
	r := &replay{Options: options}
	report := Report{Verdict: Pass}
	for i, step := range steps {
		if stopped := r.check(step); stopped != nil {
			return report.ended(i, step, stopped)
		}
	}
	if stopped := r.begin(ctx, steps); stopped != nil {
		return report.ended(0, steps[0], stopped)
	}
	for i, step := range steps {
		stopped := r.run(ctx, step)
		if report.Held = r.held; stopped != nil {
			return report.ended(i, step, stopped)
		}
		if step.IsSkipped() {
			report.Skipped++
		} else {
			report.Steps++
		}
	}
	if report.Held == 0 {
		report.Verdict, report.Reason = Inconclusive, "Every step ran, but the flow expects nothing. Add an expect line below a step."
	}
	return report
}

func (report Report) ended(index int, step flow.Step, stopped *stop) Report {
	report.Verdict, report.Reason, report.Cause, report.Expected, report.Seen = stopped.verdict, stopped.reason, stopped.cause, stopped.expected, stopped.seen
	report.Step, report.Line, report.Action = index+1, step.Line, step.String()
	if report.Verdict == Fail && report.Skipped > 0 {
		report.Verdict = Inconclusive
		report.Reason += " The cause may be a skipped step before it: put real steps in its place, or delete it."
	}
	return report
}

// blamesPage reports whether a failure is the page's doing, and not that of a guard, the network, the browser or the flow.
func blamesPage(code browser.Code) bool {
	return slices.Contains([]browser.Code{
		browser.CodeNotFound, browser.CodeHidden, browser.CodeDisabled, browser.CodeCovered, browser.CodeWrongElement, browser.CodeBadValue,
		browser.CodeNoOption, browser.CodeNoKey, browser.CodeNoEffect, browser.CodeDialogOpen, browser.CodeNoDialog,
	}, code)
}
