package chromium

import (
	"context"
	"maps"
	"slices"
	"sync"

	"abrowse/chromium/cdp"
)

// A setting queues the commands that put a page, or one of its out-of-process
// frames, into some state. It runs in the connection's read loop, so it must not wait.
type setting func(batch *cdp.Batch, to surface)

// A surface is the CDP session of a page or of one of its out-of-process frames.
type surface struct {
	tab     *tab
	session *cdp.Session
}

func (s surface) isPage() bool { return s.session == s.tab.session }

// settings are what a session asks of all its surfaces, present and future.
type settings struct {
	mu       sync.Mutex
	byName   map[string]setting
	surfaces []surface
}

// join applies every setting to a surface that has not run yet.
func (s *settings) join(batch *cdp.Batch, added surface) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.surfaces = append(s.live(), added)
	for _, name := range slices.Sorted(maps.Keys(s.byName)) {
		s.byName[name](batch, added)
	}
}

func (s *settings) live() []surface {
	s.surfaces = slices.DeleteFunc(s.surfaces, func(each surface) bool { return each.session.Err() != nil })
	return s.surfaces
}

// put replaces the setting of that name and sends it to every surface. It returns
// the commands of one tab's page to wait for: the others may be frozen or showing a dialog.
func (s *settings) put(name string, apply setting, awaited *tab) *cdp.Batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byName == nil {
		s.byName = map[string]setting{}
	}
	s.byName[name] = apply
	var own, others cdp.Batch
	for _, each := range s.live() {
		if each.tab == awaited && each.isPage() {
			apply(&own, each)
		} else {
			apply(&others, each)
		}
	}
	go func() { _ = others.Wait(context.Background()) }()
	return &own
}

// forget keeps a setting from the surfaces to come, and reports whether there was one.
func (s *settings) forget(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, had := s.byName[name]
	delete(s.byName, name)
	return had
}

// set gives the whole session a setting, and returns once this tab has it.
func (t *tab) set(ctx context.Context, name string, apply setting) error {
	return t.talk(ctx, func(ctx context.Context) error { return t.driver.settings.put(name, apply, t).Wait(ctx) })
}
