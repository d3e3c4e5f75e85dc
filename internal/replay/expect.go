package replay

import (
	"context"
	"slices"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/basic"
	"abrowse/internal/command"
	"abrowse/internal/flow"
)

const (
	pollPause = 100 * time.Millisecond
	maxSeen   = 8
)

func (a answer) sight() flow.Sight {
	outcome := browser.Outcome{Changes: a.Changes, Dialog: a.Dialog, Notices: a.Notices}
	if a.Snapshot != nil {
		outcome.Page, outcome.Changes, outcome.IsPage = a.Page, *a.Snapshot, true
	} else if a.NewPage != nil {
		outcome.Page, outcome.Navigated = *a.NewPage, true
	}
	return flow.SightOf(outcome)
}

// expect takes the step's own changes as proof where it can, so that a toast counts and a passing step costs no snapshot.
func (r *replay) expect(ctx context.Context, expectations []flow.Expectation, got answer) *stop {
	changes := got.sight()
	open := slices.DeleteFunc(slices.Clone(expectations), func(e flow.Expectation) bool { return e.HeldByChanges(changes) })
	defer func() { r.held += len(expectations) - len(open) }()
	if len(open) == 0 {
		return nil
	}
	stopped := r.until(ctx, func() *stop {
		page, stopped := r.look(ctx)
		if stopped != nil {
			return stopped
		}
		if open = slices.DeleteFunc(open, func(e flow.Expectation) bool { return e.HeldByPage(page) }); len(open) == 0 {
			return nil
		}
		return &stop{verdict: Fail, reason: "The page is not as expected.", expected: open[0].String(), seen: nearest(open[0], changes, page)}
	})
	if stopped != nil && stopped.cause == browser.CodeDialogOpen && got.Dialog != nil {
		stopped.expected = open[0].String()
	}
	if stopped != nil && stopped.verdict == Fail && got.Pending != "" {
		stopped.verdict, stopped.reason = Inconclusive, "The page is not as expected, but it had not settled. Allow it more time with --settle."
		stopped.seen = append(stopped.seen, "pending: "+got.Pending)
	}
	return stopped
}

// until repeats an attempt that fails by the page's doing, while patience lasts.
func (r *replay) until(ctx context.Context, attempt func() *stop) *stop {
	for end := time.Now().Add(r.Patience); ; {
		stopped := attempt()
		if stopped == nil || stopped.verdict != Fail || stopped.cause == browser.CodeDialogOpen || time.Now().After(end) {
			return stopped
		}
		if basic.Sleep(ctx, pollPause) != nil {
			return &stop{verdict: Inconclusive, reason: "The replay was interrupted."}
		}
	}
}

func (r *replay) look(ctx context.Context) (flow.Sight, *stop) {
	page, stopped := r.send(ctx, "snapshot", command.Snapshot{}, true)
	if stopped != nil {
		return flow.Sight{}, stopped
	}
	titled, stopped := r.send(ctx, "get title", command.None{}, true)
	page.Page = browser.Page{URL: page.Origin, Title: titled.Title}
	return page.sight(), stopped
}

// nearest picks what to show as seen: the lines that should be absent, or else the step's
// changes and the page's lines of the expected role, the most alike first.
func nearest(expected flow.Expectation, changes, page flow.Sight) (seen []string) {
	role := flow.Role(expected.Pattern)
	for i, line := range slices.Concat(changes.Shown, page.Shown) {
		line = strings.TrimSpace(line)
		tells := i < len(changes.Shown) || flow.Role(line) == role
		if expected.Absent {
			tells = expected.Fits(line)
		}
		if tells && !slices.Contains(seen, line) && len(seen) < 1000 {
			seen = append(seen, line)
		}
	}
	wanted := strings.Fields(expected.Pattern)
	likeness := func(line string) int {
		return len(slices.DeleteFunc(strings.Fields(line), func(word string) bool { return !slices.Contains(wanted, word) }))
	}
	slices.SortStableFunc(seen, func(a, b string) int { return likeness(b) - likeness(a) })
	if len(seen) == 0 {
		return []string{"nothing like it, and nothing new after the step"}
	}
	return seen[:min(len(seen), maxSeen)]
}
