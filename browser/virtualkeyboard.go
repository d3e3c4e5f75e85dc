package browser

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// maxVirtualText is the most characters that TypeVirtual takes.
const maxVirtualText = 1000

// VirtualOptions vary TypeVirtual.
type VirtualOptions struct {
	// Submit presses the key named SubmitLabel, or else Enter, after the text.
	Submit      bool
	SubmitLabel string
	// KeyRefs are the keys that the caller expects, one for each character.
	// They are checked against the keys' labels.
	KeyRefs []string
}

type keyboardRequest struct {
	Again bool     `json:"again"`
	Near  []string `json:"near"`
}

const readKeyboard function[virtualKeyboard] = "readKeyboard"

// A typist works one on-screen keyboard during one action.
type typist struct {
	*action
	document *document
	keyboard virtualKeyboard
	// fixedCaps is set once Shift has been seen to leave the labels as they are.
	fixedCaps bool
	// echoes counts the characters after which the page changed.
	echoes int
}

// TypeVirtual types on the page's on-screen keyboard and answers with the whole
// page. If a key is missing, nothing is typed.
func (b *Browser) TypeVirtual(ctx context.Context, text string, options VirtualOptions) (Outcome, error) {
	chars := strings.Split(strings.Trim(text, "\ufeff\r\n"), "")
	switch {
	case len(chars) == 0 || len(chars) > maxVirtualText:
		return Outcome{}, Errorf(CodeInvalidInput, "text must have from 1 to %d characters.", maxVirtualText)
	case len(options.KeyRefs) > 0 && len(options.KeyRefs) != len(chars):
		return Outcome{}, Errorf(CodeInvalidInput, "keyRefs must have one ref for each of the %d characters. Leave it out to have the keys found by their labels.", len(chars))
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		t := &typist{action: a}
		if err := t.prepare(ctx, chars, options); err != nil {
			return err
		}
		for i, char := range chars {
			err := t.onFreshKeys(ctx, func() error { return t.typeOne(ctx, char) })
			if err == nil {
				err = t.confirmEcho(ctx, chars[:i+1])
			}
			if err != nil {
				return partlyTyped(err, i, len(chars))
			}
		}
		if t.echoes == 0 {
			a.outcome.Notices = append(a.outcome.Notices, Notice{"unconfirmed", "the keys were pressed, but no text on screen changed"})
		}
		if options.Submit {
			err := t.onFreshKeys(ctx, func() error {
				key, err := t.submitKey(ctx, options.SubmitLabel)
				if err != nil {
					return err
				}
				return a.click(ctx, byRef(key.Ref), ClickOptions{key: true}, wait{report: reportPage})
			})
			if a.acted {
				return err
			}
			return partlyTyped(err, len(chars), len(chars))
		}
		a.acted = true
		return a.settle(ctx, wait{report: reportPage})
	})
}

// prepare finds the keyboard and tries the whole text against it.
func (t *typist) prepare(ctx context.Context, chars []string, options VirtualOptions) error {
	if err := t.findKeyboard(ctx, options.KeyRefs); err != nil {
		return err
	}
	if err := t.guardSecret(t.keyboard.Secret, "", strings.Join(chars, "")); err != nil {
		return err
	}
	for i, ref := range options.KeyRefs {
		ref, _ = parseRef(ref)
		if !slices.ContainsFunc(t.keyboard.Keys, func(key virtualKey) bool { return key.Ref == ref && strings.EqualFold(key.Char, chars[i]) }) {
			return Errorf(CodeNoKey, "keyRefs[%d] is not the key for character %d, so nothing was typed. Leave keyRefs out to have the keys found by their labels.", i, i+1)
		}
	}
	// The keyboard is what the action is about, and its submit key is what could be consequential.
	about := Element{Ref: t.keyboard.Keys[0].Ref, Role: "keyboard", Origin: Origin(t.document.page.URL)}
	if options.Submit {
		key, err := t.submitKey(ctx, options.SubmitLabel)
		if err != nil {
			return err
		}
		if about, err = describeElement.in(ctx, t.action, t.document, targeted{byRef(key.Ref)}); err != nil {
			return err
		}
	}
	if err := t.choose(about, 1); err != nil {
		return err
	}
	return t.checkKeys(ctx, chars)
}

func (t *typist) checkKeys(ctx context.Context, chars []string) error {
	home := t.keyboard
	seen := []virtualKeyboard{home}
	var missing error
	for i, char := range chars {
		if slices.ContainsFunc(seen, func(layer virtualKeyboard) bool { return t.offers(layer, char) }) {
			continue
		}
		found, err := t.switchUntil(ctx, char, func() bool { return t.offers(t.keyboard, char) })
		if err != nil {
			return err
		}
		if seen = append(seen, t.keyboard); !found {
			missing = Errorf(CodeNoKey, "The on-screen keyboard has no key for character %d of the text, so nothing was typed. Use only the keys listed.", i+1).
				Quoting(home.layer())
			break
		}
	}
	_, err := t.switchUntil(ctx, "", func() bool { return t.keyboard.layer() == home.layer() })
	return cmp.Or(missing, err)
}

func (t *typist) offers(layer virtualKeyboard, char string) bool {
	_, found := layer.keyFor(char, t.fixedCaps)
	return found
}

func (t *typist) findKeyboard(ctx context.Context, keyRefs []string) (err error) {
	request := keyboardRequest{}
	t.document = t.tab.top
	for _, given := range keyRefs {
		ref, ok := parseRef(given)
		if !ok {
			return Errorf(CodeInvalidInput, "keyRefs must hold refs from a snapshot, such as @e12.")
		}
		if t.document, err = t.tab.documentOf(byRef(ref)); err != nil {
			return err
		}
		request.Near = append(request.Near, ref)
	}
	start := t.document
	_, err = patiently(ctx, func(bool) (struct{}, error) { return struct{}{}, t.findKeyboardIn(ctx, start, request) })
	return err
}

func (t *typist) findKeyboardIn(ctx context.Context, d *document, request keyboardRequest) error {
	keyboard, err := readKeyboard.in(ctx, t.action, d, request)
	if err != nil || len(keyboard.Keys) > 0 {
		t.document, t.keyboard = d, keyboard
		return err
	}
	for _, ref := range keyboard.Frames {
		if child, err := d.child(ctx, ref); err == nil && d.depth() < maxFrameDepth && t.findKeyboardIn(ctx, child, keyboardRequest{}) == nil {
			return nil
		}
	}
	return Errorf(CodeNotFound, "No on-screen keyboard is showing, so nothing was typed. Open it first, or use type for an ordinary field.")
}

// submitKey looks on the keyboard first, then for a button of that name anywhere.
func (t *typist) submitKey(ctx context.Context, label string) (virtualKey, error) {
	label = cmp.Or(strings.TrimSpace(label), "Enter")
	wanted := []string{strings.ToLower(label)}
	if wanted[0] == "enter" {
		wanted = strings.Split(submitLabels, "|")
	}
	for _, each := range wanted {
		if keys := t.keyboard.called(each); len(keys) > 0 {
			return keys[0], nil
		}
	}
	button, err := describeElement.in(ctx, t.action, t.document, targeted{Target{By: "role", Value: "button", Name: label}})
	if CodeOf(err) == CodeNotFound || (err == nil && !strings.EqualFold(button.Name, label)) {
		err = Errorf(CodeNoKey, "No key or button is called %q. Give the submit key's label, or type without submitting.", label)
	}
	return virtualKey{Ref: button.Ref}, err
}

func partlyTyped(err error, typed, total int) error {
	if err == nil || typed == 0 {
		return err
	}
	return Prefixed(err, "%d of %d characters were typed, and nothing was submitted.", typed, total)
}
