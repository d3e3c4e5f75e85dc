package native

import (
	"context"
	"crypto/rand"
	"time"

	"abrowse/browser"
	"abrowse/internal/basic"
)

// Tabs that change places this often during one call cannot be held.
const maxMisses = 8

// The pauses after answers that were lost. Dia is reported to drop calls that
// come within 0.8 s of each other. Before the last pause the tab is woken.
var backoff = [...]time.Duration{30 * time.Millisecond, 850 * time.Millisecond, 1500 * time.Millisecond}

var (
	errNoAnswer = &browser.Error{Code: browser.CodeUnsupported, Message: "The tab runs no scripts: it may show a PDF or one of the browser's own pages. " +
		"Open a web page, and look at it before repeating an action."}
	// ErrReplaced says that the document went away with the answer to a call.
	ErrReplaced = &browser.Error{Code: browser.CodeNavigation, Message: "The page changed during the call."}
)

// Run evaluates an expression in the session's tab and in no other, at most once.
func (t *Tab) Run(ctx context.Context, expression string) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, err := t.run(ctx, expression)
	return value, t.noteIfGone(err)
}

func (t *Tab) run(ctx context.Context, expression string) (string, error) {
	if t.gone != nil {
		return "", t.gone
	}
	call := guardedCall{Mark: t.mark, PassOn: t.hold.Place.TabID == "", ID: rand.Text()}
	lost := 0
	for misses := 0; misses < maxMisses; {
		sent := time.Now()
		result, err := t.execute(ctx, t.hold.Place, call, expression)
		switch {
		case IsMissing(err):
			misses++
			_, err = t.find(ctx)
		case err != nil:
		case result.value != nil:
			t.lastSeen = sent
			return *result.value, nil
		case result.stranger != nil:
			misses++
			mayHaveRun := lost > 0 && call.Mark != ""
			var adopted bool
			if adopted, err = t.adopt(ctx, result.stranger); adopted {
				if mayHaveRun {
					return "", ErrReplaced
				}
				call.Mark, call.Adopt = t.mark, result.stranger.name()
			}
		case lost == len(backoff):
			err = errNoAnswer
		default:
			err = t.backOff(ctx, lost)
			lost++
		}
		if err != nil {
			return "", err
		}
	}
	return "", browser.Errorf(browser.CodeTimeout, "The tab kept loading new pages or changing its place. Try again in a moment.")
}

func (t *Tab) execute(ctx context.Context, place Place, call guardedCall, expression string) (outcome, error) {
	expires := time.Now().Add(t.app.worker.Patience)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(expires) {
		expires = deadline
	}
	call.Expires = expires.UnixMilli()
	answer, err := t.dictionary.Execute(ctx, t.app, place, call.source(expression))
	if err != nil {
		return outcome{}, err
	}
	return parseOutcome(answer)
}

// backOff prepares the next try after an answer was lost.
func (t *Tab) backOff(ctx context.Context, lost int) error {
	if lost > 0 {
		// What does not answer may be another tab, which has taken our place.
		proof, err := t.find(ctx)
		if err != nil {
			return err
		}
		if proof == Identified && lost == len(backoff)-1 {
			if err := t.dictionary.Show(ctx, t.app, t.hold.Place); err != nil {
				return err
			}
		}
	}
	return basic.Sleep(ctx, backoff[lost])
}

// find brings the tab's place up to date.
func (t *Tab) find(ctx context.Context) (Proof, error) {
	// An app that has started anew gives out its ids anew.
	if pid, err := t.app.pid(ctx); err != nil {
		return 0, err
	} else if pid != t.hold.PID {
		return 0, TabGone(t.app.product.Name + " has quit since the session opened its tab.")
	}
	place, proof, err := t.dictionary.Find(ctx, t.app, t.hold.Place, func(place Place) (bool, error) {
		return t.isMarked(ctx, place)
	})
	if err == nil {
		t.hold.Place = place
	}
	return proof, err
}

func (t *Tab) isMarked(ctx context.Context, place Place) (bool, error) {
	for range 2 { // once more if the answer is lost
		// No page has the empty mark, so this only asks.
		result, err := t.execute(ctx, place, guardedCall{}, `""`)
		if t.scriptsAreOff(err) {
			break
		}
		if err != nil || result.stranger != nil {
			return err == nil && result.stranger.bears(t.hold.Secret), err
		}
	}
	return false, nil
}

// adopt decides about a document that was found at the tab's place. It is the
// tab's next one, and gets a mark; or the tab has moved; or the tab is gone.
func (t *Tab) adopt(ctx context.Context, stranger *document) (bool, error) {
	seenAt := t.hold.Place
	proof, err := t.find(ctx)
	if err != nil || t.hold.Place != seenAt {
		return false, err
	}
	if proof == Alone && !t.expectsLoad() && !stranger.bears(t.hold.Secret) && !stranger.follows(t.hold.Trail, t.lastSeen) {
		return false, TabGone("The session's window shows a page that the session did not lead to, so the tab may be the person's own.")
	}
	t.mark, t.hold.Trail = t.hold.Secret+"."+rand.Text(), stranger.Trail
	return true, nil
}

func (t *Tab) scriptsAreOff(err error) bool { return Number(err) == t.app.product.ScriptsOffNumber }
