package command

import (
	"context"
	"fmt"
	"slices"

	"abrowse/internal/boundary"
	"abrowse/internal/flow"
	"abrowse/internal/journal"
	"abrowse/internal/session"
)

// GroupWatch is the help's heading for the journal, replay and the live view.
const GroupWatch = "Watch and replay"

// Journal is the input of journal.
type Journal struct {
	From int `json:"from,omitzero" range:"1,1000000000" placeholder:"N" help:"Begin at this entry (default: the last 30)."`
}

// journalExportInput is the input of journal export.
type journalExportInput struct {
	Path    string `json:"path" arg:"" name:"file" help:"Where to write the flow."`
	From    int    `json:"from,omitzero" range:"1,1000000000" placeholder:"N" help:"Begin at this entry."`
	Scripts bool   `json:"scripts,omitzero" help:"Keep eval and wait --fn, whose scripts may hold secrets."`
}

type (
	journalData struct {
		Entries []journal.Entry `json:"entries"`
	}
	exportData struct {
		Path    string   `json:"path"`
		Steps   int      `json:"steps"`
		Skipped int      `json:"skipped"`
		Secrets []string `json:"secrets"`
	}
	journalClearData struct {
		Cleared bool `json:"cleared"`
	}
)

const (
	latestEntries = 30
	linesOfEntry  = 4
)

func init() {
	declare(Spec{Name: "journal", Group: GroupWatch, Effect: Reads, Summary: "Show the session's actions, and what they changed.", Example: "journal"}, showJournal)
	declare(Spec{Name: "journal export", Group: GroupWatch, Effect: Reads, Summary: "Write the session's actions as a flow that replay can run.", Example: "journal export todo.flow"}, exportJournal)
	declare(Spec{Name: "journal clear", Group: GroupWatch, Effect: Manages, Summary: "Empty the journal, so that a flow begins here.", Example: "journal clear"},
		func(_ context.Context, c *Call, _ None) (Result, error) {
			session.State[journal.Journal](c.Session).Clear()
			return Result{Said: "The journal is empty.", Data: journalClearData{true}}, nil
		})
}

func showJournal(_ context.Context, c *Call, in Journal) (Result, error) {
	kept := session.State[journal.Journal](c.Session)
	first, last := kept.Span()
	if in.From == 0 {
		in.From = last - latestEntries + 1
	}
	entries := kept.Since(in.From, c.Browser.Secrets())
	var lines []string
	for _, entry := range entries {
		lines = append(lines, fmt.Sprintf("%d. %s %s", entry.Number, entry.At.Format("15:04:05"), short(entry.Action, 300)))
		if entry.Code != "" {
			lines = append(lines, "   failed ("+string(entry.Code)+")")
		}
		for _, line := range entry.Telling(linesOfEntry) {
			lines = append(lines, "   "+short(line, 200))
		}
	}
	result := Result{PageText: boundary.Lines(lines...), Data: journalData{entries}}
	if len(entries) == 0 {
		result.Said = "The journal has no such entries."
	} else if entries[0].Number > first {
		result.Notes = []string{fmt.Sprintf("The journal goes back to entry %d.", first)}
	}
	return result, nil
}

func exportJournal(_ context.Context, c *Call, in journalExportInput) (Result, error) {
	if _, err := c.path(in.Path); err != nil {
		return Result{}, err
	}
	exported := session.State[journal.Journal](c.Session).Export(journal.ExportOptions{From: in.From, Scripts: in.Scripts, Secrets: c.Browser.Secrets()})
	if len(exported) == 0 {
		return Result{}, invalid("The journal has no action to export, so no file was written. Do the steps in this session first.")
	}
	path, err := c.save(in.Path, "", "", []byte(exported.String()))
	steps := len(slices.DeleteFunc(slices.Clone(exported), flow.Step.IsSkipped))
	data := exportData{path, steps, len(exported) - steps, exported.Secrets()}
	result := Result{Said: fmt.Sprintf("Saved to %s. Steps: %d.", path, steps), Data: data}
	if data.Skipped > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("Actions that cannot be replayed, and are marked as skipped: %d.", data.Skipped))
	}
	if len(data.Secrets) > 0 {
		// A secret is named after its field, so the names are the page's.
		result.Said += " A replay needs these variables:"
		for _, name := range data.Secrets {
			result.PageText = boundary.Lines(result.PageText, flow.SecretPrefix+name)
		}
	}
	return result, err
}
