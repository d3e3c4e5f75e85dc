package replay

import (
	"context"
	"slices"

	"abrowse/browser"
	"abrowse/internal/command"
	"abrowse/internal/flow"
)

// begin learns which tabs the session has already, if the flow names any.
func (r *replay) begin(ctx context.Context, steps flow.Flow) *stop {
	if !slices.ContainsFunc(steps, func(step flow.Step) bool { return step.TabWord() != nil }) {
		return nil
	}
	got, stopped := r.send(ctx, "tab list", command.None{}, true)
	for _, tab := range got.Tabs {
		if tab.Active {
			r.tabs.Note(tab.ID)
		} else {
			r.strangers = append(r.strangers, tab.ID)
		}
	}
	return stopped
}

func (r *replay) noteTabs(tabs []browser.TabEntry) {
	for _, tab := range tabs {
		if !slices.Contains(r.strangers, tab.ID) {
			r.tabs.Note(tab.ID)
		}
	}
}

// withOwnTab returns the step with the session's id for the tab that it names.
func (r *replay) withOwnTab(ctx context.Context, step flow.Step) (flow.Step, *stop) {
	step.Words = slices.Clone(step.Words)
	word := step.TabWord()
	if word == nil {
		return step, nil
	}
	place := flow.TabNumber(word.Text)
	stopped := r.until(ctx, func() *stop {
		// A tab may open after the step that caused it has been answered.
		got, stopped := r.send(ctx, "tab list", command.None{}, true)
		if r.noteTabs(got.Tabs); stopped == nil && place > len(r.tabs) {
			return &stop{verdict: Fail, cause: browser.CodeTabGone, reason: "That tab never opened."}
		}
		return stopped
	})
	if stopped == nil {
		word.Text = r.tabs[place-1]
	}
	return step, stopped
}
