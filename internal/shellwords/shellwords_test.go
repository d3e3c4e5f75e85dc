package shellwords

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`click #a`:                             {"click", "#a"},
		`open http://h/?a=1&b=$x;c`:            {"open", "http://h/?a=1&b=$x;c"},
		` fill  "[name='q']" 'a "b"' ""`:       {"fill", "[name='q']", `a "b"`, ""},
		`eval "/\d\"/" a\ b`:                   {"eval", `/\d"/`, "a b"},
		"curl 'u' \\\r\n  -b $'a=\\u0021\\'s'": {"curl", "u", "-b", "a=!'s"},
	} {
		if got, closed := Split(line); !closed || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if _, closed := Split(`type @e1 "open`); closed {
		t.Error("an open quote was not noticed")
	}
}

func FuzzQuotedWordsComeBack(f *testing.F) {
	f.Add(`a 'b`, `$'\x`)
	f.Add("", "\\\n\"")
	f.Fuzz(func(t *testing.T, first, second string) {
		Split(first + second)
		single := "'" + strings.ReplaceAll(first, "'", `'\''`) + "'"
		double := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(second) + `"`
		if got, closed := Split(single + " " + double); !closed || !slices.Equal(got, []string{first, second}) {
			t.Errorf("got %q", got)
		}
	})
}
