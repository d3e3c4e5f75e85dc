package browser

import "context"

// A View is a tab as a person watches it. Its methods do not wait for the
// session's turn, so the picture goes on while a call runs. Views of one tab have one ID.
type View struct {
	tab *tab
	// page and dialog are as the session last saw them. A tab without a picture may be asked only in the turn.
	page   Page
	dialog *Dialog
}

func (t *tab) view() *View { return &View{t, t.top.page, t.dialog()} }

func (v *View) isLive() bool {
	_, live := v.tab.Tab.(Screencaster)
	return live
}

// publish lets those outside the turn see the current tab.
func (s *session) publish() {
	if current := s.tabs.current; current != nil {
		s.tabs.shown.Store(current.view())
	}
}

// View returns the tab that was current when the last call ended, or nil before the first.
func (b *Browser) View() *View { return b.tabs.shown.Load() }

// Views returns all the session's tabs, oldest first. It waits for the turn.
func (b *Browser) Views(ctx context.Context) ([]*View, error) {
	return inTurn(ctx, b, func(context.Context) (views []*View, _ error) {
		b.syncTabs()
		for _, t := range b.tabs.open {
			views = append(views, t.view())
		}
		return views, nil
	})
}

// ID is the tab's id, such as t1.
func (v *View) ID() string { return v.tab.id }

// Dialog returns the confirm or prompt that blocks the page, or nil.
func (v *View) Dialog() *Dialog {
	if !v.isLive() {
		return v.dialog
	}
	return v.tab.dialog()
}

// Page returns the address and the title. They are live where the picture is.
func (v *View) Page(ctx context.Context) (Page, error) {
	if !v.isLive() {
		return v.page, nil
	}
	info, err := v.tab.Info(ctx)
	return Page{info.URL, info.Title}, err
}

// Screencast is the tab's [Screencaster].
func (v *View) Screencast(ctx context.Context) (<-chan Picture, func(), error) {
	caster, err := capability[Screencaster](v.tab.Tab, "a live picture")
	if err != nil {
		return nil, nil, err
	}
	return caster.Screencast(ctx)
}

// Pointed is the element at a point of the viewport.
type Pointed struct {
	Element Element `json:"element"`
	// Selector matches the element alone; in a frame from another site, within that frame.
	Selector string `json:"selector"`
	Box      Box    `json:"box"`
	Framed   bool   `json:"framed"`
	// Page is the tab's.
	Page Page `json:"page"`
}

type pointedInDocument struct {
	Pointed
	Foreign bool `json:"foreign"`
}

// ElementAt says what a person points at, and does nothing to it.
func (b *Browser) ElementAt(ctx context.Context, view *View, at Point) (Pointed, error) {
	return inTurn(ctx, b, func(ctx context.Context) (Pointed, error) {
		found, err := view.tab.top.elementAt(ctx, at)
		found.Page = view.tab.top.page
		return found, err
	})
}

func (d *document) elementAt(ctx context.Context, at Point) (Pointed, error) {
	found, err := function[pointedInDocument]("pointAt").call(ctx, d, at)
	if err != nil || !found.Foreign || d.depth() >= maxFrameDepth {
		return found.Pointed, err
	}
	corner, err := function[Point]("frameCorner").call(ctx, d, targeted{byRef(found.Element.Ref)})
	if err != nil {
		return Pointed{}, err
	}
	child, err := d.child(ctx, found.Element.Ref)
	if err != nil {
		return Pointed{}, err
	}
	inner, err := child.elementAt(ctx, Point{at.X - corner.X, at.Y - corner.Y})
	inner.Box.X, inner.Box.Y, inner.Framed = inner.Box.X+corner.X, inner.Box.Y+corner.Y, true
	return inner, err
}
