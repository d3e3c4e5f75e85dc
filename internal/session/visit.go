package session

// Peek returns the open session with the name, or nil. The caller does not have
// its turn, so it may use only what is safe for concurrent use: its Browser and such states.
func (m *Manager) Peek(name string) *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.sessions[name]; s != nil && s.open {
		return s
	}
	return nil
}

// Attend keeps a session from idling until leave is called.
func (m *Manager) Attend(name string) (leave func()) {
	s := m.join(name)
	return func() { m.leave(s) }
}
