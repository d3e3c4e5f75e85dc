package browser

import (
	"strconv"
	"strings"
	"unicode"

	"abrowse/internal/basic"
)

// A textVerdict says what became of the text that was entered in a field.
type textVerdict int

const (
	textKept textVerdict = iota
	// textReformatted: every letter and digit is there, in a form of the page's choosing.
	textReformatted
	textRefused
)

// judgeText compares a field's value with the text entered. f is the field as
// it was before; held is the part of its value that was meant to stay.
func judgeText(f field, held, text, value string) textVerdict {
	if f.Kind == "editor" {
		// Editors have their own ways with line breaks and spaces.
		held, text, value = basic.Squeeze(held), basic.Squeeze(text), basic.Squeeze(value)
	}
	if held != "" {
		return judgeInsertion(held, text, value)
	}
	// The browser spells a domain with accents in ASCII.
	if name, _, _ := strings.Cut(text, "@"); f.Type == "email" && strings.HasPrefix(value, name+"@") && strings.Contains(value, "xn--") && value != f.Value {
		return textReformatted
	}
	if value == text {
		return textKept
	}
	if wanted, err := strconv.ParseFloat(text, 64); err == nil && isOtherNumber(wanted, text, value) {
		return textRefused
	}
	wanted, got, old := gist(text), gist(value), gist(f.Value)
	switch {
	case wanted == got && (wanted != "" || text == "" || strings.TrimSpace(text) == strings.TrimSpace(value)):
		return textReformatted
	case wanted == "" && text == "" && got != old && len(got) <= 3:
		// An emptied mask keeps its fixed part, such as "+1".
		return textReformatted
	case wanted == "" || !strings.Contains(got, wanted) || (old != "" && strings.Contains(got, old) && !strings.Contains(wanted, old) && len(got) >= len(old)+len(wanted)):
		return textRefused
	}
	return textReformatted
}

// judgeInsertion allows for the caret having been anywhere, and for a selection having been typed over.
func judgeInsertion(held, text, value string) textVerdict {
	switch {
	case value == held && text != "":
		return textRefused
	case strings.Contains(value, text) && (len(value) >= len(held)+len(text) || !strings.HasPrefix(value, held)):
		return textKept
	case strings.Contains(gist(value), gist(text)) && (len(gist(value)) >= len(gist(held))+len(gist(text)) || !strings.HasPrefix(gist(value), gist(held))):
		return textReformatted
	}
	return textRefused
}

// isOtherNumber catches a mask that has dropped or added a sign, a digit or a decimal point: 12.5 is not 125.
func isOtherNumber(wanted float64, text, value string) bool {
	number := strings.TrimFunc(value, func(r rune) bool { return !unicode.IsDigit(r) && r != '-' && r != '.' })
	if !strings.ContainsAny(text, ".-") {
		// Digits alone may be a phone number or a date, so only what reads as an amount is judged.
		whole, cents, _ := strings.Cut(strings.Replace(number, ",", ".", 1), ".")
		got, err := strconv.ParseFloat(whole+"."+cents, 64)
		isDay := number == value && len(whole) == 2 && len(cents) == 2
		return err == nil && got != wanted && len(cents) <= 2 && !isDay && !strings.HasPrefix(value, "+")
	}
	for _, marks := range []*strings.Replacer{strings.NewReplacer(",", "", " ", ""), strings.NewReplacer(".", "", ",", ".", " ", "")} {
		if got, err := strconv.ParseFloat(marks.Replace(number), 64); err == nil && got == wanted {
			return false
		}
	}
	return true
}

// gist is what a mask must keep: all but punctuation, spacing and letter case.
func gist(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.So) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.ReplaceAll(text, "ß", "ss"))
}
