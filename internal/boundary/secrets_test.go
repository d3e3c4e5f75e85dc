package boundary_test

import (
	"net/url"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"abrowse/internal/boundary"
)

func TestRedactFindsASecretInEachSpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`Z[ -~é]{5,20}`).Draw(t, "secret")
		quoted := strconv.Quote(secret)
		for _, spelled := range []string{secret, url.QueryEscape(secret), url.PathEscape(secret), quoted[1 : len(quoted)-1]} {
			got := boundary.Redact("<"+spelled+">", []string{secret})
			if got != "<[hidden]>" {
				t.Fatalf("%q became %q", spelled, got)
			}
		}
	})
}

func TestRedactTakesShortSecretsAsWordsAndLongOnesFirst(t *testing.T) {
	got := boundary.Redact("pin=482 [ref=e482] 14820 hunter2024", []string{"482", "hunter", "hunter2024"})
	if want := "pin=[hidden] [ref=e482] 14820 [hidden]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
