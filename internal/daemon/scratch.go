package daemon

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"abrowse/chromium"
	"abrowse/internal/paths"
)

// A scratch is one daemon's folder of temporary profiles. The daemon holds a lock
// on it, which the system frees however the daemon ends, so anybody can tell a dead one's.
type scratch struct {
	dir  string
	lock *flock.Flock
}

func lockOf(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }

func newScratch(namespace string) (_ scratch, err error) {
	sweepAbandoned()
	// Another daemon's sweep may come between the folder and its lock.
	for range maxAttempts {
		if err = paths.Ensure(paths.Scratch(namespace)); err != nil {
			break
		}
		var s scratch
		if s.dir, err = os.MkdirTemp(paths.Scratch(namespace), ""); err != nil {
			continue
		}
		s.lock = lockOf(s.dir)
		if err = s.lock.Lock(); err == nil {
			if _, err = os.Stat(s.dir); err == nil {
				return s, nil
			}
		}
		_ = s.lock.Close()
	}
	return scratch{}, err
}

func (s scratch) remove() error {
	// A killed daemon's browser may still have been writing at the first sweep.
	defer sweepAbandoned()
	return errors.Join(chromium.Sweep(s.dir), s.lock.Close())
}

// AbandonedScratch lists the folders of temporary profiles whose daemon was killed, in every namespace.
func AbandonedScratch() (dirs []string) {
	root := paths.Scratch("")
	namespaces, _ := os.ReadDir(root)
	for _, namespace := range namespaces {
		entries, _ := os.ReadDir(filepath.Join(root, namespace.Name()))
		for _, entry := range entries {
			dir := filepath.Join(root, namespace.Name(), entry.Name())
			_ = ifAbandoned(dir, func() error { dirs = append(dirs, dir); return nil })
		}
	}
	return dirs
}

// RemoveScratch removes one of AbandonedScratch's folders.
func RemoveScratch(dir string) error {
	return ifAbandoned(dir, func() error { return chromium.Sweep(dir) })
}

func ifAbandoned(dir string, do func() error) error {
	lock := lockOf(dir)
	defer func() { _ = lock.Close() }()
	if free, _ := lock.TryLock(); !free {
		return nil
	}
	return do()
}

func sweepAbandoned() {
	for _, dir := range AbandonedScratch() {
		if err := RemoveScratch(dir); err != nil {
			slog.Warn("removing temporary profiles", "error", err)
		}
	}
}
