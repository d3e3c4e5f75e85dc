package flow

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"abrowse/browser"
	"abrowse/internal/basic"
)

// A Sight is what a page showed, in the lines that expectations are about:
// a snapshot's without their refs, and url:, title:, dialogs and alerts.
type Sight struct {
	// Shown keeps each line's indent, which Holds ignores.
	Shown []string `json:"shown"`
	Gone  []string `json:"gone"`
}

// SightOf reads an action's outcome, or a snapshot put into one as its Changes.
func SightOf(outcome browser.Outcome) (sight Sight) {
	if outcome.Navigated || outcome.IsPage {
		sight.Shown = append(sight.Shown, "url: "+route(outcome.URL))
		if outcome.Title != "" {
			sight.Shown = append(sight.Shown, "title: "+basic.Squeeze(outcome.Title))
		}
	}
	if outcome.Dialog != nil {
		sight.Shown = append(sight.Shown, outcome.Dialog.Type+": "+basic.Squeeze(outcome.Dialog.Message))
	}
	for _, notice := range outcome.Notices {
		if strings.HasPrefix(notice.Kind, "alert") {
			sight.Shown = append(sight.Shown, "alert: "+basic.Squeeze(notice.Text))
		}
	}
	gone := false
	for line := range strings.Lines(outcome.Changes) {
		indent, node, _ := strings.Cut(line, "- ")
		switch {
		case strings.Trim(indent, " ") != "":
			gone = strings.TrimSpace(line) == "Gone:"
		case node == "" || strings.HasPrefix(node, "…"):
		case gone:
			sight.Gone = append(sight.Gone, withoutMarks(node))
		default:
			sight.Shown = append(sight.Shown, indent+withoutMarks(node))
		}
	}
	return sight
}

// route leaves out the origin, which differs between deployments, and the query, which may hold a secret.
func route(address string) string {
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest[strings.IndexAny(rest+"/", "/?#"):]
	}
	path, fragment, _ := strings.Cut(address, "#")
	path, _, _ = strings.Cut(path, "?")
	if fragment, _, _ = strings.Cut(fragment, "?"); strings.HasPrefix(fragment, "/") {
		path += "#" + fragment
	}
	return path
}

var (
	passingMarks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\[|, )(ref=e\d+|level=\d+|url=[^ \]]*)`) })
	states       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \[[a-z=, ]+\](:|$)`) })
)

func withoutMarks(line string) string {
	if strings.Contains(line, "=") {
		line = passingMarks().ReplaceAllStringFunc(line, func(mark string) string { return strings.Trim(mark[:1], ",") })
		line = strings.ReplaceAll(strings.ReplaceAll(line, "[, ", "["), " []", "")
	}
	return basic.Squeeze(line)
}

// HeldByChanges reports whether a step's own changes bear the expectation out.
func (e Expectation) HeldByChanges(changes Sight) bool {
	if e.Absent {
		return slices.ContainsFunc(changes.Gone, e.Fits)
	}
	return e.HeldByPage(changes)
}

// HeldByPage reports whether the whole page does.
func (e Expectation) HeldByPage(page Sight) bool {
	return slices.ContainsFunc(page.Shown, e.Fits) != e.Absent
}

// Fits reports whether the line is one that the expectation is about. What must be absent is so in any state.
func (e Expectation) Fits(line string) bool {
	pattern := withoutMarks(strings.TrimPrefix(e.Pattern, "- "))
	line = strings.TrimSpace(line)
	return matches(pattern, line) || (e.Absent && matches(pattern, states().ReplaceAllString(line, "$1")))
}

func matches(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

// Role returns the first word of a line or a pattern.
func Role(line string) string {
	line = strings.TrimSpace(line)
	return line[:strings.IndexAny(line+" ", " :")]
}
