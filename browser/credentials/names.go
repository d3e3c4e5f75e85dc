// Package credentials finds what would let a reader act as the person (tokens,
// cookies, passwords, keys) in addresses, headers and bodies. It touches nothing.
package credentials

import (
	"strings"
	"unicode"
)

// Named reports whether a header, a parameter or a field of that name holds a credential.
func Named(name string) bool {
	// The last word says what the value is: token_type and passwordHint are about a secret, without being one.
	rest, last := cutLastWord(name)
	if _, before := cutLastWord(rest); before != "" {
		switch pair := before + last; {
		case pair == "allowcredentials", pair == "withcredentials":
			return false
		case isSecretWord(pair):
			return true
		case last == "confirmation", last == "confirm", last == "value", last == "hash", last == "again":
			return isSecretWord(before)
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

// cutLastWord takes the last word, in lower case, off a name such as X-API-Key, user[password2] or accessToken.
func cutLastWord(name string) (rest, word string) {
	name = strings.TrimRightFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	start := len(strings.TrimRightFunc(name, unicode.IsLetter))
	for at := len(name) - 1; at > start; at-- {
		if 'A' <= name[at] && name[at] <= 'Z' && 'a' <= name[at-1] && name[at-1] <= 'z' {
			start = at
			break
		}
	}
	return name[:start], strings.ToLower(name[start:])
}
