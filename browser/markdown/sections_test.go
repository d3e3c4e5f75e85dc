package markdown

import (
	"strings"
	"testing"
)

const guide = "intro\n# Guide\nhello\n## Auth\ntokens\n```sh\n# not a heading\n```\n### Keys\nrotate\n## Other\nsee AUTH\n### Deep\nnothing\n"

func TestFilter(t *testing.T) {
	for words, want := range map[string]string{
		" auth ": "## Auth\ntokens\n```sh\n# not a heading\n```\n### Keys\nrotate\n## Other\nsee AUTH",
		"rotate": "### Keys\nrotate",
		"intro":  "intro",
		"absent": "",
	} {
		if got := Filter(guide, words); got != want {
			t.Errorf("%q: got %q", words, got)
		}
	}
}

func TestOutlineSkipsCode(t *testing.T) {
	if got, want := Outline(guide, ""), "- Guide\n  - Auth\n    - Keys\n  - Other\n    - Deep"; got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzSectionsLoseNothing(f *testing.F) {
	f.Add(guide)
	f.Add("~~~\n#\n####### x\r\n# ")
	f.Fuzz(func(t *testing.T, document string) {
		if got := Filter(document, ""); got != strings.TrimSpace(document) {
			t.Errorf("got %q", got)
		}
	})
}
