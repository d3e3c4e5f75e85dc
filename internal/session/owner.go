package session

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"syscall"
	"time"

	"abrowse/internal/basic"
)

const ownerPoll = time.Second

type ownerWatch struct{ sync.Once }

// CloseWith closes the session once a process has ended, which a killed client cannot do for itself.
// The caller holds the session's turn. Only the first call counts.
func (m *Manager) CloseWith(s *Session, pid int) {
	State[ownerWatch](s).Do(func() {
		open, cancel := context.WithCancel(context.Background())
		s.AfterClose(func() error { cancel(); return nil })
		go func() {
			for !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
				if basic.Sleep(open, ownerPoll) != nil {
					return
				}
			}
			if _, err := m.Close(context.Background(), s.Name); err != nil {
				slog.Warn("closing the session of a client that has gone", "error", err)
			}
		}()
	})
}
