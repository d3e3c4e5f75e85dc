package dashboard

import (
	"cmp"
	"context"
	"slices"

	"abrowse/browser"
	"abrowse/internal/journal"
	"abrowse/internal/person"
	"abrowse/internal/session"
)

// A hold is a take-over.
type hold struct {
	browser *browser.Browser
	hands   *browser.Hands
	release func()
	// open are the session's tabs as last seen.
	open []*browser.View
}

func (v *viewer) takeOver(ctx context.Context) error {
	if v.hold != nil || v.sent.Chosen == nil {
		return nil
	}
	waiting := *v.sent.Chosen
	waiting.Control = "waiting"
	v.sendState(state{v.sent.Sessions, &waiting})
	handBack, err := session.State[person.Control](v.session).TakeOver(ctx)
	if err != nil {
		return err
	}
	leave := v.sessions.Attend(v.wanted)
	session.State[journal.Journal](v.session).AddTakeOver()
	// The agent's last command may have gone to another tab.
	v.view = v.session.Browser.View()
	v.hold = &hold{browser: v.session.Browser, hands: v.session.Browser.Hands(), release: func() { handBack(); leave() }}
	v.hold.open, err = v.session.Browser.Views(ctx)
	return err
}

func (v *viewer) handBack() {
	if v.hold != nil {
		// The secrets must be known before the agent's next reply is made.
		v.hold.hands.Rest()
		v.hold.release()
		v.hold = nil
	}
}

// tabs returns the tab to show: a popup that has just opened, as for a sign-in, and the one before when that closes.
func (h *hold) tabs(ctx context.Context, shown *browser.View) (_ *browser.View, tabs []shownTab) {
	if open, err := h.browser.Views(ctx); err == nil && len(open) > 0 {
		newest := open[len(open)-1]
		if find(h.open, newest.ID()) == nil {
			shown = newest
		} else if shown == nil || find(open, shown.ID()) == nil {
			shown = newest
			if agents := h.browser.View(); agents != nil {
				shown = cmp.Or(find(open, agents.ID()), newest)
			}
		}
		h.open = open
	}
	for _, view := range h.open {
		page, _ := view.Page(ctx)
		tabs = append(tabs, shownTab{view.ID(), cmp.Or(page.Title, page.URL), shown != nil && view.ID() == shown.ID()})
	}
	return shown, tabs
}

func find(views []*browser.View, id string) *browser.View {
	if at := slices.IndexFunc(views, func(view *browser.View) bool { return view.ID() == id }); at >= 0 {
		return views[at]
	}
	return nil
}
