package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"
)

// The headings of Outcome.Changes, as changes.ts writes them.
const (
	changedHeading = "New or changed:\n"
	goneHeading    = "Gone:\n"
	briefHeading   = "Shown for a moment:\n"
)

// JoinChanges appends one action's changes to those of the action before, without repeating a heading.
func JoinChanges(earlier, later string) string {
	if earlier == "" || later == "" {
		return earlier + later
	}
	if strings.LastIndex(earlier, changedHeading) > max(strings.LastIndex(earlier, "\n"+goneHeading), strings.LastIndex(earlier, "\n"+briefHeading)) && !strings.HasPrefix(earlier, "In the frame") {
		later = strings.TrimPrefix(later, changedHeading)
	}
	return earlier + "\n" + later
}

const (
	askDrift function[settled] = "drift"

	// Frames that an action did not touch get this long and this much room, since most are advertisements.
	driftLimit  = time.Second
	driftBudget = 2000
)

func (a *action) frameChanges(ctx context.Context, d *document, answer settled) string {
	return "In the frame " + d.ownerRef + ":\n" + a.textOf(ctx, d, answer).Text + "\n"
}

// driftIn lists the changes in the cross-origin frames that the caller has seen
// and the action has not touched, but for those just shown whole.
func (a *action) driftIn(ctx context.Context, parent *document, justShown []frameLine) (changes string) {
	if len(parent.children) == 0 {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, driftLimit)
	defer cancel()
	inPageOrder := func(a, b *document) int {
		return cmp.Or(len(a.ownerRef)-len(b.ownerRef), strings.Compare(a.ownerRef, b.ownerRef))
	}
	for _, d := range slices.SortedFunc(maps.Values(parent.children), inPageOrder) {
		if !d.shown || slices.ContainsFunc(justShown, func(line frameLine) bool { return line.Ref == d.ownerRef }) {
			continue
		}
		if !slices.Contains(a.watched, d) {
			answer, err := askDrift.call(ctx, d, snapshotRequest{Budget: driftBudget})
			// A frame that is gone or busy is not asked again until it is next shown.
			if d.shown = err == nil; d.shown && answer.View != nil && answer.View.Text != "" {
				changes += a.frameChanges(ctx, d, answer)
			}
		}
		changes += a.driftIn(ctx, d, nil)
	}
	return changes
}
