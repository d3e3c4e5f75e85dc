package browser

import (
	"context"
	"slices"
)

// A script cannot hold a confirm or a prompt open, and a real one would block
// all Apple events. So the page is told Cancel, and the question goes to the
// caller. Accepting it does the action again with the answer ready, but only
// if the first time had no effect.

type question struct {
	Dialog
	action *action
	// answers are those that the action's earlier questions got, and then this one's.
	answers []givenAnswer
	// harmless is set if the action changed nothing and sent no request.
	harmless bool
}

type givenAnswer struct {
	Question string `json:"question"`
	Text     string `json:"text"`
}

const giveAnswers function[struct{}] = "giveAnswers"

// keepQuestion reports whether the action has met a question that can be accepted.
func (b *bareTab) keepQuestion(a *action) bool {
	asked := b.heard.questions
	b.heard.questions = nil
	if len(asked) == 0 || a.perform == nil || a.outcome.IsPage {
		b.noteCancelled(asked)
		return false
	}
	b.noteCancelled(asked[1:])
	harmless := a.outcome.Changes == "" && a.outcome.Settled() && !a.outcome.Navigated && !b.heard.requested && b.heard.popup == ""
	if !harmless {
		a.advise("This browser cannot keep a dialog waiting: the page has been told Cancel for now.")
	}
	b.question = &question{Dialog: asked[0], action: a, answers: b.heard.answersPassedOn, harmless: harmless}
	return true
}

func (b *bareTab) noteCancelled(asked []Dialog) {
	for _, dialog := range asked {
		b.notify(dialog.Type+" (cancelled)", dialog.Message)
	}
}

func (b *bareTab) Dialog() *Dialog {
	if b.question == nil {
		return nil
	}
	return &b.question.Dialog
}

// AnswerDialog has nothing to do for a dismissal, which the page has had. See accept.
func (*bareTab) AnswerDialog(context.Context, bool, string) error { return nil }

// accept answers a question that the action approved has been asked about.
func (b *bareTab) accept(ctx context.Context, approved *action, asked *question, text string) (Outcome, error) {
	asked.answers = append(slices.Clip(asked.answers), givenAnswer{Question: asked.Message, Text: text})
	if b.accepted = asked; !asked.harmless {
		return Outcome{}, Errorf(CodeUnsupported, "This browser cannot keep a dialog waiting, so the page was told Cancel, and the action has had other effects. "+
			"If doing it twice does no harm, repeat it as your next action, and the dialog will be accepted. Otherwise ask the person.")
	}
	settings := approved.settings
	settings.Approve = nil
	return approved.With(settings).newAction(b.owner).run(ctx, asked.action.perform)
}

// passOnAnswers gives the page the accepted answers, once an action has chosen the element that led to their questions.
func (b *bareTab) passOnAnswers(ctx context.Context) error {
	asked := b.accepted
	if asked == nil || b.action.perform == nil || b.action.outcome.Element.Ref != asked.action.outcome.Element.Ref {
		return nil
	}
	b.accepted, b.heard.answersPassedOn = nil, asked.answers
	_, err := giveAnswers.callWatching(ctx, b.owner.top, asked.answers, b.action.id)
	return err
}
