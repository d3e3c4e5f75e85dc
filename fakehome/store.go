package fakehome

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"abrowse/browser"
)

const (
	// patience is how long a store may keep changing after its first copy.
	patience = 5 * time.Second
	// clockTick bounds how coarse a file's modification time is. A file written
	// more recently could be written again and keep its stamp.
	clockTick = 10 * time.Millisecond
)

// A store is a set of files that make sense only together: a SQLite database
// with its journal, or a LevelDB folder. Both recover from a crash, so the
// files as they were at any one moment are a good copy.
type store struct {
	from, to string
	// paths are files and folders, relative to from. They need not exist.
	paths []string
}

type stamp struct {
	size     int64
	modified time.Time
}

// A listing has the stamp of each file in a store, by relative path.
type listing map[string]stamp

// copy repeats until the store stood still for a whole round. Later rounds
// copy only what changed, so they are short even for a large store.
func (s store) copy(ctx context.Context) error {
	var copied listing
	var deadline time.Time
	for ctx.Err() == nil {
		listedAt := time.Now()
		current, err := s.list()
		if err != nil {
			return err
		}
		if copied != nil && current.onlyExtends(copied) {
			return nil
		}
		if copied != nil && listedAt.After(deadline) {
			return browser.Errorf(CodeProfileBusy,
				"The browser keeps rewriting its site data, so the profile cannot be copied whole. Close the tabs of the site below, or quit the browser, and try again.").
				Quoting(s.paths[0])
		}
		if err := s.update(ctx, copied, current); err != nil {
			return err
		}
		if copied == nil {
			deadline = time.Now().Add(patience)
		}
		copied = current
		if copied.distrustFresh(listedAt) {
			time.Sleep(clockTick / 2)
		}
	}
	return ctx.Err()
}

func (s store) list() (listing, error) {
	files := listing{}
	for _, path := range s.paths {
		if err := s.listInto(files, path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// listInto follows links, so that the copy has none that lead back to the original.
func (s store) listInto(files listing, path string) error {
	if isLeftOut(filepath.Base(path)) {
		return nil
	}
	info, err := os.Stat(filepath.Join(s.from, path))
	if err != nil {
		return unlessGone(err)
	}
	if info.Mode().IsRegular() {
		files[path] = stamp{info.Size(), info.ModTime()}
	}
	if !info.IsDir() {
		return nil
	}
	entries, err := os.ReadDir(filepath.Join(s.from, path))
	for _, entry := range entries {
		if err := s.listInto(files, filepath.Join(path, entry.Name())); err != nil {
			return err
		}
	}
	return unlessGone(err)
}

// update brings the copy from one listing to the next. A file that vanishes
// meanwhile is no failure: the next listing shows that, and starts a new round.
func (s store) update(ctx context.Context, copied, current listing) error {
	for path, old := range copied {
		if current[path] != old {
			if err := unlessGone(os.Remove(filepath.Join(s.to, path))); err != nil {
				return err
			}
		}
	}
	for path, now := range current {
		if copied[path] == now || ctx.Err() != nil {
			continue
		}
		to := filepath.Join(s.to, path)
		if err := os.MkdirAll(filepath.Dir(to), dirMode); err != nil {
			return err
		}
		if err := unlessGone(cloneFile(filepath.Join(s.from, path), to)); err != nil {
			return err
		}
	}
	return nil
}

// onlyExtends reports whether nothing happened since the earlier listing but
// that logs grew and blobs were added. A database ignores the torn end of its
// log and the blobs that it has not heard of, so a busy site holds nothing up.
func (l listing) onlyExtends(earlier listing) bool {
	for path, old := range earlier {
		if now := l[path]; now != old && (!isLog(path) || now.size <= old.size) {
			return false
		}
	}
	for path := range l {
		if _, known := earlier[path]; !known && !strings.Contains(path, ".blob/") {
			return false
		}
	}
	return true
}

// distrustFresh spoils the stamps that are too young to prove anything, so that
// their files are copied again. It reports whether there were any.
func (l listing) distrustFresh(listedAt time.Time) bool {
	found := false
	for path, file := range l {
		if !isLog(path) && listedAt.Sub(file.modified).Abs() < clockTick {
			l[path], found = stamp{size: -1}, true
		}
	}
	return found
}

func isLog(path string) bool {
	return strings.HasSuffix(path, ".log") || strings.HasSuffix(path, "-wal")
}

func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func copyBytes(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
