package browser

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAMaskMayAddPunctuationButNotLoseADigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digits := rapid.StringMatching(`[1-9][0-9]{3,15}`).Draw(t, "digits")
		var masked strings.Builder
		for _, digit := range digits {
			masked.WriteString(string(digit) + rapid.SampledFrom([]string{"", " ", ") ", "/"}).Draw(t, "mark"))
		}
		line, value := field{Kind: "line"}, masked.String()
		if judgeText(line, "", digits, value) == textRefused {
			t.Errorf("%q was refused for %q", value, digits)
		}
		lost := string(digits[rapid.IntRange(0, len(digits)-1).Draw(t, "lost")])
		if short := strings.Replace(value, lost, "", 1); judgeText(line, "", digits, short) != textRefused {
			t.Errorf("%q was accepted for %q", short, digits)
		}
	})
}

func FuzzSelect(f *testing.F) {
	for _, seed := range []string{"@e3", "[ref=E12]", `role:button[name="Save"]`, "label:not(.a)", `text="`, "role:[", "İ:x", "\ufeff//a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, selector string) {
		target := Select(selector)
		if _, isRef := parseRef(target.Value); target.By == "" || (target.By == "ref" && !isRef) {
			t.Errorf("%q gave %+v", selector, target)
		}
	})
}
