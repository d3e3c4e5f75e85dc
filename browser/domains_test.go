package browser_test

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"abrowse/browser"
)

func mustDomains(t testing.TB, list string) browser.Domains {
	t.Helper()
	domains, err := browser.ParseDomains(list)
	if err != nil {
		t.Fatal(err)
	}
	return domains
}

func TestDomainsMatchWholeLabels(t *testing.T) {
	domains := mustDomains(t, "\ufeff Shop.Example , *.example.org,https://bücher.example/\r\n127.0.0.1,[::1]")
	for address, want := range map[string]bool{
		"https://shop.example/a?b#c": true, "HTTP://SHOP.example.:8080": true, "wss://user:pw@shop.example/": true,
		"https://example.org": true, "https://a.b.example.org": true, "https://xn--bcher-kva.example": true, "https://BÜCHER.example": true,
		"http://127.0.0.1:3000/": true, "http://[::1]:3000/": true, "about:blank": true, "data:text/html,hi": true,

		"https://www.shop.example": false, "https://myshop.example": false, "https://shop.example.net": false, "https://badexample.org": false,
		"https://shop.example@other.example": false, `https://other.example\@shop.example`: false, "https://other.example#@shop.example": false,
		"https://other.example?.example.org": false, "http://localhost": false, "http://127.0.0.2": false, "https:shop.example": false,
		"file:///etc/hosts": false, "chrome://settings": false, "about:settings": false, "view-source:https://shop.example": false, "": false,
	} {
		if got := domains.Allows(address); got != want {
			t.Errorf("Allows(%q) = %t", address, got)
		}
	}
	if !mustDomains(t, "").Allows("file:///anything") {
		t.Error("no list must mean no limit")
	}
}

func TestDomainsRefuseWhatIsNoHost(t *testing.T) {
	for _, list := range []string{",", " ", "*", "a*.example", "example.com:8080", "example.com/path", "*.127.0.0.1", "a..b", "0x7f.1", "a;b", "a%2eb", "a?b"} {
		if _, err := browser.ParseDomains(list); browser.CodeOf(err) != browser.CodeInvalidInput {
			t.Errorf("%q: %v", list, err)
		}
	}
}

func TestDomainsAllowOnlyWhatIsBelowAWildcard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[ab]{1,2}(\.[ab]{1,2}){0,3}`)
		parent, host := name.Draw(t, "parent"), name.Draw(t, "host")
		domains, _ := browser.ParseDomains("*." + strings.ToUpper(parent))
		if want := strings.HasSuffix("."+host, "."+parent); domains.Allows("https://"+host+"/"+parent) != want {
			t.Fatalf("want %t", want)
		}
	})
}

func FuzzDomains(f *testing.F) {
	f.Add("a.example,*.b.example", `https://x@a.example:1/\`)
	f.Fuzz(func(t *testing.T, list, address string) {
		if domains, err := browser.ParseDomains(list); err == nil && mustDomains(t, domains.String()).String() != domains.String() {
			t.Errorf("%q does not read back", domains)
		}
		parsed, err := url.Parse(address)
		if err == nil && strings.HasPrefix(parsed.Scheme, "http") && mustDomains(t, "a.example").Allows(address) && !mustDomains(t, parsed.Hostname()).Allows("http://a.example") {
			t.Errorf("%q passes, and leads to %q", address, parsed.Hostname())
		}
	})
}
