package journal

import (
	"cmp"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/flow"
)

// Replay says what becomes of a command in a flow.
type Replay int

// The kinds. Only a Step's and a Script's input is kept.
const (
	// Step is repeated.
	Step Replay = iota
	// Script may hold a secret that nothing marks, so it is exported only when that is asked for.
	Script
	// Gap may change the page, and cannot be repeated: its input is a cookie, a header or the like.
	Gap
	// Aside leaves the page alone, as a recording does.
	Aside
)

// ReplayOf lists what is safe to keep, so that a new command's input is left out until it is listed.
func ReplayOf(command string) Replay {
	first, rest, _ := strings.Cut(command, " ")
	second, _, _ := strings.Cut(rest, " ")
	among := func(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
	switch {
	case among(first, "open back forward reload pushstate click dblclick hover drag tap swipe scroll scrollintoview mouse "+
		"fill type focus select check uncheck press keydown keyup keyboard upload download dialog wait frame window"),
		first == "clipboard" && among(second, "copy paste"),
		first == "tab" && among(second, "new close"), command == "tab",
		first == "set" && among(second, "viewport device geo offline media cache"):
		return Step
	case first == "eval":
		return Script
	case among(first, "find steps attach session record trace profiler highlight react"), among(second, "har reveal save"):
		return Aside
	}
	return Gap
}

// Selectors returns the arguments that may name an element.
func Selectors(arguments []flow.Argument) (selectors []string) {
	for _, argument := range arguments {
		if namesElement(argument) {
			selectors = append(selectors, argument.Text)
		}
	}
	return selectors
}

func namesElement(argument flow.Argument) bool {
	return strings.HasPrefix(argument.Field, "target") || argument.Field == "to" || argument.Field == "selector"
}

// words spells an action's input without refs and secrets. What cannot be spelled so makes it a Gap.
func (n *secretNames) words(action Action) (words []flow.Word, replay Replay) {
	replay, size := action.Replay, 0
	label := cmp.Or(action.Outcome, &browser.Outcome{}).Element.Name
	for _, argument := range action.Arguments {
		word := flow.Quote(argument.Text)
		isEntered := slices.Contains([]string{"text", "key", "key-refs"}, argument.Field) && action.Command != "wait"
		switch locator, located := action.Locators.Of(argument.Text); {
		case argument.Field == "key-refs" || (argument.Field == "" && argument.Text == "--key-refs"):
			continue
		case !argument.IsText:
			word = flow.Word{Text: argument.Text}
		case namesElement(argument) && located:
			word = flow.Word{Element: &locator}
		case namesElement(argument) && browser.Select(argument.Text).By == "ref":
			replay = Gap
		case isEntered && action.Err != nil:
			// It may be a secret that was refused, or that never reached its field.
			word.Text = browser.HiddenValue
		case isEntered && argument.Text != "" && (action.EnteredSecret || (argument.Field == "text" && (namesSecret(label) || looksRandom(argument.Text)))):
			word.Text = n.variable(label, argument.Text)
		case argument.Field == "url":
			word.Text = n.address(argument.Text)
		case argument.Field == "fn":
			replay = Script
		case namesSecret(argument.Field) && !isEntered:
			word.Text = n.variable(argument.Field, argument.Text)
		}
		if size += len(argument.Text); size > maxInput {
			return nil, Gap
		}
		words = append(words, word)
	}
	return words, replay
}
