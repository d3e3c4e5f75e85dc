package flow

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"abrowse/browser"
	"abrowse/internal/basic"
)

// The limits of a flow.
const (
	MaxBytes = 16 << 20
	maxSteps = 5000
)

// Parse reads a flow.
func Parse(text string) (flow Flow, _ error) {
	if len(text) > MaxBytes {
		return nil, browser.Errorf(browser.CodeTooLarge, "The flow is over %d MB. Split it.", MaxBytes>>20)
	}
	begun := false
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case !begun:
			if err := checkHeader(line); err != nil {
				return nil, err
			}
			begun = true
		default:
			err = flow.add(i+1, line)
		}
		if err != nil {
			return nil, browser.Errorf(browser.CodeInvalidInput, "Line %d of the flow %v.", i+1, err)
		}
	}
	switch {
	case len(flow) == 0:
		return nil, browser.Errorf(browser.CodeInvalidInput, "The flow has no steps. Write one with `abrowse journal export FILE`.")
	case len(flow) > maxSteps:
		return nil, browser.Errorf(browser.CodeTooLarge, "The flow has over %d steps. Split it.", maxSteps)
	}
	return flow, nil
}

func checkHeader(line string) error {
	stated, isFlow := strings.CutPrefix(strings.ToLower(basic.Squeeze(line)), header)
	number, err := strconv.Atoi(stated)
	switch {
	case !isFlow || err != nil:
		return browser.Errorf(browser.CodeInvalidInput, "The file is not a flow, which begins with the line `%s%d`. Write one with `abrowse journal export FILE`.", header, version)
	case number != version:
		return browser.Errorf(browser.CodeUnsupported, "The flow is of version %d, and this abrowse reads version %d. Update abrowse.", number, version)
	}
	return nil
}

func (f *Flow) add(number int, line string) error {
	rest, isExpectation := cutKeyword(line, "expect")
	if !isExpectation {
		words, err := parseWords(line)
		*f = append(*f, Step{Line: number, Words: words})
		return err
	}
	var expectation Expectation
	expectation.Pattern, expectation.Absent = cutKeyword(rest, "no")
	switch {
	case len(*f) == 0:
		return errors.New("expects something before the first step; move it below one")
	case expectation.Pattern == "":
		return errors.New(`expects nothing; add a line of a snapshot, such as heading "Thank you"`)
	}
	last := &(*f)[len(*f)-1]
	last.Expect = append(last.Expect, expectation)
	return nil
}

func cutKeyword(line, keyword string) (rest string, found bool) {
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	if !strings.EqualFold(line[:end], keyword) {
		return line, false
	}
	return strings.TrimSpace(line[end:]), true
}

func parseWords(line string) (words []Word, err error) {
	for line != "" {
		var word Word
		if line[0] == '[' {
			word.Element, line, err = parseElement(line[1:])
		} else {
			word, line, err = cutWord(line, unicode.IsSpace)
		}
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	return words, nil
}

func cutWord(text string, ends func(rune) bool) (_ Word, rest string, _ error) {
	if text[0] != '"' {
		end := strings.IndexFunc(text+" ", ends)
		return Word{Text: text[:end]}, strings.TrimSpace(text[end:]), nil
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return Word{}, "", errors.New(`has a quote that is not closed, or a bad escape; write \" for a quote and \\ for a backslash`)
	}
	plain, err := strconv.Unquote(quoted)
	return Word{Text: plain, Quoted: true}, strings.TrimSpace(text[len(quoted):]), err
}

var errElement = errors.New(`has an element that is not of the form [role "name" in "words"] or [role "name" 2 of 3]; a CSS selector goes in quotes`)

func parseElement(text string) (_ *browser.Locator, rest string, _ error) {
	var words []Word
	for text = strings.TrimSpace(text); !strings.HasPrefix(text, "]"); {
		if text == "" {
			return nil, "", errElement
		}
		word, rest, err := cutWord(text, func(r rune) bool { return r == ']' || unicode.IsSpace(r) })
		if err != nil {
			return nil, "", err
		}
		words, text = append(words, word), rest
	}
	if len(words) == 0 || words[0].Text == "" || (!words[0].Quoted && !isPlainWord(words[0].Text)) {
		return nil, "", errElement
	}
	element := &browser.Locator{Role: words[0].Text}
	if words = words[1:]; len(words) > 0 && words[0].Quoted {
		element.Name, words = words[0].Text, words[1:]
	}
	if len(words) > 1 && words[0].is("in") && words[1].Quoted {
		element.Within, words = words[1].Text, words[2:]
	} else if len(words) > 2 && words[1].is("of") {
		element.Nth, _ = strconv.Atoi(words[0].Text)
		element.Of, _ = strconv.Atoi(words[2].Text)
		if words = words[3:]; element.Nth < 1 || element.Nth > element.Of {
			return nil, "", errElement
		}
	}
	if element.Framed = len(words) == 1 && words[0].is("framed"); len(words) > 0 && !element.Framed {
		return nil, "", errElement
	}
	return element, strings.TrimSpace(text[1:]), nil
}
