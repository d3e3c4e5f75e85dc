package boundary

import (
	"strings"
	"unicode/utf8"
)

// printable removes what a terminal would obey, and what hides text from a person or reorders it.
func printable(text string) string {
	var kept strings.Builder
	from := 0
	for at := 0; at < len(text); {
		if char := text[at]; (char >= ' ' && char < 0x7f) || char == '\n' || char == '\t' {
			at++
			continue
		}
		char, size := utf8.DecodeRuneInString(text[at:])
		if shown := standIn(char); shown != char || size == 1 {
			if kept.WriteString(text[from:at]); shown >= 0 {
				kept.WriteRune(shown)
			}
			from = at + size
		}
		at += size
	}
	if from == 0 {
		return text
	}
	kept.WriteString(text[from:])
	return kept.String()
}

// standIn is what is shown for a character beyond plain ASCII, or -1 for nothing.
func standIn(r rune) rune {
	switch {
	case r < 0xa0, r >= 0x202a && r <= 0x202e, r >= 0x2066 && r <= 0x2069, r >= 0xe0000 && r <= 0xe007f:
		return -1
	case r == 0x2028, r == 0x2029:
		return ' '
	}
	return r
}

// capText keeps at most so many characters (all for 0), and counts the rest.
func capText(text string, most int) (kept string, left int) {
	if most == 0 || len(text) <= most {
		return text, 0
	}
	count := 0
	for at := range text {
		if count == most {
			// Half a line of a snapshot could be half a ref, which is another ref.
			if end := strings.LastIndexByte(text[:at], '\n'); end > at*9/10 {
				at = end
			}
			return text[:at], utf8.RuneCountInString(text[at:])
		}
		count++
	}
	return text, 0
}
