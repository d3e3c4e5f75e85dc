package browser

import "context"

// Open loads an address in the current tab and answers with the settled page.
// If the tab or the whole browser has gone, it opens a new one.
func (b *Browser) Open(ctx context.Context, address string) (Outcome, error) {
	return b.open(ctx, address, false)
}

// OpenTab is Open in a new tab, which becomes the current one.
func (b *Browser) OpenTab(ctx context.Context, address string) (Outcome, error) {
	return b.open(ctx, address, true)
}

func (b *Browser) open(ctx context.Context, typed string, inNewTab bool) (Outcome, error) {
	address, err := Address(typed, b.settings.WebOnly)
	if err == nil {
		err = b.domains.Check(address)
	}
	if err != nil {
		return Outcome{}, err
	}
	return inTurn(ctx, b, func(ctx context.Context) (Outcome, error) {
		a, err := b.navigate(ctx, address, inNewTab)
		if CodeOf(err) == CodeBrowserGone && !b.isGuest() {
			a, err = b.restartAt(ctx, address)
		}
		if err != nil {
			return Outcome{}, err
		}
		return a.arrive(ctx)
	})
}

func (b *Browser) navigate(ctx context.Context, address string, inNewTab bool) (*action, error) {
	if !inNewTab && (b.tabs.current != nil || b.adoptHeldTab()) {
		a := b.newAction(b.tabs.current)
		err := a.tab.Navigate(ctx, address)
		if CodeOf(err) != CodeTabGone {
			return a, err
		}
	}
	b.syncTabs()
	t, err := b.newTab(ctx, address)
	if err != nil {
		return nil, err
	}
	return &action{Browser: b, tab: t, id: newCallID()}, nil
}

func (b *Browser) restartAt(ctx context.Context, address string) (*action, error) {
	// Whatever the dead driver reports, there is nothing more to do about it.
	_ = b.driver.Close(ctx)
	b.driver = nil
	if err := b.ensureStarted(ctx); err != nil {
		return nil, err
	}
	if err := b.resumeState(ctx); err != nil {
		return nil, err
	}
	a, err := b.navigate(ctx, address, b.state.carried == nil)
	if err == nil {
		a.outcome.Notices = []Notice{{Kind: "browser restarted", Text: "it had quit; earlier tabs and what was entered in them are lost"}}
	}
	return a, err
}

// arrive waits for a page to load, even where actions do not settle, and answers with all of it.
func (a *action) arrive(ctx context.Context) (Outcome, error) {
	a.acted, a.frame = true, frameScope{}
	return a.finish(ctx, a.settle(ctx, wait{report: reportPage, loading: true}))
}

// Back goes to the page before this one.
func (b *Browser) Back(ctx context.Context) (Outcome, error) { return b.traverse(ctx, -1) }

// Forward goes to the page after this one.
func (b *Browser) Forward(ctx context.Context) (Outcome, error) { return b.traverse(ctx, 1) }

// Reload loads the page again.
func (b *Browser) Reload(ctx context.Context) (Outcome, error) { return b.traverse(ctx, 0) }

func (b *Browser) traverse(ctx context.Context, delta int) (Outcome, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Outcome, error) {
		history, err := capability[History](t.Tab, "back, forward or reload")
		if err != nil {
			return Outcome{}, err
		}
		a := b.newAction(t)
		found, err := history.Traverse(ctx, delta)
		if err != nil {
			return Outcome{}, err
		}
		if !found {
			return Outcome{}, Errorf(CodeNoEffect, "The tab's history has no page in that direction. Open an address instead.")
		}
		return a.arrive(ctx)
	})
}
