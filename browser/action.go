package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"abrowse/internal/basic"
)

// An Outcome is what followed from an action.
type Outcome struct {
	Page
	// Tab is the id of the tab in which it happened.
	Tab string
	// Element is what was acted on, and Matches how many visible elements fitted the target.
	Element Element
	Matches int
	// Changes is what differs from the page as the caller last saw it, or all
	// of the page if IsPage is set. Next continues it if it was cut.
	Changes string
	IsPage  bool
	Next    string
	// Navigated is set if the address or the document is a new one.
	Navigated bool
	// Pending says what was still going on when time ran out. The action happened all the same.
	Pending string
	// Dialog is the question that now blocks the page.
	Dialog    *Dialog
	Notices   []Notice
	NewTabs   []TabEntry
	TabClosed bool
	// Reformatted is what a field holds, if the page rewrote what was entered.
	Reformatted string
	// Advice tells of the engine's limits that bear on this action. It holds no word from a page.
	Advice []string
}

// Settled reports whether the page came to rest.
func (o Outcome) Settled() bool { return o.Pending == "" }

// An Element is a node of the page as a person would name it. All its text comes from the page.
type Element struct {
	Ref    string `json:"ref"`
	Role   string `json:"role"`
	Name   string `json:"name"`
	Origin string `json:"origin"`
	// Consequential is set if pressing it submits, sends, buys or deletes.
	Consequential  bool `json:"consequential"`
	SubmitsOnEnter bool `json:"submitsOnEnter"`
	// Secret is set for a password, card or one-time-code field.
	Secret bool `json:"secret"`
}

// An action is one call that touches the page, from its first input until the page is at rest.
type action struct {
	*Browser
	tab *tab
	id  string
	// perform is what it does to the page, and nil for a navigation.
	perform func(context.Context, *action) error
	// watched are the cross-origin frames that it has touched.
	watched []*document
	// acted is set once the deciding input is on its way. From then on a dialog
	// or a closing tab is the action's result, and no failure.
	acted    bool
	reported bool
	// touched is set if the report found the DOM changed, visibly or not.
	touched bool
	outcome Outcome
}

// targetPatience is how long a target may take to appear or to become usable.
const targetPatience = 2 * time.Second

func (b *Browser) newAction(t *tab) *action {
	if monitor, ok := t.Tab.(Monitor); ok {
		monitor.Mark()
	}
	a := &action{Browser: b, tab: t, id: newCallID()}
	if t.bare != nil {
		t.bare.begin(a)
	}
	return a
}

// act runs perform on the current tab, lets the page settle, and reports.
func (b *Browser) act(ctx context.Context, perform func(context.Context, *action) error) (Outcome, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Outcome, error) {
		if dialog := t.dialog(); dialog != nil {
			return Outcome{}, DialogError(*dialog)
		}
		return b.newAction(t).run(ctx, perform)
	})
}

func (a *action) run(ctx context.Context, perform func(context.Context, *action) error) (Outcome, error) {
	a.perform = perform
	err := perform(ctx, a)
	if err == nil && !a.reported {
		a.acted = true
		err = a.settle(ctx, wait{report: reportChanges})
	}
	return a.finish(ctx, err)
}

func (a *action) finish(ctx context.Context, err error) (Outcome, error) {
	if errors.Is(err, context.DeadlineExceeded) && a.acted {
		return Outcome{}, Errorf(CodeTimeout, "The input was sent, but the page did not answer in %v. It may have had its effect: look before you repeat it.", a.timeout())
	}
	if a.tab.bare != nil {
		err = a.tab.bare.conclude(ctx, a, err)
	}
	code := CodeOf(err)
	if err != nil && (!a.acted || (code != CodeDialogOpen && code != CodeTabGone)) {
		return Outcome{}, err
	}
	a.tab.interrupted = nil
	if a.outcome.Dialog = a.tab.dialog(); a.outcome.Dialog != nil {
		a.tab.interrupted = a
	}
	if monitor, ok := a.tab.Tab.(Monitor); ok {
		a.outcome.Notices = append(a.outcome.Notices, monitor.TakeNotices()...)
	}
	a.outcome.Page, a.outcome.Tab, a.outcome.TabClosed = a.tab.top.page, a.tab.id, code == CodeTabGone
	// The action has happened, so a popup that cannot be described is left to the tab list.
	a.outcome.NewTabs, _ = entriesOf(ctx, a.syncTabs())
	return a.outcome, nil
}

// in runs a function of the page script as part of the action.
func (f function[T]) in(ctx context.Context, a *action, d *document, argument any) (T, error) {
	if d != a.tab.top && !slices.Contains(a.watched, d) {
		a.watched = append(a.watched, d)
		if _, err := doNothing.callWatching(ctx, a.tab.top, nil, a.id); err != nil {
			var none T
			return none, err
		}
	}
	return f.callWatching(ctx, d, argument, a.id)
}

// locate calls a function on a target, until the target is usable or patience ends.
func (f function[T]) locate(ctx context.Context, a *action, target Target, argument func(Target) any) (T, *document, error) {
	return seek(ctx, a.tab, target, func(d *document, target Target, _ bool) (T, error) { return f.in(ctx, a, d, argument(target)) })
}

// choose records the action's element and asks for approval. An action that
// goes on to touch others, such as a list's option, is still about the first.
func (a *action) choose(element Element, matches int) error {
	if a.outcome.Element.Ref != "" {
		return nil
	}
	a.outcome.Element, a.outcome.Matches = element, matches
	if a.settings.Approve == nil {
		return nil
	}
	return a.settings.Approve(element)
}

type atOnceKey struct{}

// AtOnce returns a context under which calls do not wait for a target to appear or to become usable.
func AtOnce(ctx context.Context) context.Context { return context.WithValue(ctx, atOnceKey{}, true) }

// patiently repeats an attempt that fails for a reason that may pass. The attempt is told when it is the last.
func patiently[T any](ctx context.Context, attempt func(last bool) (T, error)) (T, error) {
	end := time.Now().Add(targetPatience)
	if deadline, ok := ctx.Deadline(); ok {
		end = earliest(end, time.Now().Add(time.Until(deadline)*3/4))
	}
	for pause := 15 * time.Millisecond; ; pause = min(pause*3/2, 150*time.Millisecond) {
		last := time.Now().Add(pause).After(end) || ctx.Value(atOnceKey{}) != nil
		result, err := attempt(last)
		if last || !mayPass(CodeOf(err)) {
			return result, err
		}
		if err := basic.Sleep(ctx, pause); err != nil {
			return result, err
		}
	}
}

func mayPass(code Code) bool {
	return code == CodeNotFound || code == CodeHidden || code == CodeCovered || code == CodeMoving || code == CodeDisabled
}

func earliest(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func (a *action) input() (Input, error) {
	return capability[Input](a.tab.Tab, "mouse and keyboard input")
}
