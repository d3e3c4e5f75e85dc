// Package journal keeps a session's latest actions with what they changed, and
// turns them into a flow. It lives in memory, gives out no secret, and touches nothing.
package journal

import (
	"slices"
	"strings"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/internal/flow"
)

// The bounds of a journal.
const (
	MaxEntries = 500
	// maxInput is the most text of one action that is kept, and maxChanges the most of each part of its changes.
	maxInput   = 16 << 10
	maxChanges = 4 << 10
)

// A Journal is one session's. The zero value is empty. It is safe for concurrent use.
type Journal struct {
	mu      sync.Mutex
	entries []Entry
	// last is the newest entry's number, and dropped how many the bound has pushed out.
	last, dropped int
	// afterPerson is set while the next changes would show what a person did.
	afterPerson bool
	// entered is the last text that went into a field, other than a secret.
	entered string
	names   secretNames
}

// An Entry is one action. All its text may come from a page.
type Entry struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	TookMs int64     `json:"tookMs"`
	// Command is empty where a person took over.
	Command string `json:"command"`
	// Action is the command with its input, as a flow spells it.
	Action string `json:"action"`
	// Code and Error are set if it failed.
	Code  browser.Code `json:"code,omitzero"`
	Error string       `json:"error,omitzero"`
	flow.Sight

	arguments []flow.Word
	replay    Replay
	// from is the template of the address at which it began.
	from string
	// entered is the journal's at the time. A line that repeats it is likely to be the action's result.
	entered string
	// tabs are the tab in which it ended, then those that it opened.
	tabs             []string
	isPage, unsteady bool
}

// An Action is what a command tells the journal.
type Action struct {
	Command   string
	Replay    Replay
	Arguments []flow.Argument
	Locators  *browser.Locators
	// From is the address at which it began.
	From  string
	Began time.Time
	// EnteredSecret is set if its text went into a secret field, or looked like a secret.
	EnteredSecret bool
	Outcome       *browser.Outcome
	Err           error
}

// Add records an action.
func (j *Journal) Add(action Action) {
	j.mu.Lock()
	defer j.mu.Unlock()
	entry := Entry{At: action.Began, TookMs: time.Since(action.Began).Milliseconds(), Command: action.Command, from: j.names.address(action.From)}
	entry.arguments, entry.replay = j.names.words(action)
	if (entry.Command == "fill" || entry.Command == "type") && len(entry.arguments) > 1 {
		j.entered = strings.TrimSpace(entry.arguments[1].Text)
	}
	if entry.entered = j.entered; action.Err != nil {
		failure := browser.AsError(action.Err)
		entry.Code, entry.Error = failure.Code, failure.Message
	} else if action.Outcome != nil {
		outcome := *action.Outcome
		// Text with a tab in it is spread over several fields, so its parts would show.
		if outcome.Changes = clipped(outcome.Changes); j.afterPerson || action.EnteredSecret {
			outcome.Changes, j.afterPerson = "", false
		}
		entry.Sight, entry.isPage, entry.unsteady = flow.SightOf(outcome), outcome.IsPage, !outcome.Settled()
		j.names.hide(entry.Shown)
		j.names.hide(entry.Gone)
		if entry.Command == "keyboard virtual" && !outcome.Navigated {
			// It answers with the whole page, of which only what is new says what it did.
			entry.Shown, entry.isPage = slices.DeleteFunc(entry.Shown, j.pageShowed), false
		}
		entry.tabs = []string{outcome.Tab}
		for _, tab := range outcome.NewTabs {
			entry.tabs = append(entry.tabs, tab.ID)
		}
	}
	j.append(entry)
}

// pageShowed reports whether an entry since the current page came has the line.
func (j *Journal) pageShowed(line string) bool {
	for _, entry := range slices.Backward(j.entries) {
		if found := slices.Contains(entry.Shown, line); found || entry.isPage {
			return found
		}
	}
	return false
}

// AddTakeOver records that a person took over, and nothing of what they did.
func (j *Journal) AddTakeOver() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.afterPerson = true
	j.append(Entry{At: time.Now(), replay: Gap})
}

func (j *Journal) append(entry Entry) {
	j.last++
	entry.Number = j.last
	if len(j.entries) == MaxEntries {
		j.entries[0], j.entries = Entry{}, j.entries[1:]
		j.dropped++
	}
	j.entries = append(j.entries, entry)
}

// clipped keeps the first lines of what came, and of what went.
func clipped(changes string) string {
	const goneHeading = "\nGone:\n"
	clip := func(text string) string {
		if len(text) <= maxChanges {
			return text
		}
		return text[:strings.LastIndexByte(text[:maxChanges], '\n')+1]
	}
	came, went, _ := strings.Cut(changes, goneHeading)
	return clip(came) + goneHeading + clip(went)
}

// Clear empties the journal. Its numbers go on.
func (j *Journal) Clear() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries, j.dropped = nil, 0
}

// Span returns the numbers of the oldest and the newest entry. In an empty journal, first is last+1.
func (j *Journal) Span() (first, last int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.last - len(j.entries) + 1, j.last
}

// Last returns the newest entry's number.
func (j *Journal) Last() int {
	_, last := j.Span()
	return last
}

// Since returns the entries from a number on. It takes the session's secrets
// out once more, because a text may have become one since it was recorded.
func (j *Journal) Since(number int, secrets []string) (entries []Entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, entry := range j.entries {
		if entry.Number >= number {
			entries = append(entries, entry.without(secrets))
		}
	}
	return entries
}

// Telling returns up to so many of the entry's lines: those that say most about what it did.
func (e Entry) Telling(most int) (lines []string) {
	for _, expectation := range e.telling(most) {
		if expectation.Absent {
			lines = append(lines, "- "+expectation.Pattern)
		} else {
			lines = append(lines, "+ "+expectation.Pattern)
		}
	}
	return lines
}
