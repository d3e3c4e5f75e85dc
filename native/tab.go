package native

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"abrowse/browser"
)

// A Hold is all that it takes to find a tab again, in a later process too.
type Hold struct {
	PID   int   `json:"pid"`
	Place Place `json:"place"`
	// Secret begins the mark of each of the tab's documents.
	Secret string `json:"secret"`
	Trail  Trail  `json:"trail"`
}

// A Tab is a tab that the session opened.
type Tab struct {
	driver     *Driver
	app        *Client
	dictionary Dictionary

	mu       sync.Mutex
	hold     Hold
	mark     string    // of the current document
	lastSeen time.Time // when that document last answered
	// Until loadDue, a new document is the one that was asked for.
	loadDue time.Time
	gone    error
}

// Info gives the tab's address and title, also while scripts are off.
func (t *Tab) Info(ctx context.Context) (browser.TabInfo, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var info browser.TabInfo
	err := t.confirm(ctx)
	if err == nil {
		err = t.read(ctx, "url", &info.URL)
	}
	if err == nil {
		err = t.read(ctx, t.app.product.TitleProperty, &info.Title)
	}
	if info.TargetID = t.hold.Place.TabID; info.TargetID == "" {
		info.TargetID = fmt.Sprintf("window-%s", literal(t.hold.Place.WindowID))
	}
	return info, t.noteIfGone(err)
}

// Close closes the tab, if it is beyond doubt the session's.
func (t *Tab) Close(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := t.confirm(ctx)
	if err == nil {
		err = t.app.Send(ctx, nil, t.object().Call("close"))
	}
	if err == nil {
		_ = t.noteIfGone(TabGone("The tab was closed."))
	}
	return t.noteIfGone(err)
}

// BringToFront shows the tab, and puts its app in front.
func (t *Tab) BringToFront(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := t.confirm(ctx)
	if err == nil {
		err = t.dictionary.Show(ctx, t.app, t.hold.Place)
	}
	if err == nil {
		err = t.app.product.explain(t.app.workspace.activate(ctx, t.app.product.BundleID))
	}
	return t.noteIfGone(err)
}

// Advice tells of an option that has no effect in this app.
func (t *Tab) Advice() string {
	if strings.TrimSpace(t.driver.options.Profile) == "" {
		return ""
	}
	return t.app.product.ProfileAdvice
}

func (t *Tab) object() Expr { return t.dictionary.Tab(t.hold.Place) }

func (t *Tab) read(ctx context.Context, property string, into any) error {
	return t.app.Send(ctx, into, t.object().Call(property))
}

// confirm makes sure that the tab is at its place, ahead of an event that is no
// script and so cannot check the mark itself.
func (t *Tab) confirm(ctx context.Context) error {
	if t.gone != nil {
		return t.gone
	}
	if t.hold.Place.TabID != "" {
		_, err := t.find(ctx)
		return err
	}
	_, err := t.run(ctx, `""`)
	switch {
	case errors.Is(err, ErrReplaced):
		return nil
	case t.scriptsAreOff(err), errors.Is(err, errNoAnswer) && t.expectsLoad():
		_, err = t.find(ctx)
	case errors.Is(err, errNoAnswer):
		return TabGone("The session's window shows a page that cannot be told from the person's own.")
	}
	return err
}

// noteIfGone makes the loss of the tab final: what turns up later is not it.
func (t *Tab) noteIfGone(err error) error {
	if t.gone == nil && (browser.CodeOf(err) == browser.CodeTabGone || Number(err) == numberNotRunning || Number(err) == numberQuit) {
		t.gone = err
		if browser.CodeOf(err) != browser.CodeTabGone {
			t.gone = TabGone(t.app.product.Name + " has quit since the session opened its tab.")
		}
		t.driver.forget(t)
	}
	return err
}
