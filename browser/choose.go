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
	// Alike are the other options' labels that hold this one's, or are held by it.
	Alike []string `json:"alike"`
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

type chooserRequest struct {
	Target Target `json:"target"`
	// Opened is set once the list has been asked to open.
	Opened bool `json:"opened"`
}

type pageRequest struct {
	Target Target `json:"target"`
	First  bool   `json:"first"`
}

const (
	readChooser  function[chooser]  = "readChooser"
	selectNative function[[]string] = "selectNative"
	findOption   function[option]   = "findOption"
	pageOptions  function[bool]     = "pageOptions"

	maxOptionPages = 150
)

// Choose selects options by value or label, and checks that the page kept them.
func (b *Browser) Choose(ctx context.Context, target Target, values ...string) (Outcome, error) {
	if len(values) == 0 {
		return Outcome{}, Errorf(CodeInvalidInput, "No value was given. Name the option to select.")
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		list, d, err := readChooser.locate(ctx, a, target, alone)
		if err != nil {
			return err
		}
		if err := a.choose(list.Element, 1); err != nil {
			return err
		}
		target := byRef(list.Element.Ref)
		var labels, alike []string
		if list.Native {
			a.acted = true
			labels, _, err = selectNative.locate(ctx, a, target, func(there Target) any { return selectRequest{there, values} })
		} else {
			labels, alike, err = a.clickOptions(ctx, d, target, values)
		}
		if err == nil {
			a.acted = true
			err = a.settle(ctx, wait{report: reportChanges})
		}
		if err != nil || !a.pageStayed() {
			return err
		}
		now, err := readChooser.call(ctx, d, targeted{target})
		if err != nil || now.holds(labels, alike) {
			return ignoreStale(err)
		}
		return Errorf(CodeNoEffect, "The page did not keep that choice. Take a snapshot to see why.").
			Quoting("it shows: " + strings.TrimSpace(strings.Join(now.Chosen, ", ")+" "+abridge(now.Shown)))
	})
}

// pageStayed reports whether the action's element can still be asked about its state.
func (a *action) pageStayed() bool { return !a.outcome.IsPage && !a.activity().Navigating }

func (c chooser) holds(labels, alike []string) bool {
	if c.Native {
		return slices.Equal(c.Chosen, labels)
	}
	return !slices.ContainsFunc(labels, func(label string) bool {
		// A closed list may show only the start of a long option, such as a name without its description.
		shown := gist(c.Shown)
		if slices.ContainsFunc(alike, func(other string) bool { return gist(other) == shown && shown != gist(label) }) {
			shown = ""
		}
		return !slices.Contains(c.Chosen, label) && !strings.Contains(shown, gist(label)) && (shown == "" || !strings.HasPrefix(gist(label), shown))
	})
}

func (a *action) clickOptions(ctx context.Context, d *document, target Target, values []string) (labels, alike []string, _ error) {
	for _, value := range values {
		found, err := a.revealOption(ctx, d, target, value)
		if err == nil && !found.Chosen {
			err = a.click(ctx, byRef(found.Ref), ClickOptions{}, wait{brief: true})
		}
		if err != nil {
			return nil, nil, err
		}
		labels, alike = append(labels, found.Label), append(alike, found.Alike...)
	}
	return labels, alike, nil
}

// revealOption opens the list, and types into it if it shows only what matches.
func (a *action) revealOption(ctx context.Context, d *document, target Target, value string) (option, error) {
	list, err := readChooser.in(ctx, a, d, targeted{target})
	if err != nil {
		return option{}, err
	}
	if !list.Open {
		if err := a.openList(ctx, d, target, list.Editable); err != nil {
			return option{}, err
		}
	}
	found, missing := a.findListed(ctx, d, optionRequest{target, value, list.Editable})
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

func (a *action) openList(ctx context.Context, d *document, target Target, editable bool) error {
	if !editable {
		return a.click(ctx, target, ClickOptions{}, wait{})
	}
	// The input of such a list is often tiny or lies under its placeholder, so a click is the second choice.
	if _, err := focusOn.in(ctx, a, d, focusRequest{target, "all"}); err != nil {
		return err
	}
	if err := a.inOrder(ctx, pressing("ArrowDown"), settling(wait{})); err != nil {
		return err
	}
	list, err := readChooser.in(ctx, a, d, chooserRequest{target, true})
	if err == nil && !list.Open {
		// If this fails too, typing may still open it.
		_ = a.click(AtOnce(ctx), target, ClickOptions{}, wait{})
	}
	return err
}

// findListed also turns the pages of a list that draws only the options in view.
func (a *action) findListed(ctx context.Context, d *document, request optionRequest) (option, error) {
	exact := optionRequest{request.Target, request.Value, true}
	found, err := findOption.in(ctx, a, d, exact)
	for page := 0; CodeOf(err) == CodeNoOption && !request.Exact; page++ {
		turned, _ := pageOptions.in(ctx, a, d, pageRequest{request.Target, page == 0 || page == maxOptionPages})
		if turned {
			if err := a.settle(ctx, wait{brief: true}); err != nil {
				return found, err
			}
		}
		if !turned || page == maxOptionPages {
			return findOption.in(ctx, a, d, request)
		}
		found, err = findOption.in(ctx, a, d, exact)
	}
	return found, err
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
