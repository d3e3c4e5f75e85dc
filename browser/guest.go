package browser

import (
	"context"
	"slices"
	"strings"
)

// CodeTabOwned is the failure of a claim on a tab that another session has.
const CodeTabOwned Code = "tab_owned"

// A Guest is a Driver in a browser that the person runs. Its hold on its tabs
// outlasts its connection, and it can borrow the person's own.
type Guest interface {
	// Enter begins each call, and takes up the tabs again if the connection has broken: it returns
	// the Tab that succeeds each. Exit ends the call, even if Enter failed.
	Enter(ctx context.Context) (successors map[Tab]Tab, _ error)
	Exit()
	// AllTabs and FrontTab describe the browser's tabs, and touch none.
	AllTabs(ctx context.Context) ([]TabInfo, error)
	FrontTab(ctx context.Context) (TabInfo, error)
	Claim(ctx context.Context, tab TabInfo) (Tab, error)
	// IsClaimed reports whether the tab is the person's. Such a tab is never closed.
	IsClaimed(tab Tab) bool
	Release(ctx context.Context, tab Tab) error
}

// A Distant is a Tab that may be a network away. Typing then gives its Keys a whole run, to pace without waiting for answers.
type Distant interface {
	IsDistant() bool
}

// A GoneTab names a tab that has gone.
type GoneTab struct {
	TargetID string `json:"targetId"`
	LastURL  string `json:"lastUrl,omitzero"`
}

// TabGone is the failure of a call on a tab that has gone. The address must have no query.
func TabGone(why, targetID, lastURL string) *Error {
	return &Error{Code: CodeTabGone, Message: why, PageText: strings.TrimSpace("tab " + targetID + " " + lastURL), Data: GoneTab{targetID, lastURL}}
}

// enter begins a call, and returns what ends it.
func (s *session) enter(ctx context.Context) (exit func(), _ error) {
	guest, isGuest := s.driver.(Guest)
	if !isGuest {
		return func() {}, nil
	}
	successors, err := guest.Enter(ctx)
	for _, t := range append(slices.Clone(s.tabs.open), s.tabs.current) {
		if t == nil || successors[t.Tab] == nil || successors[t.Tab] == t.Tab {
			continue
		}
		t.Tab = successors[t.Tab]
		t.top.frame, t.top.children, t.interrupted = t.Tab, nil, nil
		if !slices.Contains(s.tabs.open, t) {
			s.tabs.open = append(s.tabs.open, t)
		}
	}
	return guest.Exit, err
}

func (s *session) tabOver(driverTab Tab) *tab {
	if s.syncTabs(); s.tabFor(driverTab) == nil {
		return s.addTab(driverTab)
	}
	return s.tabFor(driverTab)
}

func (s *session) isGuest() bool {
	_, is := s.driver.(Guest)
	return is
}

func asGuest[T any](ctx context.Context, b *Browser, call func(context.Context, Guest) (T, error)) (T, error) {
	return inTurn(ctx, b, func(ctx context.Context) (none T, _ error) {
		guest, ok := b.driver.(Guest)
		if !ok {
			return none, ErrNotAttached()
		}
		return call(ctx, guest)
	})
}

// ErrNotAttached is the failure of a claim in a session that has a browser to itself.
func ErrNotAttached() *Error {
	return Errorf(CodeUnsupported, "Only a session in the person's running Chromium browser can take its tabs. Use a new session with --browser extension, --auto-connect or --cdp; in Raycast, with the preference Use My Running Browser.")
}

// AllTabs describes every tab of the person's browser, and touches none.
func (b *Browser) AllTabs(ctx context.Context) ([]TabInfo, error) {
	return asGuest(ctx, b, func(ctx context.Context, guest Guest) ([]TabInfo, error) { return guest.AllTabs(ctx) })
}

// ClaimTab makes one of the person's tabs the current one, and answers with its page. The name is
// a target id, or words of the tab's title or address; "" is the tab in front.
func (b *Browser) ClaimTab(ctx context.Context, name string) (Outcome, error) {
	return asGuest(ctx, b, func(ctx context.Context, guest Guest) (Outcome, error) {
		wanted, err := findToClaim(ctx, guest, strings.ToLower(strings.TrimSpace(name)))
		if err == nil && b.settings.WebOnly {
			if _, refused := Address(wanted.URL, true); refused != nil {
				err = Errorf(CodeUnsupported, "That tab shows no web page, so it cannot be claimed here. Ask the person to go to one.")
			}
		}
		if err == nil && b.settings.Approve != nil {
			err = b.settings.Approve(Element{Ref: wanted.TargetID, Role: "tab", Name: wanted.Title, Origin: Origin(wanted.URL)})
		}
		if err != nil {
			return Outcome{}, err
		}
		claimed, err := guest.Claim(ctx, wanted)
		if err != nil {
			return Outcome{}, err
		}
		b.tabs.current = b.tabOver(claimed)
		return b.newAction(b.tabs.current).arrive(ctx)
	})
}

// findToClaim fails without naming a tab: the person may not have agreed to show any.
func findToClaim(ctx context.Context, guest Guest, name string) (TabInfo, error) {
	if name == "" {
		return guest.FrontTab(ctx)
	}
	all, err := guest.AllTabs(ctx)
	if err != nil {
		return TabInfo{}, err
	}
	var exact, partial []TabInfo
	for _, each := range all {
		title, address := strings.ToLower(each.Title), strings.ToLower(each.URL)
		if strings.EqualFold(each.TargetID, name) || title == name || address == name {
			exact = append(exact, each)
		} else if strings.Contains(title, name) || strings.Contains(address, name) {
			partial = append(partial, each)
		}
	}
	if exact == nil {
		exact = partial
	}
	switch len(exact) {
	case 0:
		return TabInfo{}, Errorf(CodeNotFound, "No tab of the browser has that id, title or address. Name none to take the tab in front.")
	case 1:
		return exact[0], nil
	}
	return TabInfo{}, Errorf(CodeInvalidInput, "%d tabs fit those words, so none was claimed. Give more of the title or address, or name none to take the tab in front.", len(exact))
}

// ReleaseTab leaves the named tab, or the current one for "", open and to the person. No other takes its place.
func (b *Browser) ReleaseTab(ctx context.Context, name string) (TabEntry, error) {
	return asGuest(ctx, b, func(ctx context.Context, guest Guest) (entry TabEntry, err error) {
		t := b.tabs.current
		if name != "" {
			t, err = b.findTab(ctx, name)
		} else if t == nil {
			err = Errorf(CodeTabGone, "The session has no tab to release.")
		}
		if err == nil {
			entry, err = t.entry(ctx)
		}
		if err != nil {
			return entry, err
		}
		return entry, guest.Release(ctx, t.Tab)
	})
}
