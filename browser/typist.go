package browser

import (
	"context"
	"strings"
)

const (
	maxLayerSwitches = 12
	// maxRelabellings is how often the keys may change between a reading and the press.
	maxRelabellings = 4
)

// tap presses a key, waits for any relabelling, and reads the keys afresh.
func (t *typist) tap(ctx context.Context, key virtualKey) error {
	if err := t.click(ctx, byRef(key.Ref), ClickOptions{key: true}, wait{brief: true}); err != nil {
		return err
	}
	return t.reread(ctx)
}

func (t *typist) reread(ctx context.Context) (err error) {
	t.keyboard, err = readKeyboard.in(ctx, t.action, t.document, keyboardRequest{Again: true})
	return err
}

// rereadAtRest also waits for animations, which a tap does not.
func (t *typist) rereadAtRest(ctx context.Context) error {
	if err := t.settle(ctx, wait{}); err != nil {
		return err
	}
	return t.reread(ctx)
}

// onFreshKeys tries a press again if its key was relabelled or replaced before the pointer came.
func (t *typist) onFreshKeys(ctx context.Context, press func() error) error {
	err := press()
	for range maxRelabellings {
		if CodeOf(err) != CodeStaleRef {
			break
		}
		if err = t.reread(ctx); err == nil {
			err = press()
		}
	}
	return err
}

func (t *typist) typeOne(ctx context.Context, char string) error {
	found, err := t.switchUntil(ctx, char, func() bool { return t.offers(t.keyboard, char) })
	if err != nil {
		return err
	}
	if !found {
		return Errorf(CodeNoKey, "The keyboard changed, and the next key is no longer on it.")
	}
	if shifts := t.keyboard.called(shiftLabels); t.fixedCaps && char != strings.ToLower(char) && len(shifts) > 0 {
		if err := t.tap(ctx, shifts[0]); err != nil {
			return err
		}
	}
	key, _ := t.keyboard.keyFor(char, t.fixedCaps)
	return t.tap(ctx, key)
}

// confirmEcho fails where the page showed each character so far and does not show this one, as in a full row.
// A page that draws on a canvas shows none.
func (t *typist) confirmEcho(ctx context.Context, chars []string) (err error) {
	last := len(chars) - 1
	expected := last >= 2 && t.echoes == last
	// A space at the end does not show, nor does a doubled letter where only the last one is shown.
	if expected && (chars[last] == " " || chars[last] == chars[last-1]) {
		t.echoes++
		return nil
	}
	if !t.keyboard.Echoed && expected {
		err = t.rereadAtRest(ctx)
	}
	if t.keyboard.Echoed {
		t.echoes++
	} else if err == nil && expected && len(t.keyboard.Keys) > 0 {
		return Errorf(CodeNoEffect, "The page did not take the next one: its row or field may be full. Look at the page.")
	}
	return err
}

// switchUntil presses Shift and the layer keys, each from each layer once, until arrived holds.
func (t *typist) switchUntil(ctx context.Context, char string, arrived func() bool) (bool, error) {
	tried := map[string]int{}
	for range maxLayerSwitches {
		switches, from := t.keyboard.switchesFor(char), t.keyboard.layer()
		if arrived() || len(switches) == 0 {
			break
		}
		key := switches[tried[from]%len(switches)]
		tried[from]++
		err := t.tap(ctx, key)
		if err == nil && t.keyboard.layer() == from {
			err = t.rereadAtRest(ctx)
		}
		if err != nil {
			return false, err
		}
		if shifts := t.keyboard.called(shiftLabels); key.isCalled(shiftLabels) && t.keyboard.layer() == from && len(shifts) > 0 && hasCase(from) {
			t.fixedCaps = true
			if err := t.tap(ctx, key); err != nil {
				return false, err
			}
		}
	}
	return arrived(), nil
}

func hasCase(text string) bool { return strings.ToLower(text) != strings.ToUpper(text) }
