package browser

import (
	"context"
	"slices"
)

// HoldKey presses a key and leaves it down, or lets it go. A modifier that is down applies to later keys and clicks.
func (b *Browser) HoldKey(ctx context.Context, key string, down bool) (Outcome, error) {
	pressed, err := parseChord(key)
	if err != nil {
		return Outcome{}, err
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		pressed, enters := pressed.with(a.held), ""
		if down {
			enters = pressed.enters()
		}
		if _, err := a.focusedField(ctx, enters); err != nil {
			return err
		}
		if modifier := modifierNamed(pressed.key.Key); down {
			a.held |= modifier
		} else {
			a.held, pressed.modifiers = a.held&^modifier, pressed.modifiers&^modifier
		}
		a.acted = true
		return a.keys(ctx, []KeyEvent{{down, pressed.key, pressed.modifiers | a.held}})
	})
}

// besideHeld leaves the modifiers that are down as they are, where a chord would press and release them.
func (a *action) besideHeld(events []KeyEvent) []KeyEvent {
	events = slices.DeleteFunc(events, func(event KeyEvent) bool { return modifierNamed(event.Key.Key)&a.held != 0 })
	for i := range events {
		events[i].Modifiers |= a.held
	}
	return events
}
