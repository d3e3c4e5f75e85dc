package credentials

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// A Hider replaces credentials with a mark, and leaves the text around them as it is, so that JSON stays JSON.
type Hider struct {
	mark  string
	known map[string]bool
	// plain secrets are short, or only digits, and so can be part of anything. They count only as a whole value.
	plain []string
	// replacer is made from known when it is first needed.
	replacer *strings.Replacer
}

const (
	// minLearned keeps a cookie such as theme=dark from blotting out the word everywhere.
	minLearned  = 12
	minDistinct = 8
	// A number as long as a card's is no id or amount by chance.
	minCardNumber = 14
)

// NewHider returns a Hider that also knows the secrets by their value.
func NewHider(mark string, secrets []string) *Hider {
	h := &Hider{mark: mark, known: map[string]bool{}}
	for _, secret := range secrets {
		h.know(secret)
	}
	return h
}

func (h *Hider) know(secret string) {
	if secret == "" || h.known[secret] {
		return
	}
	if len(secret) < minDistinct || (len(secret) < minCardNumber && strings.Trim(secret, "0123456789") == "") {
		h.plain = append(h.plain, secret, url.QueryEscape(secret))
		return
	}
	quoted, _ := json.Marshal(secret)
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(secret)
	for _, spelling := range []string{secret, url.QueryEscape(secret), url.PathEscape(secret), escaped, string(quoted[1 : len(quoted)-1])} {
		h.known[spelling] = true
	}
	h.replacer = nil
}

// Learn remembers the credentials in a header, in case a body or an address repeats them under another name.
func (h *Hider) Learn(name, value string) {
	if !Named(name) {
		return
	}
	if strings.EqualFold(name, "Set-Cookie") {
		value, _, _ = strings.Cut(value, ";")
	}
	for _, word := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(` ;,="`, r) }) {
		if len(word) >= minLearned && strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789.") != "" {
			h.know(word)
		}
	}
}

// Header returns a header's value. Cookies keep their names and attributes, and an authorization its scheme.
func (h *Hider) Header(name, value string) string {
	hideCookie := func(cookie string) string { return cookie[:strings.Index(cookie, "=")+1] + h.mark }
	switch name = strings.ToLower(name); {
	case name == "cookie":
		cookies := strings.Split(value, ";")
		for i, cookie := range cookies {
			cookies[i] = hideCookie(cookie)
		}
		return strings.Join(cookies, ";")
	case name == "set-cookie":
		cookie, _, _ := strings.Cut(value, ";")
		return hideCookie(cookie) + value[len(cookie):]
	case strings.HasSuffix(name, "authorization"):
		if scheme, _, found := strings.Cut(value, " "); found && len(scheme) < minLearned {
			return scheme + " " + h.mark
		}
		return h.mark
	case Named(name):
		return h.mark
	}
	return h.Addresses(value)
}

// Values hides the secrets that it knows, and what has the form of a token or a private key.
func (h *Hider) Values(text string) string {
	if len(h.known) > 0 {
		if h.replacer == nil {
			var pairs []string
			// The longest first, since one secret can begin another.
			for _, secret := range slices.SortedFunc(maps.Keys(h.known), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
				pairs = append(pairs, secret, h.mark)
			}
			h.replacer = strings.NewReplacer(pairs...)
		}
		text = h.replacer.Replace(text)
	}
	for _, secret := range h.plain {
		text = h.hide(text, secret, func(text string, at int) span { return wholeValue(text, at, at+len(secret)) })
	}
	return h.hide(h.hide(text, "eyJ", webToken), "PRIVATE KEY-----", privateKey)
}

// Addresses is Values, and also hides the logins and the secret parameters of addresses and form data.
func (h *Hider) Addresses(text string) string {
	return h.hide(h.hide(h.Values(text), "=", parameter), "://", userInfo)
}

// Text is Addresses, and also hides the secret fields of JSON, scripts, markup and multipart forms.
func (h *Hider) Text(text string) string {
	text = h.hide(h.hide(h.Addresses(text), ":", field), "=", assignment)
	return h.hide(h.hide(h.hide(text, "<", markup), `; name="`, formPart), "Bearer ", bearer)
}

// Numbers hides each whole value of digits, spaces and dashes that passes the test.
func (h *Hider) Numbers(text string, isSecret func(string) bool) string {
	for _, opening := range []string{`"`, "=", "\n"} {
		text = h.hide(text, opening, func(text string, at int) span {
			end := len(text) - len(strings.TrimLeft(text[at+1:], "0123456789 +-"))
			if !isSecret(strings.ReplaceAll(text[at+1:end], "+", " ")) {
				return span{}
			}
			return wholeValue(text, at+1, end)
		})
	}
	return text
}

// A span is a credential's place in a text. bare is set for a JSON value that needs quotes around its mark.
type span struct {
	start, end int
	bare       bool
}

// hide asks find about each place where the sign stands.
func (h *Hider) hide(text, sign string, find func(text string, at int) span) string {
	var out strings.Builder
	copied := 0
	for from := 0; ; {
		offset := strings.Index(text[from:], sign)
		if offset < 0 {
			break
		}
		found := find(text, from+offset)
		if from += offset + len(sign); found.end <= found.start || found.start < copied {
			continue
		}
		out.WriteString(text[copied:found.start])
		if found.bare {
			out.WriteString(`"` + h.mark + `"`)
		} else {
			out.WriteString(h.mark)
		}
		copied, from = found.end, max(from, found.end)
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}
