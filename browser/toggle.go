package browser

import (
	"context"
	"strings"
)

type toggle struct {
	Element Element `json:"element"`
	State   string  `json:"state"`
}

const readToggle function[toggle] = "readToggle"

// SetChecked brings a checkbox, radio button or switch to the state, and checks that it stays there.
func (b *Browser) SetChecked(ctx context.Context, target Target, checked bool) (Outcome, error) {
	wanted := "unchecked"
	if checked {
		wanted = "checked"
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		box, d, err := readToggle.locate(ctx, a, target, alone)
		if err != nil {
			return err
		}
		if err := a.choose(box.Element, 1); err != nil {
			return err
		}
		if box.State == "checked" && !checked && strings.HasSuffix(box.Element.Role, "radio") {
			return Errorf(CodeWrongElement, "A radio button cannot be unchecked. Check another one of its group.")
		}
		// A box in the mixed state may pass through the other state first.
		clicks := 1
		if box.State == "mixed" {
			clicks = 2
		}
		for target := byRef(box.Element.Ref); box.State != wanted && clicks > 0; clicks-- {
			if err := a.click(ctx, target, ClickOptions{}, wait{report: reportChanges}); err != nil || !a.pageStayed() {
				return err
			}
			if box, err = readToggle.call(ctx, d, targeted{target}); err != nil {
				return ignoreStale(err)
			}
		}
		if box.State != wanted {
			return Errorf(CodeNoEffect, "It was clicked, but the page did not leave it %s. Look at the page for the reason.", wanted).Quoting(a.outcome.Changes)
		}
		return nil
	})
}
