package policy

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"abrowse/browser"
)

func TestVerdicts(t *testing.T) {
	for content, want := range map[string]Verdict{
		`{}`: Allow, `{"allow": [], "deny": []}`: Allow, `{"default": "allow", "allow": ["click"]}`: Allow, `{"default": "deny", "allow": ["get"]}`: Allow,
		`{"default": "deny"}`: Deny, `{"default": "deny", "allow": []}`: Deny, `{"allow": ["click"]}`: Deny,
		`{"allow": ["get text"], "deny": ["get"]}`: Deny, `{"confirm": ["get"], "deny": ["gettext"]}`: Deny,
		`{"allow": ["get"], "confirm": ["get_text"]}`: Confirm, `{"default": "deny", "confirm": ["get"]}`: Confirm,
		"\ufeff{\r\n\"$schema\": \"x\", \"Default\": \" Allow\", \"deny\": [\" Get Text \"]}\r\n": Deny,
	} {
		p, err := parse([]byte(content))
		if got := p.Judge("get text", "get"); err != nil || got != want {
			t.Errorf("%s: got %d, want %d: %v", content, got, want, err)
		}
	}
	if p := Confirming(" Eval, download ,evl"); p.Judge("eval") != Confirm || p.Judge("click") != Allow || !slices.Equal(p.Strays([]string{"eval", "download"}), []string{"evl"}) {
		t.Errorf("%+v", p)
	}
}

func TestAFileThatIsNoPolicyAllowsNothing(t *testing.T) {
	dir := t.TempDir()
	paths := []string{dir, filepath.Join(dir, "missing.json")}
	for i, content := range []string{"", "null", "[]", `{"deny": ["eval"]`, `{"deny": "eval"}`, `{"denny": ["eval"]}`, `{"default": "dney"}`, `{"deny": ["eval"], "deny": []}`} {
		paths = append(paths, filepath.Join(dir, string(rune('a'+i))))
		if err := os.WriteFile(paths[len(paths)-1], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range paths {
		if p, err := Read(path); browser.CodeOf(err) != CodeDenied || p.Judge("snapshot") != Deny {
			t.Errorf("%s: %+v, %v", path, p, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"default": "deny", "allow": ["get"], "deny": ["eval"]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		p, _ := parse(content)
		for _, name := range p.Deny {
			if p.Judge(name) != Deny {
				t.Errorf("%q is listed and not denied", name)
			}
		}
	})
}
