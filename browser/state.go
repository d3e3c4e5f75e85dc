package browser

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
)

// A State is what keeps a session signed in: its cookies and web storage.
type State struct {
	Cookies []Cookie
	Origins []OriginState
}

// An OriginState is the web storage of one origin.
type OriginState struct {
	Origin         string        `json:"origin"`
	LocalStorage   []StorageItem `json:"localStorage"`
	SessionStorage []StorageItem `json:"sessionStorage,omitempty"`
}

// A StateKeeper is a Driver that can reach the storage of origins that no tab is showing.
type StateKeeper interface {
	// TakeOrigins returns the origins that have had a document since it was last called.
	TakeOrigins() []string
	// Backstage opens a tab that nobody sees and that Tabs leaves out. It shows an empty
	// page for every address, without asking a server, and is a CookieJar.
	Backstage(ctx context.Context) (Tab, error)
}

// A SessionSeeder is a Tab that can fill an origin's session storage when it next comes to that origin.
type SessionSeeder interface {
	SeedSession(ctx context.Context, origin string, items []StorageItem) error
}

// stateLedger spares a save the visit to each origin that cannot have changed.
type stateLedger struct {
	origins map[string]OriginState
	stale   map[string]bool
	// carried is the latest state of a session that takes it along to a restarted browser.
	carried *State
}

// liveStorageLimit is how long a tab gets before its origin is read backstage.
const liveStorageLimit = 2 * time.Second

// SaveState returns the cookies of every site, and the storage of every origin that the session has shown or loaded.
func (b *Browser) SaveState(ctx context.Context) (State, error) {
	return inTurn(ctx, b, func(ctx context.Context) (state State, _ error) {
		stage, err := b.newStage()
		if err != nil {
			return state, err
		}
		defer stage.close(ctx)
		if err := b.refreshOrigins(ctx, stage); err != nil {
			return state, err
		}
		err = stage.withJar(ctx, func(jar CookieJar) (err error) {
			state.Cookies, err = jar.Cookies(ctx)
			return err
		})
		if err != nil {
			return state, err
		}
		slices.SortFunc(state.Cookies, func(a, b Cookie) int {
			return cmp.Or(strings.Compare(a.Domain, b.Domain), strings.Compare(a.Path, b.Path), strings.Compare(a.Name, b.Name))
		})
		for _, name := range slices.Sorted(maps.Keys(b.state.origins)) {
			if origin := b.state.origins[name]; len(origin.LocalStorage)+len(origin.SessionStorage) > 0 {
				state.Origins = append(state.Origins, origin)
			}
		}
		if b.state.carried != nil {
			b.state.carried = &state
		}
		return state, nil
	})
}

func (b *Browser) refreshOrigins(ctx context.Context, stage *stage) error {
	ledger := &b.state
	for _, origin := range stage.keeper.TakeOrigins() {
		ledger.stale[origin] = true
	}
	// The current tab comes last, so that its session storage is the one that is kept.
	others := slices.DeleteFunc(slices.Clone(b.tabs.open), func(t *tab) bool { return t == b.tabs.current })
	for _, t := range append(others, b.tabs.current) {
		if live, ok := liveStorage(ctx, t); ok {
			ledger.origins[live.Origin] = live
			delete(ledger.stale, live.Origin)
		}
	}
	for origin := range ledger.stale {
		items, err := stage.storage(ctx, origin, nil)
		if err != nil {
			return err
		}
		ledger.origins[origin] = OriginState{origin, items, ledger.origins[origin].SessionStorage}
		delete(ledger.stale, origin)
	}
	return nil
}

func liveStorage(ctx context.Context, t *tab) (_ OriginState, ok bool) {
	if t == nil {
		return OriginState{}, false
	}
	ctx, cancel := context.WithTimeout(ctx, liveStorageLimit)
	defer cancel()
	local, errLocal := accessStorage.call(ctx, t.top, storageRequest{Area: LocalStorage})
	origin := Origin(t.top.page.URL)
	session, errSession := accessStorage.call(ctx, t.top, storageRequest{Area: SessionStorage})
	stayed := origin == Origin(t.top.page.URL) && strings.HasPrefix(origin, "http")
	return OriginState{origin, local.Items, session.Items}, errLocal == nil && errSession == nil && local.Refusal == "" && stayed
}

// LoadState adds cookies and storage to the session, and leaves its pages where they are.
// No server is asked. It returns the names of the cookies that the browser would not take.
func (b *Browser) LoadState(ctx context.Context, state State) (refused []string, _ error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) ([]string, error) { return b.loadState(ctx, t, state) })
}

// CarryState makes a browser that has quit start again with the state that was last saved, beginning with this one.
func (b *Browser) CarryState(ctx context.Context, state State) error {
	_, err := inTurn(ctx, b, func(context.Context) (struct{}, error) {
		b.state.carried = &state
		return struct{}{}, nil
	})
	return err
}

// resumeState follows a restart. If it fails, the browser is dropped: a save from it would overwrite the logins with nothing.
func (b *Browser) resumeState(ctx context.Context) error {
	carried := b.state.carried
	if b.state = (stateLedger{carried: carried}); carried == nil {
		return nil
	}
	b.tabs.current = nil
	t, err := b.currentTab(ctx)
	if err == nil {
		_, err = b.loadState(ctx, t, *carried)
	}
	if err != nil {
		err = errors.Join(err, b.driver.Close(context.WithoutCancel(ctx)))
	}
	return err
}

func (b *Browser) loadState(ctx context.Context, t *tab, state State) (refused []string, _ error) {
	stage, err := b.newStage()
	if err != nil {
		return nil, err
	}
	defer stage.close(ctx)
	err = stage.withJar(ctx, func(jar CookieJar) (err error) {
		refused, err = putCookies(ctx, jar, state.Cookies)
		return err
	})
	for _, origin := range state.Origins {
		if err != nil {
			break
		}
		if len(origin.LocalStorage) > 0 {
			_, err = stage.storage(ctx, origin.Origin, origin.LocalStorage)
		}
		if err == nil && len(origin.SessionStorage) > 0 {
			err = putSessionStorage(ctx, t, origin)
		}
		if _, known := b.state.origins[origin.Origin]; known {
			b.state.stale[origin.Origin] = true
		}
		b.state.origins[origin.Origin] = origin
	}
	return refused, err
}

// putCookies goes one by one if it must, because a browser sets none of a list that has a bad one.
func putCookies(ctx context.Context, jar CookieJar, cookies []Cookie) (refused []string, _ error) {
	if len(cookies) == 0 {
		return nil, nil
	}
	err := jar.SetCookies(ctx, cookies)
	if CodeOf(err) == CodeBadValue {
		for _, cookie := range cookies {
			if err = jar.SetCookies(ctx, []Cookie{cookie}); CodeOf(err) == CodeBadValue {
				err = nil
			} else if err != nil {
				break
			}
		}
	}
	if err != nil {
		return nil, err
	}
	kept, err := jar.Cookies(ctx)
	return droppedCookies(cookies, kept), err
}

func putSessionStorage(ctx context.Context, t *tab, origin OriginState) error {
	if live, ok := liveStorage(ctx, t); ok && live.Origin == origin.Origin {
		_, err := storageIn(ctx, t.top, storageRequest{Area: SessionStorage, Set: origin.SessionStorage})
		return err
	}
	seeder, err := capability[SessionSeeder](t.Tab, "saved session storage")
	if err != nil {
		return err
	}
	return seeder.SeedSession(ctx, origin.Origin, origin.SessionStorage)
}
