package dashboard

import (
	"cmp"
	"context"
	"errors"
	"time"

	"abrowse/browser"
	"abrowse/internal/person"
	"abrowse/internal/session"
)

// inputLimit keeps a page that hangs from keeping the person from handing back.
const inputLimit = 5 * time.Second

// answer does what the page asks, and tells it of a failure.
func (v *viewer) answer(ctx context.Context, asked request) {
	var err error
	switch {
	case asked.Type == "watch":
		v.wanted, v.hidden = asked.Session, asked.Hidden
	case v.session == nil:
	case asked.Type == "takeOver":
		err = v.takeOver(ctx)
	case asked.Type == "handBack":
		v.handBack()
	case asked.Type == "note" && v.picked != nil:
		if err = session.State[person.Notes](v.session).Add(*v.picked, asked.Text); err == nil {
			v.send(update{Noted: true})
		}
	case asked.Type == "removeNote":
		session.State[person.Notes](v.session).Remove(asked.Number)
	case asked.Type == "tab" && v.hold != nil:
		v.view = cmp.Or(find(v.hold.open, asked.Text), v.view)
	default:
		v.tell(v.touch(ctx, asked))
		// Input comes too often to look at everything after it.
		return
	}
	v.tell(err)
	v.refresh(ctx)
}

func (v *viewer) tell(err error) {
	failure, known := errors.AsType[*browser.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded), known && failure.Code == browser.CodeTimeout:
		v.send(update{Problem: "The page or the agent is busy. Try again in a moment."})
	case known:
		v.send(update{Problem: failure.Message})
	case err != nil:
		v.send(update{Problem: "That did not work: " + err.Error() + "."})
	}
}

// touch is what reaches the page. Without a take-over that is only looking, and the wheel, to bring an element into view.
func (v *viewer) touch(ctx context.Context, asked request) error {
	ctx, cancel := context.WithTimeout(ctx, inputLimit)
	defer cancel()
	switch {
	case v.view == nil:
	case asked.Type == "hover" || asked.Type == "pick":
		return v.point(ctx, asked)
	case v.hold == nil && asked.Type == "mouse" && asked.Mouse.Type == "wheel":
		return v.session.Browser.Hands().Mouse(ctx, v.view, asked.Mouse)
	case v.hold == nil:
	case asked.Type == "mouse":
		return v.hold.hands.Mouse(ctx, v.view, asked.Mouse)
	case asked.Type == "key":
		return v.hold.hands.Key(ctx, v.view, asked.Key)
	case asked.Type == "text":
		return v.hold.hands.Insert(ctx, v.view, asked.Text)
	case asked.Type == "answer":
		return v.hold.hands.Answer(ctx, v.view, asked.Accept, asked.Text)
	}
	return nil
}

func (v *viewer) point(ctx context.Context, asked request) error {
	if asked.Type == "hover" {
		// An outline is not worth a wait for the agent's command, or a complaint.
		ctx, cancel := context.WithTimeout(ctx, lookLimit/2)
		defer cancel()
		if pointed, err := v.session.Browser.ElementAt(ctx, v.view, asked.Point); err == nil {
			v.send(update{Hovered: &pointed})
		}
		return nil
	}
	pointed, err := v.session.Browser.ElementAt(ctx, v.view, asked.Point)
	if err == nil {
		v.picked = &pointed
		v.send(update{Picked: &pointed})
	}
	return err
}
