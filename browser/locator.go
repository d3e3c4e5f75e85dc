package browser

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// CodeAmbiguous is the failure of a Locator that fits several elements.
const CodeAmbiguous Code = "ambiguous"

// A Locator names an element in a way that outlives its ref. All its text comes
// from the page. In Name and Within, a star stands for any text.
type Locator struct {
	Role string `json:"role"`
	Name string `json:"name"`
	// Within is a text that stands with the element and with none of its namesakes.
	Within string `json:"within,omitzero"`
	// Nth, from 1, is its place among Of namesakes that no text tells apart.
	Nth int `json:"nth,omitzero"`
	Of  int `json:"of,omitzero"`
	// Framed is set for an element in a frame from another site.
	Framed bool `json:"framed,omitzero"`
}

// Locators collects the locators of the refs that a call is about to use.
type Locators struct {
	wanted []string
	found  map[string]Locator
}

type locatorsKey struct{}

// NoteLocators returns a context under which the page is asked for the
// locators of those selectors that are refs. The question rides on the first
// script that runs there anyway, so it comes before the action, and costs no round trip.
func NoteLocators(ctx context.Context, selectors ...string) (context.Context, *Locators) {
	noted := &Locators{found: map[string]Locator{}}
	for _, selector := range selectors {
		if target := Select(selector); target.By == "ref" {
			noted.wanted = append(noted.wanted, target.Value)
		}
	}
	return context.WithValue(ctx, locatorsKey{}, noted), noted
}

// Of returns the locator of a selector, if that is a ref whose element was there.
func (l *Locators) Of(selector string) (Locator, bool) {
	target := Select(selector)
	locator, ok := l.found[target.Value]
	return locator, ok && target.By == "ref"
}

// locatorsIn returns nil, on which the methods below do nothing, if nobody is asking.
func locatorsIn(ctx context.Context) *Locators {
	noted, _ := ctx.Value(locatorsKey{}).(*Locators)
	return noted
}

func (l *Locators) missingFrom(d *document) (refs []string) {
	if l == nil {
		return nil
	}
	for _, ref := range l.wanted {
		if _, known := l.found[ref]; !known {
			if owner, _ := d.tab.documentOf(byRef(ref)); owner == d {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

func (l *Locators) take(d *document, found map[string]Locator) {
	for _, ref := range l.missingFrom(d) {
		if locator, ok := found[ref]; ok {
			locator.Framed = d.parent != nil
			l.found[ref] = locator
		}
	}
}

type located struct {
	Refs   []string `json:"refs"`
	Others []string `json:"others"`
	Frames []string `json:"frames"`
}

// Locate returns the ref of the one element that fits, which may take a moment to appear.
func (b *Browser) Locate(ctx context.Context, locator Locator) (string, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (string, error) {
		return patiently(ctx, func(bool) (string, error) {
			found, err := t.top.locate(ctx, locator)
			switch {
			case err != nil:
				return "", err
			case len(found.Refs) > 1:
				return "", Errorf(CodeAmbiguous, "Several elements fit, and nothing tells which one is meant.")
			case len(found.Refs) == 0:
				return "", Errorf(CodeNotFound, "No element fits.").Quoting(found.alternatives(locator.Role))
			}
			return found.Refs[0], nil
		})
	})
}

func (l located) alternatives(role string) string {
	lines := slices.Clone(l.Others)
	for i, name := range lines {
		lines[i] = role + " " + strconv.Quote(name)
	}
	return strings.Join(lines, "\n")
}

func (d *document) locate(ctx context.Context, locator Locator) (located, error) {
	found, err := function[located]("locate").call(ctx, d, locator)
	if err != nil || !locator.Framed || d.depth() >= maxFrameDepth {
		return found, err
	}
	if d.parent == nil {
		found.Refs, found.Others = nil, nil
	}
	for _, ref := range found.Frames {
		inFrame, cancel := context.WithTimeout(ctx, frameLimit)
		child, err := d.child(inFrame, ref)
		if err == nil {
			// A frame that is busy or still loading is asked again with the next attempt.
			inner, _ := child.locate(inFrame, locator)
			found.Refs, found.Others = append(found.Refs, inner.Refs...), append(found.Others, inner.Others...)
		}
		if cancel(); CodeOf(err) == CodeUnsupported {
			return found, err
		}
	}
	return found, nil
}
