package session

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/paths"
	"abrowse/internal/places"
)

// A record is a file that stands from a session's start until somebody closes
// it. An empty record without a session shows that the session was lost, so
// that no blank page takes its place in silence. A session whose tabs outlive
// the daemon keeps a held in it, from which the next daemon resumes it.

const (
	recordsSuffix = ".sessions"
	heldVersion   = 1
)

type held struct {
	Version int          `json:"version"`
	Info    Info         `json:"info"`
	Binding Binding      `json:"binding"`
	IdleMs  int64        `json:"idleLimitMs"`
	Memo    browser.Memo `json:"memo"`
}

func recordPath(namespace, name string) string {
	return filepath.Join(places.Runtime(), namespace+recordsSuffix, name)
}

// MayBeOpen reports whether a session is open or lost, without asking its daemon.
func MayBeOpen(namespace, name string) bool {
	_, err := os.Stat(recordPath(namespace, name))
	return err == nil
}

// readHeld gives nil for a record that is empty, damaged or of another version: that session is lost.
func readHeld(path string) *held {
	var record held
	data, _ := os.ReadFile(path)
	if json.Unmarshal(data, &record) != nil || record.Version != heldVersion {
		return nil
	}
	return &record
}

// Resumable lists the sessions whose tabs outlive their daemon, in one namespace or in all for "".
func Resumable(namespace string) (list []Info) {
	// Without a folder there are none.
	folders, _ := os.ReadDir(places.Runtime())
	for _, folder := range folders {
		name, isRecords := strings.CutSuffix(folder.Name(), recordsSuffix)
		if !isRecords || (namespace != "" && name != namespace) {
			continue
		}
		files, _ := os.ReadDir(recordPath(name, ""))
		for _, file := range files {
			stat, err := file.Info()
			if record := readHeld(recordPath(name, file.Name())); err == nil && record != nil && record.Info.Name == file.Name() {
				record.Info.IdleMs = time.Since(stat.ModTime()).Milliseconds()
				list = append(list, record.Info)
			}
		}
	}
	return list
}

func (m *Manager) recordPath(name string) string { return recordPath(m.namespace, name) }

func (m *Manager) hasRecord(name string) bool { return MayBeOpen(m.namespace, name) }

func (m *Manager) writeRecord(name string, content []byte) error {
	path := m.recordPath(name)
	if err := paths.Ensure(filepath.Dir(path)); err != nil {
		return err
	}
	// No session's name has a tilde.
	if err := os.WriteFile(path+"~", content, 0o600); err != nil {
		return err
	}
	return os.Rename(path+"~", path)
}

// keepHold runs before a command's reply leaves, so the record is never behind what a caller has seen.
func (m *Manager) keepHold(ctx context.Context, s *Session) {
	memo := s.Browser.Memo(context.WithoutCancel(ctx))
	if memo == nil {
		return
	}
	record := held{Version: heldVersion, Memo: *memo}
	m.locked(func() {
		record.Info, record.Binding, record.IdleMs = m.info(s), s.Binding.withoutTokens(), s.idle.Milliseconds()
	})
	content, err := json.Marshal(record, json.Deterministic(true))
	if err == nil && !bytes.Equal(content, s.recorded) {
		err = m.writeRecord(s.Name, content)
	}
	if err != nil {
		// The command has had its effect, so it must not be reported as failed.
		slog.Warn("recording a session's tabs", "error", err)
		return
	}
	s.recorded = content
}

// resume takes over the tabs that an earlier daemon left open.
func (m *Manager) resume(ctx context.Context, s *Session, record *held) error {
	m.locked(func() { s.Binding, s.id = record.Binding, record.Info.ID })
	s.hold = record.Memo.Hold
	err := m.startEngine(ctx, s)
	if s.hold = nil; err == nil {
		err = s.Browser.Resume(ctx, record.Memo)
	}
	if err == nil {
		m.locked(func() { s.open, s.idle = true, time.Duration(record.IdleMs)*time.Millisecond })
	}
	return err
}

func (m *Manager) removeRecord(name string) error {
	if err := os.Remove(m.recordPath(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
