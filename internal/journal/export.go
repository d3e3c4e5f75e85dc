package journal

import (
	"slices"
	"strconv"
	"strings"

	"abrowse/browser"
	"abrowse/internal/flow"
)

// ExportOptions say what goes into a flow.
type ExportOptions struct {
	// From is the number of the first entry; 0 is the beginning.
	From    int
	Scripts bool
	Secrets []string
}

// Export makes a flow of the actions that succeeded. Without any, it is empty.
func (j *Journal) Export(options ExportOptions) flow.Flow {
	entries := slices.DeleteFunc(j.Since(options.From, options.Secrets), func(entry Entry) bool {
		// An action that ran out of time may have had its effect.
		mayHaveActed := entry.Code == browser.CodeTimeout && entry.Command != "wait"
		return entry.replay == Aside || (entry.Code != "" && !mayHaveActed)
	})
	if len(entries) == 0 {
		return nil
	}
	var exported flow.Flow
	j.mu.Lock()
	cut := j.dropped > 0 && options.From <= j.last-len(j.entries)
	j.mu.Unlock()
	if cut {
		exported = append(exported, skipped("earlier actions, which the journal no longer holds"))
	}
	var tabs flow.Tabs
	if entries[0].Command == "tab new" {
		tabs.Note("the one that the replay begins in")
	}
	typed, begun := "", false
	for _, entry := range entries {
		tabs.Note(entry.tabs...)
		if entry.Code != "" || entry.replay == Gap || (entry.replay == Script && !options.Scripts) {
			exported = append(exported, skipped(entry.gap()))
			continue
		}
		if !begun && entry.Command != "open" && entry.from != "" && entry.from != "about:blank" {
			exported = append(exported, flow.Step{Words: append(flow.Bare("open"), flow.Word{Text: entry.from, Quoted: true})})
		}
		begun = true
		step := entry.step()
		for _, word := range entry.arguments {
			typed += "\n" + word.Text
		}
		if word := step.TabWord(); word != nil {
			*word = flow.Word{Text: "t" + strconv.Itoa(tabs.Place(word.Text))}
		}
		step.Expect = entry.expectations(typed)
		exported = append(exported, step)
	}
	return exported
}

func (e Entry) gap() string {
	switch {
	case e.Command == "":
		return e.Action
	case e.Code != "":
		return e.Command + ", which ran out of time"
	case e.replay == Script:
		return strings.Replace(e.Command, "wait", "wait --fn", 1) + ", whose script may hold a secret (export with --scripts to keep it)"
	}
	return e.Command + ", whose input the journal does not keep"
}

func skipped(what string) flow.Step {
	return flow.Step{Words: append(flow.Bare(flow.Skipped), flow.Quote(what))}
}
