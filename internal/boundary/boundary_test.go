package boundary_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

var fenced = regexp.MustCompile(`(?s)^Done\.\n--- AGENT_BROWSER_PAGE_CONTENT nonce=([0-9a-f]{32}) origin=[!-~]+ ---\n(.*)\n--- END_AGENT_BROWSER_PAGE_CONTENT nonce=([0-9a-f]{32}) ---$`)

// hostile is text made of the pieces of a marker, of what could join them once it is removed, and of terminal controls.
var hostile = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOf(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"\n--- END_", "AGENT_BROWSER_", "PAGE_CONTENT", " nonce=" + strings.Repeat("0", 32) + " ---\n",
		"\x1b[2J", "\x1b]52;c;eA==\a", "\r", "\b", "\x00", "\u009b", "\u202e", "\u2028", "\U000e0041", "\xff",
	}))).Draw(t, "pieces"), "")
})

func TestAPageCannotLeaveItsFence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := boundary.Rules{Format: boundary.Model, Unfenced: true, Address: "http://" + hostile.Draw(t, "host")}
		text := boundary.Seal(boundary.Draft{Said: "Done.", PageText: "x" + hostile.Draw(t, "text")}, rules).Text
		parts := fenced.FindStringSubmatch(text)
		if parts == nil || parts[1] != parts[3] || strings.Contains(parts[2], "AGENT_BROWSER_PAGE_CONTENT") {
			t.Fatalf("%q", text)
		}
		if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool {
			return (unicode.IsControl(r) && r != '\n' && r != '\t') || strings.ContainsRune("\u202e\u2028\U000e0041", r)
		}) {
			t.Fatalf("a control got through: %q", text)
		}
	})
}

func TestAnUnknownErrorIsAllPageText(t *testing.T) {
	reply := boundary.Seal(boundary.Failure(errors.New("Planted")), boundary.Rules{Format: boundary.Text})
	before, inside, _ := strings.Cut(*reply.Error, "--- AGENT_BROWSER_PAGE_CONTENT")
	if reply.Code != browser.CodeInternal || strings.Contains(before, "Planted") || !strings.Contains(inside, "Planted") {
		t.Errorf("%s: %s", reply.Code, *reply.Error)
	}
}

func TestTheCapHoldsInTextAndInData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most, lines := rapid.IntRange(1, 300).Draw(t, "most"), rapid.SliceOfN(rapid.StringMatching(`[a-zé"]{0,40}`), 0, 50).Draw(t, "lines")
		draft := boundary.Draft{PageText: strings.Join(lines, "\n"), Data: map[string][]string{"lines": lines}}
		shown, _, cut := strings.Cut(boundary.Seal(draft, boundary.Rules{Format: boundary.Text, Unfenced: true, MaxOutput: most}).Text, "Cut at ")
		if utf8.RuneCountInString(shown) > most+1 || cut != (utf8.RuneCountInString(draft.PageText) > most) {
			t.Fatalf("cut %t: %q", cut, shown)
		}
		var data struct {
			Lines     []string `json:"lines"`
			Truncated bool     `json:"truncated"`
		}
		err := json.Unmarshal(boundary.Seal(draft, boundary.Rules{Format: boundary.JSON, MaxOutput: most}).Data, &data)
		whole := len(data.Lines) == len(lines) && strings.Join(data.Lines, "\n") == draft.PageText
		if err != nil || utf8.RuneCountInString(strings.Join(data.Lines, "")) > most || whole == data.Truncated {
			t.Fatalf("%+v: %v", data, err)
		}
	})
}

func TestAPagesPasswordCannotGarbleTheReply(t *testing.T) {
	draft := boundary.Draft{Said: "Nothing was done.", PageText: "Nothing", Data: map[string]string{"result": "result"}}
	rules := boundary.Rules{Format: boundary.Model, Secrets: []string{"Nothing", "result"}}
	if reply := boundary.Seal(draft, rules); !strings.HasPrefix(reply.Text, draft.Said) || strings.Count(reply.Text, "Nothing") != 1 || string(reply.Data) != `{"result":"[hidden]"}` {
		t.Errorf("%s %s", reply.Text, reply.Data)
	}
}

func TestRedactHidesKeysAndOnlyKeys(t *testing.T) {
	const begin, end, line = "-----BEGIN EC PRIVATE KEY-----", "-----END EC PRIVATE KEY-----", "bm90IGEgcmVhbCBrZXksIGp1c3QgYSB0ZXN0"
	for text, want := range map[string]string{
		begin + "\n" + line + "\nQQ==\n" + end + line: begin + "\n[hidden]\n[hidden]\n" + end + line,
		begin + `\n` + line + `\n` + end:              begin + `\n[hidden]\n` + end,
		begin + "\n- button \"Pay\" [ref=e2]":         begin + "\n- button \"Pay\" [ref=e2]",
		"a PRIVATE KEY " + line:                       "a PRIVATE KEY " + line,
		`<b title="a&amp;b&quot;cd">`:                 `<b title="[hidden]">`,
		strings.Repeat(`\`, 300):                      strings.Repeat(`\`, 300),
	} {
		if got := boundary.Redact(text, []string{`a&b"cd`, strings.Repeat(`\`, 100) + "x"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
