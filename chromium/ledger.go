package chromium

import (
	"sync"

	"abrowse/browser"
)

// A Ledger is one session's entry into the list of who owns which tab.
type Ledger interface {
	// Take fails with browser.CodeTabOwned if another session has the tab.
	Take(targetID string, claimed bool) error
	// Keep renews the session's hold, and reports false if it has lapsed or passed to another.
	Keep(targetID string) bool
	Drop(targetID string)
}

// processLedger knows only this process's sessions.
type processLedger struct{ session *guest }

var ownersInProcess sync.Map

func (l processLedger) Take(targetID string, _ bool) error {
	if !l.Keep(targetID) {
		return browser.Errorf(browser.CodeTabOwned, "Another session has that tab. Release it there first.")
	}
	return nil
}

func (l processLedger) Keep(targetID string) bool {
	owner, _ := ownersInProcess.LoadOrStore(targetID, l.session)
	return owner == l.session
}

func (l processLedger) Drop(targetID string) { ownersInProcess.CompareAndDelete(targetID, l.session) }
