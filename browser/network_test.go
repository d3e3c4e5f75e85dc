package browser_test

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"abrowse/browser"
)

func TestAPatternWithStarsMatchesAsItsRegularExpressionDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern, address := rapid.StringMatching(`[ab]{0,2}\*[ab/*]{0,5}`).Draw(t, "pattern"), rapid.StringMatching(`[abB/]{0,7}`).Draw(t, "address")
		want := regexp.MustCompile("(?i)^" + strings.ReplaceAll(pattern, "*", ".*") + "$").MatchString(address)
		if browser.URLPattern(pattern).Matches(address) != want || (want && !browser.URLPattern(pattern).Matches(address+"?q=1")) {
			t.Fatalf("want %v", want)
		}
	})
}
