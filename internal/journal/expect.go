package journal

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"abrowse/browser"
	"abrowse/internal/flow"
)

const (
	maxExpectations  = 4
	maxPatternLength = 120
	// onlyNamed is the rank of a control without a state or a value. Many of them are a list that a framework has drawn anew.
	onlyNamed = 4
)

// rank orders a line by how much it says about what an action did. Lower says more.
func rank(line string) int {
	switch role := flow.Role(line); {
	case role == "url", role == "title", role == "confirm", role == "prompt":
		return 0
	case role == "alert", role == "status", role == "dialog", role == "alertdialog", role == "heading":
		return 1
	case strings.Contains(line, "[") && !strings.Contains(line, "[required]"):
		return 2
	case !strings.HasSuffix(line, `"`):
		return 3
	}
	return onlyNamed
}

func (e Entry) telling(most int) (lines []flow.Expectation) {
	hasWords := func(line string) bool { return strings.Contains(line, ` "`) || strings.Contains(line, ": ") }
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	var shown []string
	for i, line := range e.Shown {
		// A line with others below it may be there only to say where they are.
		isFrame := i+1 < len(e.Shown) && indent(e.Shown[i+1]) > indent(line)
		if line = strings.TrimSpace(line); hasWords(line) && !e.readsBack(line) && (!isFrame || rank(line) <= 1) && !slices.Contains(shown, line) {
			shown = append(shown, line)
		}
	}
	worth := func(line string) int {
		if e.entered != "" && !e.isPage && strings.Contains(line, e.entered) {
			return min(rank(line), 1)
		}
		return rank(line)
	}
	slices.SortStableFunc(shown, func(a, b string) int { return worth(a) - worth(b) })
	if named := slices.IndexFunc(shown, func(line string) bool { return worth(line) == onlyNamed }); named > 0 && len(shown)-named > 2 {
		shown = shown[:named]
	}
	if content := slices.IndexFunc(shown, func(line string) bool { return rank(line) > 0 }); e.isPage && content >= 0 {
		// A page is known by its address, its title and one line. The rest changes for reasons of its own.
		shown = shown[:content+1]
	}
	gone := slices.DeleteFunc(slices.Clone(e.Gone), func(line string) bool { return !hasWords(line) })
	for _, line := range shown[:min(len(shown), most-min(len(gone), 1))] {
		lines = append(lines, flow.Expectation{Pattern: line})
	}
	for _, line := range gone[:min(len(gone), most-len(lines), 2)] {
		lines = append(lines, flow.Expectation{Pattern: line, Absent: true})
	}
	return lines
}

// expectations are the entry's telling lines, with a star for what will differ next time. typed is all that the flow has entered.
func (e Entry) expectations(typed string) (expectations []flow.Expectation) {
	// What a scroll brings into view, and what an unsettled page shows, depend on the machine.
	byChance := e.unsteady || strings.HasPrefix(e.Command, "scroll") || e.Command == "mouse wheel"
	for _, expectation := range e.telling(maxExpectations) {
		strayTip := flow.Role(expectation.Pattern) == "tooltip" && e.Command != "hover"
		if strayTip || (byChance && rank(expectation.Pattern) > 0) {
			continue
		}
		expectation.Pattern = steady(expectation.Pattern, typed)
		// With a star, "no status: *" would also be about the line that took its place.
		if !slices.Contains(expectations, expectation) && (!expectation.Absent || !slices.ContainsFunc(e.Shown, expectation.Fits)) {
			expectations = append(expectations, expectation)
		}
	}
	return expectations
}

// readsBack reports whether the line is the field that the entry filled, which fill and type check by themselves.
func (e Entry) readsBack(line string) bool {
	if (e.Command != "fill" && e.Command != "type") || len(e.arguments) < 2 {
		return false
	}
	text := flow.Expand(e.arguments[1].Text, func(string) string { return browser.HiddenValue })
	return slices.Contains([]string{"textbox", "searchbox", "spinbutton"}, flow.Role(line)) && strings.HasSuffix(line, ": "+text)
}

// passing finds times, dates, durations, ids and tokens; and amounts, so that their digits are not taken for an id.
var passing = sync.OnceValue(func() *regexp.Regexp {
	const month = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?`
	return regexp.MustCompile(`(?P<passing>\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?|\d\d?[/.]\d\d?[/.]\d{2,4}\b|\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?|` +
		`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?:` + month + ` \d\d?\b(?:,? \d{4})?|\d\d? ` + month + `\b(?: \d{4})?)|` +
		`\d+ [a-z]+ ago\b|[\d.]+ ?ms\b|#\d+\b)|[$€£¥] ?[\d.,]+|\d+[.,]\d+|[\w-]+`)
})

func steady(line, typed string) string {
	isURL := flow.Role(line) == "url"
	var pattern strings.Builder
	from := 0
	for _, at := range passing().FindAllStringSubmatchIndex(line, -1) {
		part := line[at[0]:at[1]]
		if (at[2] >= 0 || isID(part, isURL)) && !strings.Contains(typed, part) {
			pattern.WriteString(line[from:at[0]] + "*")
			from = at[1]
		}
	}
	line = strings.NewReplacer(browser.HiddenValue, "*", "…", "*").Replace(pattern.String() + line[from:])
	if runes := []rune(line); len(runes) > maxPatternLength {
		return string(runes[:maxPatternLength]) + "*"
	}
	return line
}

func isID(word string, inURL bool) bool {
	if strings.ContainsAny(word, "$€£¥.,") {
		return false
	}
	digits := 0
	for _, char := range word {
		if char >= '0' && char <= '9' {
			digits++
		}
	}
	return digits >= 4 || (digits == len(word) && inURL) || (digits >= 2 && len(word) >= 8) || looksRandom(word)
}
