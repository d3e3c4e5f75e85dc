package browser

import (
	"context"
	"slices"
	"strings"
)

// A chooser is a <select>, or an ARIA combobox or listbox.
type chooser struct {
	Element  Element  `json:"element"`
	Native   bool     `json:"native"`
	Editable bool     `json:"editable"`
	Open     bool     `json:"open"`
	Chosen   []string `json:"chosen"`
	Shown    string   `json:"shown"`
}

type option struct {
	Ref    string `json:"ref"`
	Label  string `json:"label"`
	Chosen bool   `json:"chosen"`
}

type selectRequest struct {
	Target Target   `json:"target"`
	Values []string `json:"values"`
}

type optionRequest struct {
	Target Target `json:"target"`
	Value  string `json:"value"`
	Exact  bool   `json:"exact"`
}

type toggle struct {
	Element Element `json:"element"`
	State   string  `json:"state"`
}

const (
	readChooser  function[chooser]  = "readChooser"
	selectNative function[[]string] = "selectNative"
	findOption   function[option]   = "findOption"
	readToggle   function[toggle]   = "readToggle"
)

// Choose selects options by value or label, and checks that the page kept them.
func (b *Browser) Choose(ctx context.Context, target Target, values ...string) (Outcome, error) {
	if len(values) == 0 {
		return Outcome{}, Errorf(CodeInvalidInput, "No value was given. Name the option to select.")
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		list, d, err := readChooser.locate(ctx, a, target, targeted{target})
		if err != nil {
			return err
		}
		if err := a.choose(list.Element, 1); err != nil {
			return err
		}
		target := byRef(list.Element.Ref)
		var labels []string
		if list.Native {
			a.acted = true
			labels, _, err = selectNative.locate(ctx, a, target, selectRequest{target, values})
		} else {
			labels, err = a.clickOptions(ctx, d, target, values)
		}
		if err == nil {
			a.acted = true
			err = a.settle(ctx, wait{report: reportChanges})
		}
		if err != nil || !a.pageStayed() {
			return err
		}
		now, err := readChooser.call(ctx, d, targeted{target})
		if err != nil || now.holds(labels) {
			return ignoreStale(err)
		}
		return Errorf(CodeNoEffect, "The page did not keep that choice. Take a snapshot to see why.").
			Quoting("it shows: " + strings.TrimSpace(strings.Join(now.Chosen, ", ")+" "+abridge(now.Shown)))
	})
}

// pageStayed reports whether the action's element can still be asked about its state.
func (a *action) pageStayed() bool { return !a.outcome.IsPage && !a.activity().Navigating }

func (c chooser) holds(labels []string) bool {
	if c.Native {
		return slices.Equal(c.Chosen, labels)
	}
	return !slices.ContainsFunc(labels, func(label string) bool {
		// A closed list may show only the start of a long option, such as a name without its description.
		shown := gist(c.Shown)
		return !slices.Contains(c.Chosen, label) && !strings.Contains(shown, gist(label)) && (shown == "" || !strings.HasPrefix(gist(label), shown))
	})
}

func (a *action) clickOptions(ctx context.Context, d *document, target Target, values []string) (labels []string, _ error) {
	for _, value := range values {
		found, err := a.revealOption(ctx, d, target, value)
		if err == nil && !found.Chosen {
			err = a.click(ctx, byRef(found.Ref), ClickOptions{}, wait{brief: true})
		}
		if err != nil {
			return nil, err
		}
		labels = append(labels, found.Label)
	}
	return labels, nil
}

// revealOption opens the list, and types into it if it shows only what matches.
func (a *action) revealOption(ctx context.Context, d *document, target Target, value string) (option, error) {
	list, err := readChooser.in(ctx, a, d, targeted{target})
	if err != nil {
		return option{}, err
	}
	if !list.Open {
		if list.Editable {
			// The input of such a list is often tiny or lies under its placeholder.
			if _, err = focusOn.in(ctx, a, d, focusRequest{target, "all"}); err == nil {
				err = a.inOrder(ctx, pressing("ArrowDown"), settling(wait{}))
			}
		} else {
			err = a.click(ctx, target, ClickOptions{}, wait{})
		}
		if err != nil {
			return option{}, err
		}
	}
	found, missing := findOption.in(ctx, a, d, optionRequest{target, value, list.Editable})
	if CodeOf(missing) == CodeNoOption && list.Editable {
		if found, err = a.searchOption(ctx, d, target, value); CodeOf(err) != CodeNoOption {
			return found, err
		}
	}
	if missing != nil && !list.Open {
		// The list is left as it was found; the missing option is the failure to report.
		_ = a.press(ctx, "Escape")
	}
	return found, missing
}

func (a *action) searchOption(ctx context.Context, d *document, target Target, value string) (option, error) {
	f, _, err := a.prepareField(ctx, target, value, false)
	if err != nil {
		return option{}, err
	}
	if err := a.inOrder(ctx, selectingAll(f), inserting(value), settling(wait{})); err != nil {
		return option{}, err
	}
	found, err := findOption.in(ctx, a, d, optionRequest{Target: target, Value: value})
	if CodeOf(err) == CodeNoOption {
		_ = a.replaceText(ctx, f, f.Value)
	}
	return found, err
}

// SetChecked brings a checkbox, radio button or switch to the state, and checks that it stays there.
func (b *Browser) SetChecked(ctx context.Context, target Target, checked bool) (Outcome, error) {
	wanted := "unchecked"
	if checked {
		wanted = "checked"
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		box, d, err := readToggle.locate(ctx, a, target, targeted{target})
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
