// Package credentials finds what would let a reader act as the person (tokens,
// cookies, passwords, keys) in addresses, headers and bodies. It touches nothing.
package credentials

import (
	"strings"
	"unicode"
)

// Named reports whether a header, a parameter or a field of that name holds a credential.
func Named(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 {
		return false
	}
	// The last word says what the value is: token_type and passwordHint are about a secret, without being one.
	last := words[len(words)-1]
	if len(words) > 1 {
		switch pair := words[len(words)-2] + last; {
		case pair == "allowcredentials", pair == "withcredentials":
			return false
		case isSecretWord(pair):
			return true
		case last == "confirmation", last == "confirm", last == "value", last == "hash", last == "again":
			return isSecretWord(words[len(words)-2])
		}
	}
	return isSecretWord(last)
}

func isSecretWord(word string) bool {
	switch word {
	case "auth", "authentication", "authorization", "bearer", "cookie", "cookies", "credential", "credentials", "jwt", "csrf", "xsrf",
		"pass", "pwd", "pin", "otp", "totp", "cvv", "cvc", "csc", "cardnumber", "ccnumber", "session", "sid", "sig", "signature",
		"accesskey", "authkey", "privatekey", "secretkey", "sessionkey", "subscriptionkey", "functionskey",
		"authcode", "authorizationcode", "securitycode", "verificationcode", "recoverycode", "codeverifier",
		"samlresponse", "assertion", "tokens", "secrets", "passwords":
		return true
	}
	for _, ending := range [...]string{"token", "secret", "password", "passwd", "passcode", "passphrase", "apikey", "sessionid", "sessid"} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// namedInAddress adds the words that mean a credential only as a parameter, and only with a long value.
func namedInAddress(name, value string) bool {
	return Named(name) || (len(value) >= minLearned && (name == "code" || name == "key" || name == "ticket"))
}

// wordsOf splits X-API-Key, user[password2] and accessToken into lower-case words.
func wordsOf(name string) (words []string) {
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		start := 0
		for at := 1; at < len(part); at++ {
			if 'A' <= part[at] && part[at] <= 'Z' && 'a' <= part[at-1] && part[at-1] <= 'z' {
				words, start = append(words, strings.ToLower(part[start:at])), at
			}
		}
		words = append(words, strings.ToLower(part[start:]))
	}
	return words
}
