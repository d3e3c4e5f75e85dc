package dashboard

import (
	"context"
	"reflect"
	"time"

	"github.com/gorilla/websocket"

	"abrowse/browser"
	"abrowse/internal/journal"
	"abrowse/internal/person"
	"abrowse/internal/session"
)

const (
	// The state is polled while a page is in sight, so that a command has nobody to notify.
	pollPause = 200 * time.Millisecond
	lookLimit = 2 * time.Second
	// busyMs is how long after a command a session still counts as at work.
	busyMs       = 5000
	linesOfEntry = 3
)

// A viewer is one open page. One goroutine does all its work but the pictures.
type viewer struct {
	*wire
	sessions *session.Manager
	// wanted is the name that the page asked for, and session the open one of that name.
	wanted  string
	session *session.Session
	hidden  bool

	view *browser.View
	cast cast
	// hold is set while this viewer has taken over.
	hold *hold
	// picked is the element that the next note is about.
	picked *browser.Pointed

	sent state
	// The page has the journal's entries from first to last.
	first, last int
}

func watch(ctx context.Context, sessions *session.Manager, conn *websocket.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	v := &viewer{wire: &wire{conn: conn}, sessions: sessions, hidden: true}
	defer v.leaveSession()
	requests := make(chan request, maxWaiting)
	go func() {
		defer cancel()
		v.read(ctx, requests)
	}()
	poll := time.NewTicker(pollPause)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			v.refresh(ctx)
		case first := <-requests:
			waiting := []request{first}
			for len(requests) > 0 {
				waiting = append(waiting, <-requests)
			}
			wasHidden := v.hidden
			for _, each := range merged(waiting) {
				v.answer(ctx, each)
			}
			if v.hidden {
				poll.Stop()
			} else if wasHidden {
				poll.Reset(pollPause)
			}
		}
	}
}

func (v *viewer) leaveSession() {
	v.handBack()
	v.cast.end()
	v.session, v.view, v.picked, v.first, v.last = nil, nil, nil, 0, 0
}

// refresh sends what has changed.
func (v *viewer) refresh(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	if current := v.sessions.Peek(v.wanted); current != v.session {
		v.leaveSession()
		v.session = current
	}
	now := state{Sessions: []listed{}}
	for _, info := range v.sessions.List() {
		entry := listed{Name: info.Name, Browser: info.Browser, Profile: info.Profile, IdleMinutes: info.IdleMs / time.Minute.Milliseconds()}
		if info.IdleMs < busyMs {
			entry.IdleMinutes = -1
		}
		if s := v.sessions.Peek(info.Name); s != nil {
			entry.Held = session.State[person.Control](s).Held()
		}
		if now.Sessions = append(now.Sessions, entry); v.session != nil && info.Name == v.wanted {
			now.Chosen = v.look(ctx, info)
		}
	}
	v.sendState(now)
	if now.Chosen != nil {
		// After the state, so that the page knows whose picture and journal these are.
		v.cast.follow(ctx, v.wire, v.view, v.hidden)
		v.sendJournal()
	}
}

func (v *viewer) sendState(now state) {
	if !reflect.DeepEqual(now, v.sent) {
		v.sent = now
		v.send(update{State: &now})
	}
}

func (v *viewer) look(ctx context.Context, info session.Info) *chosen {
	seen := &chosen{ID: info.ID, Name: info.Name, Control: "agent", NoPicture: v.cast.problem, Notes: session.State[person.Notes](v.session).All()}
	if v.hold != nil {
		seen.Control = "you"
		v.view, seen.Tabs = v.hold.tabs(ctx, v.view)
	} else if v.view = v.session.Browser.View(); session.State[person.Control](v.session).Held() {
		seen.Control = "other"
	}
	if v.view == nil {
		seen.NoPicture = "The session has no page yet."
		return seen
	}
	var err error
	if seen.Page, err = v.view.Page(ctx); err != nil {
		seen.NoPicture = browser.AsError(err).Message
	}
	seen.Dialog = v.view.Dialog()
	return seen
}

func (v *viewer) sendJournal() {
	kept := session.State[journal.Journal](v.session)
	first, last := kept.Span()
	if first == v.first && last == v.last {
		return
	}
	news := &journalUpdate{First: first}
	for _, entry := range kept.Since(v.last+1, v.session.Browser.Secrets()) {
		news.Entries = append(news.Entries, shownEntry{entry.Number, entry.At, entry.Command, entry.Action, entry.Error, entry.Telling(linesOfEntry)})
		last = entry.Number
	}
	v.first, v.last = first, last
	v.send(update{Journal: news})
}
