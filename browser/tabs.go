package browser

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

const blankPage = "about:blank"

// A tab is a driver's Tab with what the session knows about it.
type tab struct {
	Tab
	session *session
	// id is t1, t2, …, and is never reused in the session.
	id  string
	top *document
	// bare is set, and is the Tab, where the page script stands in for the engine's input.
	bare *bareTab
	// interrupted is the action that a dialog has cut short.
	interrupted *action
}

type tabSet struct {
	open []*tab
	// current stays on a tab that has closed: no other takes its place unasked.
	current *tab
	counter int
	// shown is current, for those who do not have the turn.
	shown atomic.Pointer[View]
}

// A TabEntry describes one of the session's tabs.
type TabEntry struct {
	ID string `json:"tabId"`
	TabInfo
	Active bool `json:"active"`
}

// syncTabs follows the driver's list, and returns the tabs that are new in it.
func (s *session) syncTabs() (opened []*tab) {
	live := s.driver.Tabs()
	s.tabs.open = slices.DeleteFunc(s.tabs.open, func(t *tab) bool { return !slices.Contains(live, t.driverTab()) })
	for _, each := range live {
		if s.tabFor(each) == nil {
			opened = append(opened, s.addTab(each))
		}
	}
	return opened
}

func (s *session) tabFor(driverTab Tab) *tab {
	for _, t := range s.tabs.open {
		if t.driverTab() == driverTab {
			return t
		}
	}
	return nil
}

func (s *session) addTab(driverTab Tab) *tab {
	s.tabs.counter++
	t := &tab{Tab: driverTab, session: s, id: "t" + strconv.Itoa(s.tabs.counter)}
	t.top = &document{frame: driverTab, tab: t}
	t.complete()
	s.tabs.open = append(s.tabs.open, t)
	return t
}

// currentTab gives a session that has had no tab the one that its driver holds, or a blank one.
func (s *session) currentTab(ctx context.Context) (*tab, error) {
	if s.tabs.current != nil || s.adoptHeldTab() {
		return s.tabs.current, nil
	}
	return s.newTab(ctx, blankPage)
}

func (s *session) adoptHeldTab() bool {
	if s.syncTabs(); len(s.tabs.open) > 0 {
		s.tabs.current = s.tabs.open[0]
	}
	return s.tabs.current != nil
}

func (s *session) newTab(ctx context.Context, url string) (*tab, error) {
	driverTab, err := s.driver.NewTab(ctx, url)
	if err != nil {
		return nil, err
	}
	s.tabs.current = s.addTab(driverTab)
	return s.tabs.current, nil
}

func (t *tab) entry(ctx context.Context) (TabEntry, error) {
	info, err := t.Info(ctx)
	return TabEntry{t.id, info, t == t.session.tabs.current}, err
}

// Tabs lists the session's tabs.
func (b *Browser) Tabs(ctx context.Context) ([]TabEntry, error) {
	return onTab(ctx, b, func(ctx context.Context, _ *tab) ([]TabEntry, error) {
		b.syncTabs()
		return entriesOf(ctx, b.tabs.open)
	})
}

// entriesOf leaves out the tabs that have just closed.
func entriesOf(ctx context.Context, tabs []*tab) ([]TabEntry, error) {
	var entries []TabEntry
	for _, t := range tabs {
		entry, err := t.entry(ctx)
		if err == nil {
			entries = append(entries, entry)
		} else if CodeOf(err) != CodeTabGone {
			return nil, err
		}
	}
	return entries, nil
}

// findTab takes a tab's id, its number alone, or the browser's own id for it.
func (s *session) findTab(ctx context.Context, name string) (*tab, error) {
	s.syncTabs()
	name = strings.TrimSpace(name)
	for _, t := range s.tabs.open {
		if strings.EqualFold(t.id, name) || t.id == "t"+name {
			return t, nil
		}
	}
	for _, t := range s.tabs.open {
		if info, err := t.Info(ctx); err == nil && strings.EqualFold(info.TargetID, name) {
			return t, nil
		}
	}
	return nil, Errorf(CodeTabGone, "The session has no tab %q. List the tabs, and use an id such as t1.", name)
}

// SwitchTab makes another tab the current one, and answers with its page.
func (b *Browser) SwitchTab(ctx context.Context, name string) (Outcome, error) {
	return inTurn(ctx, b, func(ctx context.Context) (Outcome, error) {
		t, err := b.findTab(ctx, name)
		if err != nil {
			return Outcome{}, err
		}
		b.tabs.current = t
		// In the person's own browser, a tab in the background stands still.
		if t.bare != nil {
			if err := t.bare.BringToFront(ctx); err != nil && CodeOf(err) != CodeUnsupported {
				return Outcome{}, err
			}
		}
		return b.newAction(t).arrive(ctx)
	})
}

// CloseTab closes the named tab, or the current one for "". If that was the
// current one, the newest of the others takes its place.
func (b *Browser) CloseTab(ctx context.Context, name string) (closed TabEntry, current string, err error) {
	closed, err = onTab(ctx, b, func(ctx context.Context, t *tab) (entry TabEntry, err error) {
		if name != "" {
			if t, err = b.findTab(ctx, name); err != nil {
				return entry, err
			}
		}
		if entry, err = t.entry(ctx); err != nil {
			return entry, err
		}
		if guest, ok := b.driver.(Guest); ok && guest.IsClaimed(t.Tab) {
			return entry, Errorf(CodeInvalidInput, "That is the person's own tab, so it is not closed. Release it, or close the session, which gives it back.")
		}
		if b.syncTabs(); len(b.tabs.open) == 1 {
			return entry, Errorf(CodeInvalidInput, "That is the session's last tab. Close the session instead.")
		}
		if err = t.Close(ctx); err != nil {
			return entry, err
		}
		if b.syncTabs(); t == b.tabs.current && len(b.tabs.open) > 0 {
			b.tabs.current = b.tabs.open[len(b.tabs.open)-1]
		}
		current = b.tabs.current.id
		return entry, nil
	})
	return closed, current, err
}
