package journal

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"abrowse/browser"
	"abrowse/internal/flow"
)

// did makes an action from its command, its changes, and its arguments as field=text.
func did(command, changes string, arguments ...string) Action {
	action := Action{Command: command, Replay: ReplayOf(command), From: "http://app.test/start", Outcome: &browser.Outcome{Tab: "t4", Changes: changes}}
	_, action.Locators = browser.NoteLocators(context.Background())
	for _, argument := range arguments {
		field, text, _ := strings.Cut(argument, "=")
		action.Arguments = append(action.Arguments, flow.Argument{Field: field, Text: text, IsText: true})
	}
	return action
}

func check(t *testing.T, text string, holds, lacks []string) {
	t.Helper()
	for _, part := range holds {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
	for _, part := range lacks {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%.3000s", part, text)
		}
	}
}

func TestTheJournalIsBoundedAndAFlowSaysSo(t *testing.T) {
	var j Journal
	for i := range MaxEntries + 2 {
		j.Add(did("click", strings.Repeat("- text: much\n", 1000), fmt.Sprint("target=#b", i)))
	}
	j.Add(did("fill", "", "target=#long", "text="+strings.Repeat("x", maxInput)))
	entries := j.Since(0, nil)
	if len(entries) != MaxEntries || entries[0].Number != 4 || len(entries[0].Shown) > maxChanges/len("- text: much\n") {
		t.Errorf("%d entries from number %d, with %d lines", len(entries), entries[0].Number, len(entries[0].Shown))
	}
	check(t, j.Export(ExportOptions{}).String(), []string{"skipped \"earlier actions", "open \"http://app.test/start\"\n\nclick \"#b3\"", `skipped "fill,`}, []string{"xxx"})
	check(t, j.Export(ExportOptions{From: 500}).String(), []string{`"#b499"`}, []string{"earlier actions", `"#b498"`})
	if j.Clear(); j.Export(ExportOptions{}) != nil || j.Last() != MaxEntries+3 {
		t.Error("clearing should leave nothing but the count")
	}
}

func TestNoSecretLeavesTheJournal(t *testing.T) {
	var j Journal
	enter := func(label, text string, secret bool, err error) {
		action := did("fill", "- status: You entered "+text, "target=#f", "text="+text)
		action.Outcome.Element.Name, action.EnteredSecret, action.Err = label, secret, err
		j.Add(action)
	}
	j.Add(did("open", "", "url=https://ida:l3tme1n@app.test/reset/9f86d081884c7d659a2feaa0c55ad015?code=US&access_token=abcd&q=$5#id_token=efgh"))
	enter("Password", "wrong horse", true, nil)
	enter("Password", "right horse", true, nil)
	enter("Repeat it", "right horse", true, nil)
	enter("PIN", "4821", true, nil)
	enter("API token", "plainword", false, nil)
	enter("Passenger", "Ida Lind", false, nil)
	enter("Name", "learned later", false, nil)
	enter("", "refused one", false, browser.Errorf(browser.CodeSensitive, "No."))
	j.Add(did("eval", "", "script=login('in a script')"))
	j.Add(did("cookies set", ""))
	j.AddTakeOver()
	j.Add(did("click", `- textbox "User": typed by the person`, "target=#go"))

	known := []string{"learned later"}
	secrets := []string{"l3tme1n", "9f86d0", "abcd", "efgh", "horse", "4821", "plainword", "learned later", "refused one", "typed by the person"}
	var listed string
	for _, entry := range j.Since(0, known) {
		listed += fmt.Sprintln(entry.Action, entry.Sight, entry.Error)
	}
	check(t, listed, []string{"Ida Lind"}, secrets)
	exported := j.Export(ExportOptions{Secrets: known}).String()
	check(t, exported, []string{
		`open "https://${LOGIN}@app.test/reset/${TOKEN}?code=US&access_token=${ACCESS_TOKEN}&q=$$5#id_token=${ID_TOKEN}"`,
		`"${PASSWORD}"`, `"${PASSWORD_2}"`, `"${PIN}"`, `"${API_TOKEN}"`, `"Ida Lind"`, "expect status: You entered *",
		`skipped "eval,`, `skipped "cookies set,`, `skipped "a person took over"`,
	}, append(secrets, "in a script", "REPEAT"))
	check(t, j.Export(ExportOptions{Scripts: true}).String(), []string{`eval "login('in a script')"`}, nil)
}

func TestAnAddressCanBePutTogetherAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		address := strings.Join(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(
			"https:// a.test : @ / ? & # ; = $ { } token code x é a1b2c3d4e5f6a7b8c9")), 0, 14).Draw(t, "parts"), "")
		var names secretNames
		template := names.address(address)
		again := flow.Expand(template, func(name string) string {
			for i := range names.names {
				if names.names[i] == name {
					return names.values[i]
				}
			}
			return "unknown"
		})
		if again != address {
			t.Fatalf("%q became %q, then %q", address, template, again)
		}
	})
}

func TestExpectationsLeaveOutWhatWillDiffer(t *testing.T) {
	for line, want := range map[string]string{
		"status: Saved at 14:05:09 on 2031-06-09":             "status: Saved at * on *",
		"text: Order #77 of Monday, June 9, 2031, 3 days ago": "text: Order * of *, *",
		"text: Ref AB-20417, 3 items, $1200 or 1,250.50":      "text: Ref *, 3 items, $1200 or 1,250.50",
		"url: /orders/17/v2":                                  "url: /orders/*/v2",
		"text: Due 2040-01-02 in 8000":                        "text: Due 2040-01-02 in 8000",
		`text: A long one…`:                                   `text: A long one*`,
	} {
		if got := steady(line, "2040-01-02\n8000"); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}

func TestExpectationsAreWhatAnActionDid(t *testing.T) {
	var j Journal
	j.Add(did("fill", `- textbox "New" [ref=e1]: Milk`, "target=#new", "text=Milk"))
	j.Add(did("press", "New or changed:\n- list \"Items\"\n  - button \"Eggs\"\n  - button \"Tea\"\n  - button \"Jam\"\n  - button \"Milk\"\n- text: 4 left\nGone:\n- text: Draft", "key=Enter"))
	j.Add(did("scroll", "- text: Footer"))
	j.Add(did("record start", ""))
	opened := did("click", "", "target=a")
	opened.Outcome.NewTabs = []browser.TabEntry{{ID: "t9"}}
	j.Add(opened)
	j.Add(did("tab close", "", "tab=9"))
	const want = `abrowse flow 1

open "http://app.test/start"
fill "#new" "Milk"

press "Enter"
  expect button "Milk"
  expect text: 4 left
  expect no text: Draft

scroll
click "a"
tab close t2
`
	if got := j.Export(ExportOptions{}).String(); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAVirtualKeyboardIsHeldToWhatItChanged(t *testing.T) {
	var j Journal
	for _, action := range []Action{
		did("open", "- heading \"Game\"\n- text: Guess a word", "url=http://app.test/"),
		did("keyboard virtual", "- heading \"Game\"\n- text: Guess a word\n- row: C A T\n- tooltip: Enter", "text=cat"),
	} {
		action.Outcome.IsPage = true
		j.Add(action)
	}
	if got := j.Export(ExportOptions{}).String(); !strings.HasSuffix(got, "keyboard virtual \"cat\"\n  expect row: C A T\n") {
		t.Errorf("got:\n%s", got)
	}
}
