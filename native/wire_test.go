package native

import (
	"bytes"
	"testing"
	"time"

	"github.com/dop251/goja"
	"pgregory.net/rapid"
)

func TestRequestIsOneLineOfASCII(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := request{App: rapid.String().Draw(t, "text")}
		line, err := encodeLine(sent)
		var got request
		if err != nil || decode(line, &got) != nil || got.App != sent.App {
			t.Fatalf("%q came back as %q, %v", sent.App, got.App, err)
		}
		if bytes.ContainsFunc(line[:len(line)-1], func(r rune) bool { return r < ' ' || r > 127 }) {
			t.Fatalf("not one line of ASCII: %q", line)
		}
	})
}

func TestLiteralStaysText(t *testing.T) {
	vm := goja.New()
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		if value, err := vm.RunString(literal(text)); err != nil || value.String() != text {
			t.Fatalf("%q evaluated to %v, %v", text, value, err)
		}
	})
}

func FuzzParseOutcome(f *testing.F) {
	for _, seed := range []string{"", "null", `"`, `="a"`, `?{"mark":1}`, `"\"=a\""`, "!"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if result, _ := parseOutcome(text); result.value != nil && result.stranger != nil {
			t.Fatal("both a value and a stranger")
		}
		text = string([]rune(text))
		for _, answer := range []string{"=" + text, literal("=" + text)} {
			if result, err := parseOutcome(answer); err != nil || result.value == nil || *result.value != text {
				t.Fatalf("%q gave %+v, %v", answer, result, err)
			}
		}
	})
}

func TestWhichUnmarkedDocumentFollows(t *testing.T) {
	const ours, other = "https://shop.test", "https://pay.test"
	const seen, soon, late = 100_000, 100_500, 160_000
	for name, c := range map[string]struct {
		document
		want bool
	}{
		"link after a click":        {document{Trail: Trail{other, 2}, Referrer: ours + "/", RequestedAt: soon}, true},
		"link without a referrer":   {document{Trail: Trail{other, 2}, RequestedAt: soon}, true},
		"redirect by script":        {document{Trail: Trail{other, 1}, Referrer: ours + "/", RequestedAt: soon}, true},
		"link that the person took": {document{Trail: Trail{other, 2}, Referrer: ours + "/", RequestedAt: late}, true},
		"storage cleared on load":   {document{Trail: Trail{ours, 2}, Referrer: ours + "/", RequestedAt: soon}, true},
		"link in a new tab":         {document{Trail: Trail{other, 1}, Referrer: ours + "/", RequestedAt: late}, false},
		"new tab on the same site":  {document{Trail: Trail{ours, 3}, Referrer: ours + "/", RequestedAt: late}, false},
		"address typed later":       {document{Trail: Trail{other, 5}, RequestedAt: late}, false},
		"duplicate":                 {document{Trail: Trail{ours, 2}, Referrer: ours + "/", Repeated: true, RequestedAt: soon}, false},
		"open at the same time":     {document{Trail: Trail{other, 2}, Referrer: ours + "/", RequestedAt: seen - 5000}, false},
	} {
		c.ArrivedAt = c.RequestedAt + 50
		if got := c.follows(Trail{ours, 1}, time.UnixMilli(seen)); got != c.want {
			t.Errorf("%s: follows = %v", name, got)
		}
	}
}
