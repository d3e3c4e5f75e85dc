package boundary

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"abrowse/browser"
)

const (
	// A secret shorter than this is hidden only where it is a word of its own.
	longSecret = 6
	// maxKeyBlock is above the longest private key, with a snapshot's indentation.
	maxKeyBlock = 16 << 10
	keyMark     = "PRIVATE KEY"
)

// Redact hides private keys, and each secret, also as an address, a form, HTML or a JSON string would spell it.
func Redact(text string, secrets []string) string {
	// One secret may be the beginning of another.
	longestFirst := slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return len(b) - len(a) })
	for _, secret := range longestFirst {
		if secret != "" {
			text = hide(text, secret)
		}
	}
	return hideKeys(text)
}

var keyLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\\[nr])?([A-Za-z0-9+/]{16,}=*|[A-Za-z0-9+/]+=+(\s|\\|$))`)
})

// hideKeys takes only base64 from a key block, so that a page cannot use the markers to hide the rest of a reply.
func hideKeys(text string) string {
	var kept strings.Builder
	for {
		at := strings.Index(text, keyMark)
		if at < 0 {
			break
		}
		head, rest := text[:at+len(keyMark)], text[at+len(keyMark):]
		kept.WriteString(head)
		if text = rest; strings.Contains(head[max(len(head)-40, 0):], "-----BEGIN ") {
			block, _, _ := strings.Cut(rest[:min(len(rest), maxKeyBlock)], "-----END")
			kept.WriteString(keyLine().ReplaceAllString(block, "${1}"+browser.HiddenValue+"${3}"))
			text = rest[len(block):]
		}
	}
	if kept.Len() == 0 {
		return text
	}
	return kept.String() + text
}

func hide(text, secret string) string {
	var kept strings.Builder
	from := 0
	for at := 0; at < len(text); at++ {
		if char := text[at]; char != secret[0] && char != '%' && char != '\\' && char != '+' && char != '&' {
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

// An escape returns how much of the text's beginning stands for the byte, or 0.
type escape func(text string, wanted byte) int

// spelledLength returns how much of the text's beginning spells the secret, or 0. It tries each
// kind of escape by itself and never goes back, since a page may have chosen both strings.
func spelledLength(text, secret string) (longest int) {
	for _, escaped := range [...]escape{inAddress, inString, inHTML, func(string, byte) int { return 0 }} {
		at := 0
		for i := 0; i < len(secret) && at >= 0; i++ {
			if length := escaped(text[at:], secret[i]); length > 0 {
				at += length
			} else if at < len(text) && text[at] == secret[i] {
				at++
			} else {
				at = -1
			}
		}
		longest = max(longest, at)
	}
	return longest
}

func inAddress(text string, wanted byte) int {
	if wanted == ' ' && strings.HasPrefix(text, "+") {
		return 1
	}
	if len(text) >= 3 && text[0] == '%' {
		if value, err := strconv.ParseUint(text[1:3], 16, 8); err == nil && byte(value) == wanted {
			return 3
		}
	}
	return 0
}

func inString(text string, wanted byte) int {
	if kind := strings.IndexByte("\"\\/\n\r\t", wanted); kind >= 0 && len(text) >= 2 && text[0] == '\\' && text[1] == `"\/nrt`[kind] {
		return 2
	}
	return 0
}

func inHTML(text string, wanted byte) int {
	if kind := strings.IndexByte(`&<>"`, wanted); kind >= 0 {
		if entity := [...]string{"&amp;", "&lt;", "&gt;", "&quot;"}[kind]; strings.HasPrefix(text, entity) {
			return len(entity)
		}
	}
	return 0
}

func inWord(text string, at int) bool {
	if at < 0 || at >= len(text) {
		return false
	}
	char := text[at]
	return (char >= '0' && char <= '9') || (char|0x20 >= 'a' && char|0x20 <= 'z')
}
