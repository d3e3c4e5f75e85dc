package browser

import "context"

// A stage is a [StateKeeper]'s backstage tab, which is opened only if it is needed.
type stage struct {
	session *session
	keeper  StateKeeper
	tab     *tab
}

func (s *session) newStage() (*stage, error) {
	keeper, err := capability[StateKeeper](s.driver, "saved logins")
	if s.state.origins == nil {
		s.state.origins, s.state.stale = map[string]OriginState{}, map[string]bool{}
	}
	return &stage{session: s, keeper: keeper}, err
}

func (s *stage) open(ctx context.Context) error {
	if s.tab != nil {
		return nil
	}
	hidden, err := s.keeper.Backstage(ctx)
	if err == nil {
		s.tab = &tab{Tab: hidden, session: s.session}
	}
	return err
}

func (s *stage) close(ctx context.Context) {
	if s.tab != nil {
		// It ends with the session at the latest.
		_ = s.tab.Close(context.WithoutCancel(ctx))
	}
}

// storage adds items to an origin's local storage or, without any, reads it.
func (s *stage) storage(ctx context.Context, origin string, items []StorageItem) ([]StorageItem, error) {
	if err := s.open(ctx); err != nil {
		return nil, err
	}
	if err := s.tab.Navigate(ctx, origin+"/"); err != nil {
		return nil, err
	}
	return storageIn(ctx, &document{frame: s.tab.Tab, tab: s.tab}, storageRequest{Area: LocalStorage, Set: items})
}

// withJar goes backstage if the current tab is closed, has crashed or is showing a dialog.
func (s *stage) withJar(ctx context.Context, use func(CookieJar) error) error {
	if current := s.session.tabs.current; current != nil && s.tab == nil {
		if jar, ok := current.Tab.(CookieJar); ok {
			if err := use(jar); err == nil || ctx.Err() != nil {
				return err
			}
		}
	}
	if err := s.open(ctx); err != nil {
		return err
	}
	return use(s.tab.Tab.(CookieJar))
}
