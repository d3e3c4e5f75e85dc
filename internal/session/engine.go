package session

import (
	"cmp"
	"context"

	"abrowse/chromium"
)

// startEngine gives a new session the browser that its binding asks for. This is the only place that chooses an engine.
func (m *Manager) startEngine(ctx context.Context, s *Session) error {
	if app, path := s.Binding.App(); app != nil && !s.Binding.attaches() {
		return m.useApp(ctx, s, app, path)
	}
	options := chromium.Options{
		Executable: cmp.Or(s.Binding.ExecutablePath, s.Binding.Browser),
		Headed:     s.Binding.headed(),
	}
	err := s.Binding.apply(&options)
	if err != nil {
		return err
	}
	if s.Binding.attaches() {
		return m.attach(ctx, s, options)
	}
	if options.Proxy, err = s.Binding.proxy(); err != nil {
		return err
	}
	if err := m.useProfile(ctx, s, &options); err != nil {
		return err
	}
	s.Browser = m.pool.Launch(options, s.settings())
	return s.Browser.Start(ctx)
}
