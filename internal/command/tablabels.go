package command

import (
	"context"
	"maps"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
)

// tabLabels are the caller's own names for tabs, by tab id.
type tabLabels map[string]string

const maxLabelLength = 64

func (c *Call) labels() tabLabels {
	labels := session.State[tabLabels](c.Session)
	if *labels == nil {
		*labels = tabLabels{}
	}
	return *labels
}

// of is nil for a tab without a label.
func (l tabLabels) of(id string) *string {
	if label, ok := l[id]; ok {
		return &label
	}
	return nil
}

// resolve turns a label into its tab's id, and leaves any other name as it is.
func (l tabLabels) resolve(name string) string {
	for id, label := range l {
		if strings.EqualFold(label, strings.TrimSpace(name)) {
			return id
		}
	}
	return name
}

// checkLabel also frees the labels of the tabs that have closed.
func (c *Call) checkLabel(ctx context.Context, label string) error {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	lower := strings.ToLower(label)
	isID := len(lower) > 1 && lower[0] == 't' && strings.Trim(lower[1:], digits) == ""
	if isID || len(label) > maxLabelLength || !strings.Contains(letters, lower[:1]) || strings.Trim(lower, letters+digits+"-_") != "" || Lookup("tab "+lower) != nil {
		return invalid("A label is a letter and then letters, digits, - or _, at most %d. It cannot be an id such as t2, or a word such as close.", maxLabelLength)
	}
	labels := c.labels()
	if len(labels) == 0 {
		return nil
	}
	tabs, err := c.Browser.Tabs(ctx)
	if err != nil {
		return err
	}
	maps.DeleteFunc(labels, func(id, _ string) bool {
		return !slices.ContainsFunc(tabs, func(tab browser.TabEntry) bool { return tab.ID == id })
	})
	if id := labels.resolve(label); id != label {
		return invalid("Tab %s has that label already. Choose another, or switch to that tab.", id)
	}
	return nil
}

// arrivedIn is arrived with the fields that name the tab. Only a script reads them, so only it pays for asking.
func (c *Call) arrivedIn(ctx context.Context, said string, outcome browser.Outcome, err error) (Result, error) {
	result, err := arrived(said, outcome, err)
	if err != nil || c.Request.Format != boundary.JSON {
		return result, err
	}
	data := result.Data.(pageData)
	// The page has been reached, which a failure here must not deny.
	tabs, _ := c.Browser.Tabs(ctx)
	for _, tab := range tabs {
		if tab.ID == outcome.Tab {
			data.Tab = &tabIdentity{tab.TargetID, c.labels().of(tab.ID), len(tabs)}
		}
	}
	result.Data = data
	return result, nil
}

type tabIdentity struct {
	TargetID string  `json:"targetId"`
	Label    *string `json:"label"`
	Total    int     `json:"total"`
}
