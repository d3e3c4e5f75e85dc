package browser

import (
	"context"
	"unicode/utf8"
)

// Hands pass a person's own mouse and keys to a page. Nothing is refused and
// nothing waits for the page to settle. What goes into a secret field becomes
// one of the session's [Browser.Secrets]. They are not safe for concurrent use.
type Hands struct {
	browser *Browser
	// run is what has been typed into secret fields without a break, as into a row of one-digit boxes.
	run string
	// held is what the secret field had when it was last read, and field its ref.
	held, field string
}

// Hands returns a person's hold on the session. Call Rest when they let go.
func (b *Browser) Hands() *Hands { return &Hands{browser: b} }

// Mouse sends one event.
func (h *Hands) Mouse(ctx context.Context, view *View, event MouseEvent) error {
	return h.send(ctx, view, func(ctx context.Context, input Input) error {
		if event.Type == "down" {
			// This may be the button that shows the password, or that sends it.
			h.look(ctx, view.tab)
			h.Rest()
		}
		return input.Mouse(ctx, event)
	})
}

// Key sends one key event.
func (h *Hands) Key(ctx context.Context, view *View, event KeyEvent) error {
	return h.send(ctx, view, func(ctx context.Context, input Input) error {
		if event.Down {
			secret := h.look(ctx, view.tab)
			switch {
			case event.Key.Key == "Enter" || event.Key.Key == "Tab":
				h.Rest()
			case secret && event.Key.Key == "Backspace":
				_, size := utf8.DecodeLastRuneInString(h.run)
				h.run = h.run[:len(h.run)-size]
			case secret:
				h.run += event.Text
			}
		}
		err := input.Keys(ctx, event)
		if event.Down {
			h.look(ctx, view.tab)
		}
		return err
	})
}

// Insert enters text in one piece, as a paste or an input method does.
func (h *Hands) Insert(ctx context.Context, view *View, text string) error {
	return h.send(ctx, view, func(ctx context.Context, input Input) error {
		if h.look(ctx, view.tab) || looksSecret(text) {
			h.run += text
		}
		err := input.InsertText(ctx, text)
		h.look(ctx, view.tab)
		return err
	})
}

// Answer answers the open confirm or prompt.
func (h *Hands) Answer(ctx context.Context, view *View, accept bool, text string) error {
	dialog := view.Dialog()
	if dialog == nil {
		return nil
	}
	if looksSecret(text) || dialog.asksForSecret() {
		h.browser.secrets.addShort(text)
	}
	return view.tab.Tab.(Dialogs).AnswerDialog(ctx, accept, text)
}

// Rest ends the secret that is being typed, if any.
func (h *Hands) Rest() {
	h.browser.secrets.addShort(h.held)
	h.browser.secrets.addShort(h.run)
	h.run, h.held = "", ""
}

func (h *Hands) send(ctx context.Context, view *View, send func(context.Context, Input) error) error {
	input, err := capability[Input](view.tab.Tab, "mouse and keyboard input")
	if err != nil {
		return err
	}
	_, err = inTurn(ctx, h.browser, func(ctx context.Context) (struct{}, error) { return struct{}{}, send(ctx, input) })
	// A dialog or a closing tab is what the input led to.
	if code := CodeOf(err); code == CodeDialogOpen || code == CodeTabGone {
		return nil
	}
	return err
}

// look reports whether the focus is in a secret field, as one that cannot be read must be taken to be.
func (h *Hands) look(ctx context.Context, t *tab) (secret bool) {
	d := t.top
	f, err := readField.call(ctx, d, targeted{Focused()})
	for err == nil && f.Foreign && d.depth() < maxFrameDepth {
		if d, err = d.child(ctx, f.Element.Ref); err == nil {
			f, err = readField.call(ctx, d, targeted{Focused()})
		}
	}
	if err != nil || f.Foreign {
		return true
	}
	if !f.Element.Secret && !looksSecret(f.Value) {
		h.Rest()
		return false
	}
	if f.Element.Ref != h.field {
		h.browser.secrets.addShort(h.held)
	}
	h.held, h.field = f.Value, f.Element.Ref
	return true
}
