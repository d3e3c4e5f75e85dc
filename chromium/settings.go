package chromium

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"abrowse/chromium/cdp"
)

// A setting queues the commands that put a page, or one of its out-of-process
// frames, into some state. It runs in the connection's read loop, so it must not wait.
type setting func(batch *cdp.Batch, to surface)

// A surface is the CDP session of a page, or of one of its out-of-process frames or workers.
type surface struct {
	tab      *tab
	session  *cdp.Session
	isWorker bool
}

func (s surface) isPage() bool { return s.session == s.tab.session }

// The settings that a worker's requests do not take over from its page.
const (
	settingCache   = "cache"
	settingOffline = "offline"
	settingHeaders = "set headers"
)

// workerPatience is how long a busy worker may hold up a setting. It takes effect there later.
const workerPatience = 500 * time.Millisecond

func (s surface) takes(name string) bool {
	return !s.isWorker || name == settingCache || name == settingOffline || name == settingHeaders
}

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
		if added.takes(name) {
			s.byName[name](batch, added)
		}
	}
}

func (s *settings) live() []surface {
	s.surfaces = slices.DeleteFunc(s.surfaces, func(each surface) bool { return each.session.Err() != nil })
	return s.surfaces
}

// put replaces the setting of that name and sends it to every surface. It returns
// the commands of one tab's page and workers to wait for: the others may be frozen or showing a dialog.
func (s *settings) put(name string, apply setting, awaited *tab) (page, workers cdp.Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byName == nil {
		s.byName = map[string]setting{}
	}
	s.byName[name] = apply
	var others cdp.Batch
	for _, each := range s.live() {
		switch {
		case !each.takes(name):
		case each.tab == awaited && each.isPage():
			apply(&page, each)
		case each.tab == awaited && each.isWorker:
			apply(&workers, each)
		default:
			apply(&others, each)
		}
	}
	go func() { _ = others.Wait(context.Background()) }()
	return page, workers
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
	return t.talk(ctx, func(ctx context.Context) error {
		page, workers := t.driver.settings.put(name, apply, t)
		err := page.Wait(ctx)
		ctx, cancel := context.WithTimeout(ctx, workerPatience)
		defer cancel()
		_ = workers.Wait(ctx)
		return err
	})
}
