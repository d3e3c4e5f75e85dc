package browser

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf16"
)

// A field is an element that may take text, as the page script sees it.
type field struct {
	Element Element `json:"element"`
	Matches int     `json:"matches"`
	// Kind is line, area, editor, picked (set whole, like a date), slider (moved by keys) or none.
	Kind      string `json:"kind"`
	Type      string `json:"type"`
	Value     string `json:"value"`
	MaxLength int    `json:"maxLength"`
	Around    int    `json:"around"`
	Foreign   bool   `json:"foreign"`

	document *document
}

type textRequest struct {
	Target Target `json:"target"`
	Text   string `json:"text"`
}

type focusRequest struct {
	Target Target `json:"target"`
	// Select is all, end, or "" to leave the caret alone.
	Select string `json:"select,omitempty"`
}

const (
	readField  function[field]    = "readField"
	checkField function[field]    = "checkField"
	focusOn    function[Element]  = "focus"
	setValue   function[struct{}] = "setValue"

	maxFillBytes = 1 << 20
	// maxRetyped is the longest text that a mask could want key by key.
	maxRetyped = 64
	// An editor's formatting rules fire when one of these is the last character entered.
	formattingTriggers = "*_~`=)]:>-. \"'"
)

func (f field) target() Target { return byRef(f.Element.Ref) }

// Fill replaces a field's content, and reads it back.
func (b *Browser) Fill(ctx context.Context, target Target, text string) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		f, text, err := a.prepareField(ctx, target, text, false)
		if err != nil {
			return err
		}
		return a.fill(ctx, f, text)
	})
}

func (a *action) fill(ctx context.Context, f field, text string) error {
	if f.Kind == "slider" {
		return a.slide(ctx, f, text)
	}
	if err := a.replaceText(ctx, f, text); err != nil {
		return err
	}
	return a.confirmText(ctx, f, "", text)
}

// Focus gives an element the keyboard focus.
func (b *Browser) Focus(ctx context.Context, target Target) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error { return a.focus(ctx, target) })
}

func (a *action) focus(ctx context.Context, target Target) error {
	element, d, err := describeElement.locate(ctx, a, target, alone)
	if err == nil {
		err = a.choose(element, 1)
	}
	if err == nil {
		_, err = focusOn.in(ctx, a, d, focusRequest{Target: byRef(element.Ref)})
	}
	return err
}

// prepareField refuses, before anything is touched, text that the field cannot or must not take.
func (a *action) prepareField(ctx context.Context, target Target, text string, appending bool) (field, string, error) {
	if len(text) > maxFillBytes {
		return field{}, "", Errorf(CodeTooLarge, "The text is over 1 MB. Upload it as a file, or shorten it.")
	}
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\r\n", "\n")
	f, d, err := checkField.locate(ctx, a, target, func(there Target) any { return textRequest{there, text} })
	if err != nil {
		return f, "", err
	}
	f.document = d
	held := ""
	if appending {
		held = f.Value
	} else if f.Kind == "picked" || f.Type == "number" {
		text = strings.TrimSpace(text)
		if f.Type == "datetime-local" {
			text = strings.Replace(text, " ", "T", 1)
		}
	} else if f.Kind == "line" {
		text = strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", " ")
	}
	if err := cmp.Or(a.guardSecret(f.Element.Secret, held, text), a.choose(f.Element, f.Matches)); err != nil {
		return f, "", err
	}
	// Typing may go on into the next box of a row, so only its result can be judged.
	if length := len(utf16.Encode([]rune(text))); !appending && f.MaxLength >= 0 && length > f.MaxLength && f.Type != "number" {
		return f, "", Errorf(CodeBadValue, "The field takes at most %d characters and the text has %d, so it is unchanged. Shorten the text, or use type for a row of boxes.", f.MaxLength, length)
	}
	return f, text, nil
}

func (a *action) replaceText(ctx context.Context, f field, text string) error {
	if f.Kind == "picked" {
		a.acted = true
		_, err := setValue.in(ctx, a, f.document, textRequest{f.target(), text})
		return err
	}
	if err := a.selectAll(ctx, f); err != nil {
		return err
	}
	a.acted = true
	switch {
	case text == "":
		return a.press(ctx, "Backspace")
	case f.Kind == "editor" && strings.ContainsAny(text[len(text)-1:], formattingTriggers):
		// A harmless last character, taken away again, keeps the rules from firing.
		return a.inOrder(ctx, inserting(text+"x"), settling(wait{brief: true}), pressing("Backspace"))
	}
	if err := a.insertText(ctx, text); err != nil || f.Kind != "line" || len(text) > maxRetyped {
		return err
	}
	// Some masks take nothing but key presses.
	now, err := readField.in(ctx, a, f.document, targeted{f.target()})
	madeATag := now.Value == "" && now.Around > f.Around
	if err != nil || madeATag || judgeText(f, "", text, now.Value) != textRefused {
		return ignoreStale(err)
	}
	return a.inOrder(ctx, selectingAll(f), pressing("Backspace"), typing(text))
}

func (a *action) selectAll(ctx context.Context, f field) error {
	if _, err := focusOn.in(ctx, a, f.document, focusRequest{f.target(), "all"}); err != nil || f.Kind != "editor" {
		return err
	}
	// An editor keeps a selection of its own, and may draw only part of its text.
	return a.press(ctx, "mod+a")
}

// confirmText reads a field back once the page is at rest, since a framework may put the old value back late.
func (a *action) confirmText(ctx context.Context, f field, held, text string) error {
	first, err := readField.in(ctx, a, f.document, targeted{f.target()})
	if err != nil {
		// A field that goes away on input, as the last box of a code does, has taken it.
		return ignoreStale(err)
	}
	if err := a.settle(ctx, wait{report: reportChanges}); err != nil {
		return err
	}
	last := first
	if a.pageStayed() {
		if now, err := readField.call(ctx, f.document, targeted{f.target()}); err == nil {
			last = now
		}
	}
	return a.acceptText(f, held, text, last.Value)
}

func (a *action) acceptText(f field, held, text, value string) error {
	shown := value
	if f.Element.Secret || looksSecret(shown) {
		shown = HiddenValue
	}
	switch judgeText(f, held, text, value) {
	case textReformatted:
		a.outcome.Reformatted = shown
	case textRefused:
		return Errorf(CodeNoEffect, "The page did not keep the text as it was entered. Look at what the field holds now, and try the form that it expects.").
			Quoting("value: " + abridge(shown) + "\n" + a.outcome.Changes)
	case textKept:
	}
	return nil
}

func ignoreStale(err error) error {
	if CodeOf(err) == CodeStaleRef {
		return nil
	}
	return err
}

func abridge(text string) string {
	const most = 300
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
