package browser

import (
	"context"
	"time"
)

// UsedWithin reports whether a key was pressed or the pointer moved in one of the session's tabs, or one went to a new page, that lately.
func (b *Browser) UsedWithin(ctx context.Context, span time.Duration) bool {
	used, _ := inTurn(ctx, b, func(ctx context.Context) (bool, error) {
		for _, each := range b.driver.Tabs() {
			t := b.tabFor(each)
			if t == nil {
				// The person has opened it, and the next action still has to report it.
				t = &tab{Tab: each, session: b.session}
				t.top = &document{frame: each, tab: t}
			}
			if ms, err := function[float64]("unusedFor").call(ctx, t.top, nil); err == nil && ms < float64(span.Milliseconds()) {
				return true, nil
			}
		}
		return false, nil
	})
	return used
}

// HasText reports whether the page shows a text now, in any letter case.
func (b *Browser) HasText(ctx context.Context, text string) (bool, error) {
	return inspect[bool](ctx, b, "hasText", Focused(), text)
}
