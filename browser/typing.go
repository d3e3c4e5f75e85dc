package browser

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"abrowse/internal/basic"
)

const maxTypedCharacters = 10_000

// A TypingStyle varies Type.
type TypingStyle struct {
	// Clear empties the field first.
	Clear bool
	// Pause is the time between two keys.
	Pause time.Duration
}

// Typing returns the same session, which types in this style.
func (b *Browser) Typing(style TypingStyle) *Browser {
	styled := *b
	styled.typing = style
	return &styled
}

// Type presses a key for each character, after what the field holds. A line
// break is Enter and a tab is Tab. With [Focused] it types wherever the focus is.
func (b *Browser) Type(ctx context.Context, target Target, text string) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		if utf8.RuneCountInString(text) > maxTypedCharacters {
			return Errorf(CodeTooLarge, "Typing takes at most %d characters. Use fill for more.", maxTypedCharacters)
		}
		if err := a.guardSecret(false, "", text); err != nil {
			return err
		}
		if target.By != "focus" {
			f, text, err := a.prepareField(ctx, target, text, true)
			if err != nil {
				return err
			}
			if f.Kind == "picked" || f.Kind == "slider" {
				return a.fill(ctx, f, text)
			}
			if a.typing.Clear {
				if err := a.replaceText(ctx, f, ""); err != nil {
					return err
				}
			}
			if _, err := focusOn.in(ctx, a, f.document, focusRequest{f.target(), "end"}); err != nil {
				return err
			}
			// Some masks move the caret a moment after the focus.
			if err := a.settle(ctx, wait{brief: true}); err != nil {
				return err
			}
		}
		return a.typeRuns(ctx, strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\r\n", "\n"))
	})
}

// typeRuns looks at the focus anew after each Enter and Tab, which can move it into a secret field.
func (a *action) typeRuns(ctx context.Context, text string) error {
	for text != "" {
		end := strings.IndexAny(text+"\n", "\n\t")
		run, rest := text[:end], text[end:]
		f, err := a.focusedField(ctx, run)
		if err != nil {
			return err
		}
		a.acted = rest == ""
		if err := a.typeKeys(ctx, run); err != nil {
			return err
		}
		if rest == "" {
			return a.confirmTyped(ctx, f, run)
		}
		// Enter must not send a form whose field has refused its text.
		if err := a.checkRun(ctx, f, run); err != nil {
			return err
		}
		a.acted = len(rest) == 1
		if err := a.press(ctx, map[byte]string{'\n': "Enter", '\t': "Tab"}[rest[0]]); err != nil {
			return err
		}
		text = rest[1:]
	}
	return nil
}

// checkRun leaves out editors, whose rules rewrite a line as it is typed.
func (a *action) checkRun(ctx context.Context, f field, text string) error {
	if text == "" || f.Kind != "line" {
		return nil
	}
	if err := a.settle(ctx, wait{brief: true}); err != nil {
		return err
	}
	now, err := a.focusedField(ctx, "")
	if err != nil || now.Element.Ref != f.Element.Ref {
		return err
	}
	return a.acceptText(f, f.Value, text, now.Value)
}

func (a *action) confirmTyped(ctx context.Context, f field, text string) error {
	if f.Kind == "none" || f.Kind == "picked" || f.Kind == "slider" {
		return nil
	}
	// A row of one-character boxes passes the focus on.
	now, err := a.focusedField(ctx, "")
	if err != nil || (now.Element.Ref != f.Element.Ref && now.Kind != "none") {
		return err
	}
	return a.confirmText(ctx, f, f.Value, text)
}

// InsertText enters text at the focus in one piece, as a paste does.
func (b *Browser) InsertText(ctx context.Context, text string) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		f, err := a.focusedField(ctx, text)
		if err != nil {
			return err
		}
		if f.Kind == "none" {
			return Errorf(CodeWrongElement, "No text field has the focus. Focus or click one first.")
		}
		a.acted = true
		if err := a.insertText(ctx, text); err != nil {
			return err
		}
		return a.confirmText(ctx, f, f.Value, text)
	})
}

// Press presses a key or a chord, such as Enter or cmd+k, on the target.
func (b *Browser) Press(ctx context.Context, target Target, key string) (Outcome, error) {
	pressed, err := parseChord(key)
	if err != nil {
		return Outcome{}, err
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		if target.By != "focus" {
			if err := a.focus(ctx, target); err != nil {
				return err
			}
		}
		pressed := pressed.with(a.held)
		if _, err := a.focusedField(ctx, pressed.enters()); err != nil {
			return err
		}
		a.acted = true
		return a.keys(ctx, a.besideHeld(pressed.events()))
	})
}

// enters returns the text that the chord may put into a field.
func (c chord) enters() string {
	pastes := (c.key.Code == "KeyV" && c.modifiers&(Control|Meta) != 0) || (c.key.Code == "Insert" && c.modifiers&Shift != 0)
	if pastes {
		return "?"
	}
	return strings.TrimSuffix(c.key.Text, "\r")
}

// focusedField follows the focus into frames, and refuses if text must not go there.
func (a *action) focusedField(ctx context.Context, text string) (field, error) {
	for d := a.tab.top; ; {
		f, err := readField.in(ctx, a, d, targeted{Focused()})
		if err != nil {
			return f, err
		}
		if f.document = d; !f.Foreign || d.depth() >= maxFrameDepth {
			return f, cmp.Or(a.guardSecret(f.Element.Secret || f.Foreign, f.Value, text), a.choose(f.Element, 1))
		}
		if d, err = d.child(ctx, f.Element.Ref); err != nil {
			return f, err
		}
	}
}

func (a *action) typeKeys(ctx context.Context, text string) error {
	for text != "" {
		// What the keyboard lacks arrives as an input method would send it.
		end := strings.IndexFunc(text+" ", isOnKeyboard)
		var err error
		if end > 0 {
			err = a.insertText(ctx, text[:end])
		} else {
			var events []KeyEvent
			for ; end < len(text) && isOnKeyboard(rune(text[end])) && (end == 0 || a.takesRuns()); end++ {
				events = append(events, chordFor(rune(text[end])).stroke()...)
			}
			err = a.keys(ctx, events)
		}
		if text = text[end:]; err == nil && text != "" && a.typing.Pause > 0 {
			err = basic.Sleep(ctx, a.typing.Pause)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takesRuns reports whether a call for each key would be too slow: to a bare tab it is an Apple event, to a distant one a round trip.
func (a *action) takesRuns() bool {
	distant, ok := a.tab.Tab.(Distant)
	return a.tab.bare != nil || (ok && distant.IsDistant() && a.typing.Pause == 0)
}

func isOnKeyboard(r rune) bool { return r >= ' ' && r <= '~' }

func (a *action) press(ctx context.Context, key string) error {
	pressed, err := parseChord(key)
	if err != nil {
		return err
	}
	return a.keys(ctx, pressed.stroke())
}

func (a *action) keys(ctx context.Context, events []KeyEvent) error {
	input, err := a.input()
	if err != nil {
		return err
	}
	return input.Keys(ctx, events...)
}

func (a *action) insertText(ctx context.Context, text string) error {
	input, err := a.input()
	if err != nil {
		return err
	}
	return input.InsertText(ctx, text)
}
