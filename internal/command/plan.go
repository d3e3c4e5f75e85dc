package command

import (
	"context"
	"errors"
	"slices"
	"strings"

	"abrowse/browser"
)

// A planned is a step with what it would touch.
type planned struct {
	command string
	input   any
	// element is nil if it is not known beforehand. For a tab it is the tab.
	element *browser.Element
	// renamed is set once an earlier step has written into the element: an editor without a label is named by its text.
	renamed bool
}

type targeter interface{ target() browser.Target }

var errRehearsed = errors.New("stopped before touching the page")

// plan finds each step's element, and does nothing to the page. The first
// step must be possible; a later one may depend on what happens before it.
func (c *Call) plan(ctx context.Context, in Steps) ([]planned, error) {
	var plan []planned
	for i, step := range in.Steps {
		_, input, err := step.decode()
		if err != nil {
			return nil, err
		}
		next := planned{command: step.Command, input: input}
		switch {
		case i > 0 && next.followsFocus():
			next.element = plan[i-1].focusAfter()
		case !slices.ContainsFunc(plan, planned.changesTab):
			if next.element, err = c.elementOf(ctx, step, next); err != nil && (i == 0 || browser.CodeOf(err) == browser.CodeSensitive) {
				return nil, err
			}
		}
		// A tab is known by its id, and its title may count unread mail.
		next.renamed = step.Command == "tab claim" || slices.ContainsFunc(plan, func(earlier planned) bool {
			return earlier.text() != nil && earlier.element != nil && next.element != nil && earlier.element.Ref == next.element.Ref
		})
		plan = append(plan, next)
		// What a later step lacks, waiting will not bring.
		ctx = browser.AtOnce(ctx)
	}
	return plan, nil
}

// elementOf may return an element beside an error: a field that is there, but that an earlier step has yet to enable.
func (c *Call) elementOf(ctx context.Context, step Step, p planned) (*browser.Element, error) {
	if tab, ok := p.input.(tabNamer); ok {
		return c.tabAsElement(ctx, c.labels().resolve(tab.tabName()))
	}
	var named *browser.Element
	if aimed, ok := p.input.(targeter); ok {
		element, err := c.Browser.Describe(ctx, aimed.target())
		if err != nil {
			return nil, err
		}
		named = &element
	}
	switch p.command {
	case "fill", "type", "select", "check", "uncheck", "press", "keyboard type", "keyboard virtual", "dialog accept", "dialog dismiss", "tab claim":
		// These look past their target, from a label to its field or from a frame to its focus.
		rehearsed, err := c.rehearse(ctx, step)
		if err != nil {
			return named, err
		}
		return rehearsed, nil
	}
	return named, nil
}

// rehearse runs a step up to the point where it asks for approval. It suits only commands that read until then.
func (c *Call) rehearse(ctx context.Context, step Step) (chosen *browser.Element, _ error) {
	settings := c.Request.settings()
	settings.Approve = func(element browser.Element) error {
		chosen = &element
		return errRehearsed
	}
	rehearsal := *c
	rehearsal.rehearsing = true
	rehearsal.Browser = c.Browser.With(settings)
	if _, err := rehearsal.run(ctx, step); !errors.Is(err, errRehearsed) {
		return nil, err
	}
	return chosen, nil
}

func (c *Call) tabAsElement(ctx context.Context, name string) (*browser.Element, error) {
	tabs, err := c.Browser.Tabs(ctx)
	if err != nil {
		return nil, err
	}
	name = strings.ToLower(strings.TrimSpace(name))
	for _, tab := range tabs {
		if tab.ID == name || tab.ID == "t"+name || (name == "" && tab.Active) {
			return &browser.Element{Role: "tab", Ref: tab.ID, Name: tab.Title, Origin: browser.Origin(tab.URL)}, nil
		}
	}
	return nil, browser.Errorf(browser.CodeTabGone, "The session has no tab %.60q. List the tabs, and use an id such as t1.", name)
}

func (p planned) changesTab() bool {
	_, isTab := p.input.(tabNamer)
	return isTab || p.command == "tab claim"
}

func (p planned) followsFocus() bool {
	aimed, ok := p.input.(targeter)
	return ok && aimed.target() == browser.Focused()
}

// focusAfter returns the element that has the focus after the step, if that is plain.
func (p planned) focusAfter() *browser.Element {
	text := p.text()
	switch {
	case text != nil && p.command != "keyboard virtual" && (p.command == "fill" || !strings.ContainsAny(*text, "\t\r\n")),
		p.command == "focus", p.command == "click" && p.element != nil && takesText(*p.element):
		return p.element
	}
	return nil
}

// text returns what the step enters, or nil.
func (p planned) text() *string {
	switch in := p.input.(type) {
	case *Enter:
		return &in.Text
	case *Keys:
		return &in.Text
	case *VirtualKeys:
		return &in.Text
	}
	return nil
}

// isConsequentialOn reports whether the step would submit, send, buy or delete. Hovering over "Buy" does not.
func (p planned) isConsequentialOn(element browser.Element) bool {
	// A chat box sends on Enter without being in a form.
	enterActs := element.Consequential || element.SubmitsOnEnter || element.Role == "textbox"
	spaceActs := element.Consequential && !takesText(element)
	switch p.command {
	case "hover", "focus", "fill", "scroll", "scrollintoview", "tab":
		return false
	case "tab claim":
		return true
	case "keyboard virtual":
		return p.input.(*VirtualKeys).Submit
	case "press":
		key := browser.KeyName(p.input.(*Press).Key)
		return (key == "Enter" && enterActs) || (key == " " && spaceActs)
	case "type", "keyboard type":
		// After a tab the keys go to an element that nobody has looked at.
		here, elsewhere, _ := strings.Cut(*p.text(), "\t")
		return (strings.ContainsAny(here, "\r\n") && enterActs) || (strings.Contains(here, " ") && spaceActs) || strings.ContainsAny(elsewhere, " \r\n")
	}
	return element.Consequential
}

func takesText(element browser.Element) bool {
	return element.Role == "textbox" || element.Role == "searchbox" || element.Role == "combobox"
}
