package command

import (
	"context"
	"fmt"
	"slices"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Steps is the input of steps and describe: the actions of one tool call.
type Steps struct {
	Steps []Step `json:"steps"`
}

func init() {
	declare(Spec{Name: "steps", Effect: Interacts, Summary: "Run actions in order, until one fails."}, runSteps)
}

// run runs another command in the same turn of the session.
func (c *Call) run(ctx context.Context, step Step) (Result, error) {
	command, input, err := step.decode()
	if err != nil {
		return Result{}, err
	}
	return c.invoke(ctx, command, input)
}

func runSteps(ctx context.Context, c *Call, in Steps) (Result, error) {
	confirmed, err := c.confirmedPlan(ctx, in)
	if err != nil {
		return Result{}, err
	}
	var done []Result
	for i, step := range in.Steps {
		settings := c.Request.settings()
		if confirmed != nil {
			settings.Approve = confirmed[i].approve
		}
		if i < len(in.Steps)-1 {
			settings.MinWait = 0
		}
		c.Browser = c.Session.Browser.With(settings)
		result, err := c.run(ctx, step)
		if len(in.Steps) == 1 {
			return result, err
		}
		if err != nil {
			failure := browser.Prefixed(err, "%s Step %d (%s) failed, and no later step ran.", ranBefore(i), i+1, step.Command)
			return Result{}, failure.Quoting(boundary.Lines(failure.PageText, c.spelledOut(merge(done)).PageText))
		}
		done = append(done, result)
	}
	return merge(done), nil
}

func ranBefore(step int) string {
	switch step {
	case 0:
		return "No step ran."
	case 1:
		return "Step 1 ran."
	}
	return fmt.Sprintf("Steps 1 to %d ran.", step)
}

// merge makes one result of a batch's. Changes to a page that a later step has left are of no use.
func merge(results []Result) Result {
	all := Result{Said: fmt.Sprintf("All %d steps ran.", len(results)), Data: None{}, Outcome: &browser.Outcome{}}
	for _, result := range results {
		all.PageText = boundary.Lines(all.PageText, result.PageText)
		if result.Outcome == nil {
			continue
		}
		before, now := all.Outcome, *result.Outcome
		if now.Reformatted != "" {
			now.Notices = append(now.Notices, browser.Notice{Kind: "the page rewrote a value as", Text: now.Reformatted})
		}
		now.Reformatted = ""
		now.Notices, now.NewTabs = slices.Concat(before.Notices, now.Notices), slices.Concat(before.NewTabs, now.NewTabs)
		now.Navigated = now.Navigated || before.Navigated
		if !now.IsPage {
			now.Changes = browser.JoinChanges(before.Changes, now.Changes)
		}
		all.Outcome = &now
	}
	return all
}
