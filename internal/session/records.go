package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"abrowse/internal/paths"
)

// A record is an empty file that stands from a session's start until somebody
// closes it. A record without a session shows that the session was lost, so
// that no blank page takes its place in silence.

func recordPath(namespace, name string) string {
	return filepath.Join(paths.Runtime(), namespace+".sessions", name)
}

// MayBeOpen reports whether a session is open or lost, without asking its daemon.
func MayBeOpen(namespace, name string) bool {
	_, err := os.Stat(recordPath(namespace, name))
	return err == nil
}

func (m *Manager) recordPath(name string) string { return recordPath(m.namespace, name) }

func (m *Manager) hasRecord(name string) bool { return MayBeOpen(m.namespace, name) }

func (m *Manager) writeRecord(name string) error {
	if err := paths.Ensure(filepath.Dir(m.recordPath(name))); err != nil {
		return err
	}
	return os.WriteFile(m.recordPath(name), nil, 0o600)
}

func (m *Manager) removeRecord(name string) error {
	if err := os.Remove(m.recordPath(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
