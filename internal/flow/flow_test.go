package flow_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"abrowse/browser"
	"abrowse/internal/command"
	"abrowse/internal/flow"
)

func sample(t testing.TB) string {
	text, err := os.ReadFile("testdata/v1.flow")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion1OpensHoweverItWasSaved(t *testing.T) {
	clean := sample(t)
	untidy := "\ufeff" + strings.NewReplacer("\n", " \r\n", "abrowse flow", "Abrowse  Flow", "  expect no", "\tEXPECT  No", "[button", "[ button").Replace(clean)
	for _, text := range []string{clean, untidy} {
		steps, err := flow.Parse(text)
		if err != nil || steps.String() != clean {
			t.Fatalf("got (%v):\n%s", err, steps)
		}
		want := browser.Locator{Role: "button", Name: "+", Nth: 2, Of: 3, Framed: true}
		if got := *steps[4].Words[1].Element; got != want || steps[4].Line != 15 || !steps[2].IsSkipped() || !steps[3].Expect[1].Absent {
			t.Errorf("read as %+v", steps)
		}
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no steps",
		`{"steps": []}`:                    "not a flow",
		"abrowse flow 2\nback":             "version 2",
		"abrowse flow 1\nexpect x":         "Line 2 of the flow expects something before",
		"abrowse flow 1\nback\nexpect":     "Line 3 of the flow expects nothing",
		"abrowse flow 1\n\nfill a \"b":     "Line 3 of the flow has a quote",
		"abrowse flow 1\nclick [id=a]":     "a CSS selector goes in quotes",
		"abrowse flow 1\nclick [a 3 of 2]": "has an element",
		"abrowse flow 1\n" + strings.Repeat("back\n", 5001): "over 5000 steps",
	} {
		if _, err := flow.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	f.Add("abrowse flow 1\nclick [\"a b\"]x \"\\n$$\"y\nexpect no no\n[a in \"\"]")
	f.Fuzz(func(t *testing.T, text string) {
		steps, err := flow.Parse(text)
		if err != nil {
			return
		}
		if again, err := flow.Parse(steps.String()); err != nil || again.String() != steps.String() {
			t.Errorf("%q does not read back (%v): %q", steps, err, again)
		}
	})
}

func TestAnyInputSurvivesAFile(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"--allow-sensitive", "--", "${HOME}", "$$", "a\nback", `"]`, ""}))
	rapid.Check(t, func(t *rapid.T) {
		input := rapid.SampledFrom([]any{
			&command.Enter{On: command.On{Target: "#a"}, Text: text.Draw(t, "text")},
			&command.Select{On: command.On{Target: "#a"}, Values: rapid.SliceOfN(text, 1, 3).Draw(t, "values")},
			&command.Wait{Text: text.Draw(t, "awaited"), Download: rapid.Bool().Draw(t, "download")},
			&command.MouseWheel{DeltaY: float64(rapid.IntRange(-999, 999).Draw(t, "dy")) / 4},
			&command.Accept{Text: rapid.Ptr(text, true).Draw(t, "answer")},
		}).Draw(t, "input")
		element := browser.Locator{Role: rapid.StringN(1, 9, -1).Draw(t, "role"), Name: text.Draw(t, "name"), Within: text.Draw(t, "within")}
		arguments, err := flow.Arguments(input)
		step := flow.Step{Words: append(flow.Bare("do"), flow.Word{Element: &element})}
		for _, argument := range arguments {
			if step.Words = append(step.Words, flow.Word{Text: argument.Text}); argument.IsText {
				step.Words[len(step.Words)-1] = flow.Quote(argument.Text)
			}
		}
		steps, errParse := flow.Parse(flow.Flow{step}.String())
		if err != nil || errParse != nil || len(steps) != 1 || len(steps.Secrets()) > 0 || *steps[0].Words[1].Element != element {
			t.Fatalf("%s: %v, %v", step, err, errParse)
		}
		again := reflect.New(reflect.TypeOf(input).Elem()).Interface()
		err = flow.Fill(again, steps[0].Words[2:], func(word flow.Word) (string, error) { return flow.Expand(word.Text, nil), nil })
		if err != nil || !reflect.DeepEqual(again, input) {
			t.Fatalf("%s became %+v (%v)", step, again, err)
		}
	})
}

func TestASightHasNothingThatDiffersBetweenRuns(t *testing.T) {
	sight := flow.SightOf(browser.Outcome{
		Page: browser.Page{URL: "https://shop.example/app?token=1#/orders/7?x=2", Title: " Orders "}, Navigated: true,
		Notices: []browser.Notice{{Kind: "alert (accepted)", Text: "Hi\nthere"}},
		Changes: "New or changed:\n- heading \"A - B\" [level=2]\n  - link \"More\" [current, ref=e7, url=/more]\n- button \"Go\" [ref=e8, disabled]: x\n- … cut here\nGone:\n- text: Old",
	})
	want := []string{"url: /app#/orders/7", "title: Orders", "alert: Hi there", `heading "A - B"`, `  link "More" [current]`, `button "Go" [disabled]: x`}
	if !slices.Equal(sight.Shown, want) || !slices.Equal(sight.Gone, []string{"text: Old"}) {
		t.Fatalf("got %q", sight)
	}
	for expectation, holds := range map[flow.Expectation]bool{
		{Pattern: "url: /app#/orders/*"}:                  true,
		{Pattern: `- heading "A - B" [level=2]`}:          true,
		{Pattern: "*there*"}:                              true,
		{Pattern: "title: Order"}:                         false,
		{Pattern: `link "More"`}:                          false,
		{Pattern: `link "More"`, Absent: true}:            false,
		{Pattern: `link "More" [selected]`, Absent: true}: true,
	} {
		if expectation.HeldByPage(sight) != holds {
			t.Errorf("%s should be %t", expectation, holds)
		}
	}
}
