package browser

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// A Keeper is a Driver whose tabs are in a browser that outlives this process.
type Keeper interface {
	// Hold is what a later driver needs to list the same Tabs. It answers from memory.
	Hold() jsontext.Value
	// LetGo frees all that the driver holds, and leaves the tabs open.
	LetGo(ctx context.Context) error
}

// A Memo carries a session on a [Keeper] over to another process.
type Memo struct {
	Hold    jsontext.Value `json:"hold"`
	NextRef int            `json:"nextRef"`
	// Tabs are the ids of the open tabs, in the driver's order. TabCount counts closed ones too.
	Tabs       []string `json:"tabs"`
	CurrentTab string   `json:"currentTab"`
	TabCount   int      `json:"tabCount"`
}

// Memo returns nil for a session whose tabs end with this process.
func (b *Browser) Memo(ctx context.Context) *Memo {
	if b.takeTurn(ctx) != nil {
		return nil
	}
	defer b.endTurn()
	keeper, ok := b.driver.(Keeper)
	if !ok {
		return nil
	}
	memo := &Memo{Hold: keeper.Hold(), NextRef: b.refs.next, TabCount: b.tabs.counter}
	for _, each := range b.driver.Tabs() {
		id := "" // for a popup that no call has reported yet
		if t := b.tabFor(each); t != nil {
			id = t.id
		}
		memo.Tabs = append(memo.Tabs, id)
	}
	if b.tabs.current != nil {
		memo.CurrentTab = b.tabs.current.id
	}
	return memo
}

// Resume carries on from a memo, in a new Browser whose driver was given the
// memo's Hold. Earlier refs are stale, and their numbers are not used again.
func (b *Browser) Resume(ctx context.Context, memo Memo) error {
	// This is no call to the driver, which must not look for its tabs before their ids are matched.
	if err := b.takeTurn(ctx); err != nil {
		return err
	}
	defer b.endTurn()
	if err := b.ensureStarted(ctx); err != nil {
		return err
	}
	next := max(memo.NextRef, b.refs.next)
	b.refs, b.tabs = refLedger{next: next, spans: []refSpan{{end: next}}}, tabSet{}
	// If tabs have come or gone meanwhile, the ids cannot be matched, and the tabs get new ones.
	if live := b.driver.Tabs(); len(live) == len(memo.Tabs) {
		for i, id := range memo.Tabs {
			if id != "" {
				b.addTab(live[i]).id = id
			}
		}
	}
	b.tabs.counter = memo.TabCount
	if at := slices.IndexFunc(b.tabs.open, func(t *tab) bool { return t.id == memo.CurrentTab }); at >= 0 {
		b.tabs.current = b.tabs.open[at]
	} else if memo.CurrentTab != "" {
		gone := &tab{Tab: goneTab{}, session: b.session, id: memo.CurrentTab}
		gone.top, b.tabs.current = &document{frame: goneTab{}, tab: gone}, gone
	}
	return nil
}

// Leave is Close, except that a [Keeper]'s tabs stay open for [Browser.Resume].
func (b *Browser) Leave(ctx context.Context) error {
	return b.end(ctx, func(driver Driver) error {
		if keeper, ok := driver.(Keeper); ok {
			return keeper.LetGo(ctx)
		}
		return driver.Close(ctx)
	})
}

// A goneTab keeps the place of a current tab that was lost, so that no other takes it unasked.
type goneTab struct{}

var errTabLost = &Error{Code: CodeTabGone, Message: "The session's tab is gone. Switch to another of its tabs, or open an address."}

func (goneTab) Run(context.Context, string) (string, error) { return "", errTabLost }
func (goneTab) Info(context.Context) (TabInfo, error)       { return TabInfo{}, errTabLost }
func (goneTab) Navigate(context.Context, string) error      { return errTabLost }
func (goneTab) Close(context.Context) error                 { return errTabLost }
