// Package flow is the text form of a recorded flow: its steps, their
// expectations, and how a page is held to those. It touches nothing.
package flow

import (
	"fmt"
	"strconv"
	"strings"

	"abrowse/browser"
)

const (
	version = 1
	header  = "abrowse flow "
	// Skipped begins a step that stands for something that was done, and that a replay cannot do.
	Skipped = "skipped"
)

// A Flow is steps in order.
type Flow []Step

// A Step is a command as on the command line, and what must hold after it.
type Step struct {
	// Line is where it stands in its file, from 1.
	Line   int
	Words  []Word
	Expect []Expectation
}

// A Word is bare, as a command's name or a flag is, or quoted, or an element.
type Word struct {
	// Text, if quoted, is a template (see Expand).
	Text    string
	Quoted  bool
	Element *browser.Locator
}

// An Expectation is a line that the page shows, or with Absent one that it no longer shows.
type Expectation struct {
	// Pattern has a star for any text.
	Pattern string
	Absent  bool
}

// Quote makes a word that stands for exactly the text.
func Quote(text string) Word { return Word{Text: Literal(text), Quoted: true} }

// Bare makes the words of a command's name.
func Bare(name string) (words []Word) {
	for word := range strings.FieldsSeq(name) {
		words = append(words, Word{Text: word})
	}
	return words
}

// IsSkipped reports whether the step only marks a gap.
func (s Step) IsSkipped() bool { return s.Words[0].is(Skipped) }

func (w Word) is(keyword string) bool { return !w.Quoted && strings.EqualFold(w.Text, keyword) }

// String is the file.
func (f Flow) String() string {
	var text strings.Builder
	text.WriteString(header + strconv.Itoa(version) + "\n")
	for _, name := range f.Secrets() {
		fmt.Fprintf(&text, "# ${%s} is read from %s%s.\n", name, SecretPrefix, name)
	}
	for i, step := range f {
		if i == 0 || len(step.Expect)+len(f[i-1].Expect) > 0 {
			text.WriteString("\n")
		}
		text.WriteString(step.String() + "\n")
		for _, expectation := range step.Expect {
			text.WriteString("  expect " + expectation.String() + "\n")
		}
	}
	return text.String()
}

// String is the step's own line.
func (s Step) String() string {
	words := make([]string, len(s.Words))
	for i, word := range s.Words {
		words[i] = word.String()
	}
	return strings.Join(words, " ")
}

func (w Word) String() string {
	switch {
	case w.Quoted:
		return strconv.Quote(w.Text)
	case w.Element == nil:
		return w.Text
	}
	element := *w.Element
	// A custom element's role is its tag, which the page chose.
	text := "[" + Word{Text: element.Role, Quoted: !isPlainWord(element.Role)}.String()
	if element.Name != "" {
		text += " " + strconv.Quote(element.Name)
	}
	if element.Within != "" {
		text += " in " + strconv.Quote(element.Within)
	}
	if element.Nth > 0 {
		text += fmt.Sprintf(" %d of %d", element.Nth, element.Of)
	}
	if element.Framed {
		text += " framed"
	}
	return text + "]"
}

func isPlainWord(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") == ""
}

func (e Expectation) String() string {
	if e.Absent {
		return "no " + e.Pattern
	}
	return e.Pattern
}
