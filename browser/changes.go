package browser

import "strings"

// The headings of Outcome.Changes, as changes.ts writes them.
const (
	changedHeading = "New or changed:\n"
	goneHeading    = "Gone:\n"
)

// JoinChanges appends one action's changes to those of the action before, without repeating a heading.
func JoinChanges(earlier, later string) string {
	if earlier == "" || later == "" {
		return earlier + later
	}
	if strings.LastIndex(earlier, changedHeading) > strings.LastIndex(earlier, "\n"+goneHeading) && !strings.HasPrefix(earlier, "In the frame") {
		later = strings.TrimPrefix(later, changedHeading)
	}
	return earlier + "\n" + later
}
