package boundary

import (
	"slices"
	"strconv"
	"strings"

	"abrowse/browser"
)

// A secret shorter than this is hidden only where it is a word of its own.
const longSecret = 6

// Redact hides each secret, also as an address, a form or a JSON string would spell it.
func Redact(text string, secrets []string) string {
	// One secret may be the beginning of another.
	longestFirst := slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return len(b) - len(a) })
	for _, secret := range longestFirst {
		if secret != "" {
			text = hide(text, secret)
		}
	}
	return text
}

func hide(text, secret string) string {
	var kept strings.Builder
	from := 0
	for at := 0; at < len(text); at++ {
		if text[at] != secret[0] && strings.IndexByte(`%\+`, text[at]) < 0 {
			continue
		}
		length := spelledLength(text[at:], secret)
		if length == 0 || (len(secret) < longSecret && (inWord(text, at-1) || inWord(text, at+length))) {
			continue
		}
		kept.WriteString(text[from:at] + browser.HiddenValue)
		from = at + length
		at = from - 1
	}
	if from == 0 {
		return text
	}
	return kept.String() + text[from:]
}

// spelledLength returns how much of the text's beginning spells the secret, or 0.
func spelledLength(text, secret string) int {
	if text == "" || secret == "" {
		return 0
	}
	wanted := secret[0]
	// The longest spelling of a byte comes first: %XX, a backslash's escape, the byte itself.
	for i, fits := range [...]bool{
		len(text) >= 3 && text[0] == '%' && isHex(text[1:3], wanted),
		len(text) >= 2 && text[0] == '\\' && text[1] == wanted && strings.IndexByte(`"\/`, wanted) >= 0,
		text[0] == wanted || (text[0] == '+' && wanted == ' '),
	} {
		if !fits {
			continue
		}
		if rest := spelledLength(text[3-i:], secret[1:]); rest > 0 || len(secret) == 1 {
			return 3 - i + rest
		}
	}
	return 0
}

func isHex(digits string, wanted byte) bool {
	value, err := strconv.ParseUint(digits, 16, 8)
	return err == nil && byte(value) == wanted
}

func inWord(text string, at int) bool {
	if at < 0 || at >= len(text) {
		return false
	}
	char := text[at]
	return (char >= '0' && char <= '9') || (char|0x20 >= 'a' && char|0x20 <= 'z')
}
