package browser

import (
	"strings"
	"testing"
)

func TestAddressCompletesWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{
		"example.com":                "https://example.com",
		"\ufeff example.com/a?b\r\n": "https://example.com/a?b",
		"//example.com":              "https://example.com",
		"HTTP://Example.com/Path":    "http://Example.com/Path",
		"example.com:8443":           "https://example.com:8443",
		"localhost:3000/login":       "http://localhost:3000/login",
		"app.localhost":              "http://app.localhost",
		"devbox:8080":                "http://devbox:8080",
		"127.0.0.1:443":              "https://127.0.0.1:443",
		"[::1]:5173":                 "http://[::1]:5173",
		"example.com/100%":           "https://example.com/100%",
		"About:Blank":                "about:blank",
	} {
		if got, err := Address(typed, true); got != want || err != nil {
			t.Errorf("Address(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestAModelOpensOnlyTheWeb(t *testing.T) {
	for _, typed := range []string{
		"", "file:///etc/hosts", " FILE:///etc/hosts", "javascript:alert(1)", "data:text/html,hi", "chrome://settings",
		"view-source:https://example.com", "about:version", "https://", "http:example.com", "two words",
	} {
		if got, err := Address(typed, true); CodeOf(err) != CodeInvalidInput {
			t.Errorf("Address(%q) = %q, %v", typed, got, err)
		}
	}
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"example.com", "localhost:3000", "fi\tle:///a", "https://a@b:1/c?d#e", "about:blank", "x:1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		address, err := Address(typed, true)
		if err != nil {
			return
		}
		if address != blankPage && !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
			t.Errorf("%q became %q", typed, address)
		}
		if again, err := Address(address, true); again != address {
			t.Errorf("%q became %q, and then %q (%v)", typed, address, again, err)
		}
	})
}
