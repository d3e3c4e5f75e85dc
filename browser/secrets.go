package browser

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

// HiddenValue stands in every reply for the value of a secret.
const HiddenValue = "[hidden]"

const (
	maxSecrets = 100
	// Anything shorter would also blot out ordinary words and numbers.
	minRedactedLength = 6
	// A person's PIN or card code is that short, and replies leave it out where it is a word of its own.
	minShortLength = 3
)

// A secretList holds what was entered under AllowSensitive, in case a page repeats it.
type secretList struct {
	mu     sync.Mutex
	values []string
	// found and cards were in the page's fields, as of scanned. They are apart so that a page cannot crowd out values.
	found, cards []string
	scanned      time.Time
	// entered counts those too that are too short to keep.
	entered atomic.Int64
}

func (l *secretList) add(value string) {
	l.entered.Add(1)
	if len(value) >= minRedactedLength {
		l.addShort(value)
	}
}

func (l *secretList) addShort(value string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(value) >= minShortLength && !slices.Contains(l.values, value) {
		l.values = append(l.values[max(len(l.values)-maxSecrets+1, 0):], value)
	}
}

// Secrets returns the secrets that the session has entered or has found in fields, for its replies to leave out.
func (b *Browser) Secrets() []string {
	b.secrets.mu.Lock()
	defer b.secrets.mu.Unlock()
	return slices.Concat(b.secrets.values, b.secrets.found, b.secrets.cards)
}

// GivenSecrets are those of Secrets that the caller or the person gave, and no page chose.
func (b *Browser) GivenSecrets() []string {
	b.secrets.mu.Lock()
	defer b.secrets.mu.Unlock()
	return slices.Clone(b.secrets.values)
}

// SecretsEntered is a count that grows whenever a call enters a secret.
func (b *Browser) SecretsEntered() int64 { return b.secrets.entered.Load() }

// guardSecret is the one gate for every route by which text enters a page.
// held is what the field has already, because a card number can come key by key.
func (b *Browser) guardSecret(secretField bool, held, text string) error {
	if text == "" || (!secretField && !looksSecret(text) && (looksSecret(held) || !looksSecret(held+text))) {
		return nil
	}
	if !b.settings.AllowSensitive {
		return Errorf(CodeSensitive, "That is a password, card number, one-time code or private key, so nothing was entered. Ask the person to enter it in the browser, and go on when they have.")
	}
	b.secrets.add(text)
	return nil
}

func looksSecret(text string) bool {
	if strings.Contains(text, "-----BEGIN") && strings.Contains(text, "PRIVATE KEY") {
		return true
	}
	// Copied text has other spaces and dashes, and an input method other digits.
	text = strings.Map(func(r rune) rune {
		switch {
		case r >= '０' && r <= '９':
			return r - '０' + '0'
		case r != '\n' && unicode.In(r, unicode.White_Space, unicode.Dash):
			return ' '
		}
		return r
	}, text)
	notInNumber := func(r rune) bool { return (r < '0' || r > '9') && r != ' ' }
	return slices.ContainsFunc(strings.FieldsFunc(text, notInNumber), holdsCardNumber)
}

// holdsCardNumber looks at each run of whole groups, so that an expiry date after the number does not hide it.
func holdsCardNumber(run string) bool {
	groups := strings.FieldsFunc(run, func(r rune) bool { return r == ' ' || r == '-' })
	for first := range groups {
		digits := ""
		for _, group := range groups[first:] {
			if len(group) < 4 && len(digits) < 16 {
				break
			}
			if digits += group; len(digits) > 19 {
				break
			}
			if hasIssuer(digits) && passesLuhn(digits) {
				return true
			}
		}
	}
	return false
}

// The issuers' prefixes and lengths: Visa, Mastercard, American Express, Diners Club, JCB, Discover and UnionPay.
var issuers = [...]struct {
	from, to string
	lengths  []int
}{
	{"4", "4", []int{16, 19}},
	{"51", "55", []int{16}}, {"2221", "2720", []int{16}},
	{"34", "34", []int{15}}, {"37", "37", []int{15}},
	{"300", "305", []int{14}}, {"36", "36", []int{14}}, {"38", "39", []int{14, 16}},
	{"3528", "3589", []int{16}},
	{"6011", "6011", []int{16, 19}}, {"644", "659", []int{16, 19}}, {"62", "62", []int{16, 17, 18, 19}},
}

func hasIssuer(digits string) bool {
	for _, issuer := range issuers {
		if slices.Contains(issuer.lengths, len(digits)) {
			if prefix := digits[:len(issuer.from)]; prefix >= issuer.from && prefix <= issuer.to {
				return true
			}
		}
	}
	return false
}

func passesLuhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2%10 + digit/5
		}
		sum += digit
	}
	return sum%10 == 0
}
