package session

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/paths"
	"abrowse/internal/places"
)

// Each tab that a session has in a running browser has a file, named by its target id, that all namespaces
// see. The owner's daemon keeps it locked and touches it at each call. So it stands for as long as that
// daemon lives, and for five idle minutes without it, in which the next daemon can take it up again.

// An Owner is the session that has a tab.
type Owner struct {
	TargetID  string `json:"targetId"`
	Namespace string `json:"namespace"`
	Session   string `json:"session"`
	// Claimed is set for a tab of the person's, and not for one that the session opened.
	Claimed bool  `json:"claimed"`
	IdleMs  int64 `json:"idleMs"`
}

type ownerFile struct {
	Version int `json:"version"`
	Owner
}

const (
	ownerVersion = 1
	// forgetAfter is when the file of a tab whose session never came back is removed.
	forgetAfter = 30 * 24 * time.Hour
)

func claimsDir() string { return filepath.Join(places.Runtime(), "claims") }

// amongOwners runs change while no other process looks at the files.
func amongOwners(change func() error) error {
	if err := paths.Ensure(claimsDir()); err != nil {
		return err
	}
	lock := flock.New(claimsDir() + ".flock")
	if err := lock.Lock(); err != nil {
		return err
	}
	return errors.Join(change(), lock.Close())
}

// readOwner also reports whether the owner's right still stands.
func readOwner(path string) (_ Owner, stands bool) {
	var file ownerFile
	content, _ := os.ReadFile(path)
	stat, err := os.Stat(path)
	if err != nil {
		return Owner{}, false
	}
	idle := time.Since(stat.ModTime())
	// A file that cannot be understood counts for as long as it is locked.
	known := json.Unmarshal(content, &file) == nil && file.Version == ownerVersion
	file.IdleMs = idle.Milliseconds()
	probe := flock.New(path)
	defer probe.Close()
	free, _ := probe.TryLock()
	return file.Owner, !free || (known && idle < chromium.DefaultClaimLapse)
}

// Owners lists the tabs that sessions have in running browsers, in all namespaces.
func Owners() (owners []Owner, err error) {
	err = amongOwners(func() error {
		files, err := os.ReadDir(claimsDir())
		for _, file := range files {
			path := filepath.Join(claimsDir(), file.Name())
			if owner, stands := readOwner(path); stands {
				owners = append(owners, owner)
			} else if owner.Claimed || owner.IdleMs > forgetAfter.Milliseconds() {
				_ = os.Remove(path)
			}
		}
		return err
	})
	return owners, err
}

// A ledger is one session's [chromium.Ledger].
type ledger struct {
	namespace, session string
	// locks has a *flock.Flock for each of the session's tabs, by path.
	locks sync.Map
}

func (l *ledger) is(owner Owner) bool {
	return owner.Namespace == l.namespace && owner.Session == l.session
}

// path keeps an id, which a remote browser chooses, from naming another file.
func (l *ledger) path(targetID string) string {
	return filepath.Join(claimsDir(), strings.Map(func(r rune) rune {
		if r == '/' || r == '.' || r <= ' ' {
			return '_'
		}
		return r
	}, cmp.Or(targetID, "_")))
}

func (l *ledger) Take(targetID string, claimed bool) error {
	path := l.path(targetID)
	return amongOwners(func() error {
		if owner, stands := readOwner(path); stands && !l.is(owner) {
			return browser.Errorf(browser.CodeTabOwned, "Session %q of namespace %q has that tab. Release it there, or close that session; a claim also lapses after five idle minutes.", owner.Session, owner.Namespace)
		}
		content, err := json.Marshal(ownerFile{ownerVersion, Owner{TargetID: targetID, Namespace: l.namespace, Session: l.session, Claimed: claimed}})
		return errors.Join(err, os.WriteFile(path, content, 0o600), l.lock(path))
	})
}

func (l *ledger) lock(path string) error {
	lock, _ := l.locks.LoadOrStore(path, flock.New(path))
	_, err := lock.(*flock.Flock).TryLock()
	return err
}

func (l *ledger) Keep(targetID string) bool {
	path := l.path(targetID)
	if _, held := l.locks.Load(path); !held {
		_ = amongOwners(func() error {
			// A tab that the session opened stays its own until another takes it.
			if owner, stands := readOwner(path); l.is(owner) && (stands || !owner.Claimed) {
				held = l.lock(path) == nil
			}
			return nil
		})
		if !held {
			return false
		}
	}
	// Without the new time, the tab is only free sooner after a crash.
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return true
}

func (l *ledger) Drop(targetID string) {
	path := l.path(targetID)
	// A file that stays lapses by itself.
	_ = amongOwners(func() error {
		l.unlock(path)
		if owner, _ := readOwner(path); l.is(owner) {
			return os.Remove(path)
		}
		return nil
	})
}

func (l *ledger) unlock(path string) {
	if lock, held := l.locks.LoadAndDelete(path); held {
		_ = lock.(*flock.Flock).Close()
	}
}

// unlockAll leaves the files for the daemon that resumes the session.
func (l *ledger) unlockAll() error {
	for path := range l.locks.Range {
		l.unlock(path.(string))
	}
	return nil
}
