package browser

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestChordsAsPeopleSpellThem(t *testing.T) {
	type pressed struct {
		key, text string
		held      Modifiers
	}
	for spelled, want := range map[string]pressed{
		"Return":         {"Enter", "\r", 0},
		" esc ":          {"Escape", "", 0},
		"page down":      {"PageDown", "", 0},
		"Cmd+K":          {"k", "", Meta},
		"Ctrl-Shift-Tab": {"Tab", "", Control | Shift},
		"ctrl + a":       {"a", "", Control},
		"shift+1":        {"!", "!", Shift},
		"Control++":      {"+", "", Control | Shift},
		"A":              {"A", "A", Shift},
		"KeyA":           {"a", "a", 0},
		"space":          {" ", " ", 0},
		"-":              {"-", "-", 0},
		"f12":            {"F12", "", 0},
		"é":              {"é", "é", 0},
	} {
		c, err := parseChord(spelled)
		if got := (pressed{c.key.Key, c.key.Text, c.modifiers}); got != want || err != nil {
			t.Errorf("parseChord(%q) = %+v, %v; want %+v", spelled, got, err, want)
		}
	}
	for _, spelled := range []string{"", "hello", "ctrl+", "hyper+a", "F25", "a+b"} {
		if _, err := parseChord(spelled); CodeOf(err) != CodeInvalidInput {
			t.Errorf("parseChord(%q): %v", spelled, err)
		}
	}
}

func TestTheOrderAndCaseOfModifiersDoNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		held := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"ctrl", "alt", "shift", "cmd"}), rapid.ID).Draw(t, "held")
		key := rapid.SampledFrom([]string{"enter", "left", "f5", "/", "7"}).Draw(t, "key")
		shuffled := rapid.Permutation(held).Draw(t, "shuffled")
		first, _ := parseChord(strings.Join(slices.Concat(held, []string{key}), "+"))
		second, err := parseChord(strings.ToUpper(strings.Join(slices.Concat(shuffled, []string{key}), " + ")))
		if first != second || err != nil {
			t.Fatalf("%+v, then %+v (%v)", first, second, err)
		}
	})
}

func FuzzAChordLeavesNoKeyDown(f *testing.F) {
	for _, seed := range []string{"cmd+k", "Ctrl-Shift-Tab", "+", "shift+shift", "f-1", "⌘+⌫"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, spelled string) {
		c, err := parseChord(spelled)
		if err != nil {
			return
		}
		events, down := c.events(), map[string]bool{}
		for _, event := range events {
			down[event.Key.Key] = event.Down
		}
		for key, isDown := range down {
			if isDown {
				t.Errorf("%q leaves %q down", spelled, key)
			}
		}
		if held := events[len(events)-1].Modifiers; held != 0 {
			t.Errorf("%q ends with the modifiers %b", spelled, held)
		}
	})
}
