package browser

import "context"

func (t *tab) dialog() *Dialog {
	dialogs, ok := t.Tab.(Dialogs)
	if !ok {
		return nil
	}
	open := dialogs.Dialog()
	if open != nil && open.DefaultPrompt != "" && (open.asksForSecret() || looksSecret(open.DefaultPrompt)) {
		t.session.secrets.note(heldValues{Secrets: []string{open.DefaultPrompt}})
		return &Dialog{Type: open.Type, Message: open.Message, DefaultPrompt: HiddenValue}
	}
	return open
}

// Dialog returns the confirm or prompt that blocks the page, or nil.
func (b *Browser) Dialog(ctx context.Context) (*Dialog, error) {
	return onTab(ctx, b, func(_ context.Context, t *tab) (*Dialog, error) { return t.dialog(), nil })
}

// AnswerDialog accepts or dismisses the open dialog. A nil text leaves a prompt's default.
func (b *Browser) AnswerDialog(ctx context.Context, accept bool, text *string) (Outcome, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Outcome, error) {
		dialog := t.dialog()
		if dialog == nil {
			return Outcome{}, Errorf(CodeNoDialog, "No dialog is open. A dialog that the page draws itself is answered by clicking its button.")
		}
		var answer string
		if open := t.Tab.(Dialogs).Dialog(); open != nil {
			answer = open.DefaultPrompt
		}
		if text != nil {
			answer = *text
		}
		if err := b.guardSecret(dialog.asksForSecret(), "", answer); err != nil && accept {
			return Outcome{}, err
		}
		var cancelled *question
		if t.bare != nil {
			cancelled = t.bare.question
		}
		// The answer carries on the action that the dialog interrupted, so it keeps that one's watch.
		a := b.newAction(t)
		if t.interrupted != nil {
			a.id, a.watched = t.interrupted.id, t.interrupted.watched
		}
		if err := a.choose(Element{Ref: "dialog", Role: dialog.Type, Name: dialog.Message, Origin: Origin(t.top.page.URL), Consequential: accept}, 1); err != nil {
			return Outcome{}, err
		}
		if cancelled != nil && accept {
			return t.bare.accept(ctx, a, cancelled, answer)
		}
		if err := t.Tab.(Dialogs).AnswerDialog(ctx, accept, answer); err != nil {
			return Outcome{}, err
		}
		a.acted = true
		return a.finish(ctx, a.settle(ctx, wait{report: reportChanges}))
	})
}
