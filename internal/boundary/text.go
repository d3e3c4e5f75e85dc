package boundary

import (
	"strings"
	"unicode/utf8"
)

// printable removes what a terminal would obey, and what hides text from a person or reorders it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r < 0x7f, r == '\n', r == '\t':
			return r
		case r < 0xa0, r >= 0x202a && r <= 0x202e, r >= 0x2066 && r <= 0x2069, r >= 0xe0000 && r <= 0xe007f:
			return -1
		case r == 0x2028, r == 0x2029:
			return ' '
		}
		return r
	}, text)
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
