package browser

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"abrowse/internal/basic"
)

// networkIdle is how long no request may be in flight for the network to count as idle.
const networkIdle = 500 * time.Millisecond

// waitUntil asks until holds is true or the timeout ends. what completes "waiting for".
func (b *Browser) waitUntil(ctx context.Context, what string, holds func(context.Context, *tab) (bool, error)) error {
	_, err := onTab(ctx, b, func(ctx context.Context, t *tab) (done bool, err error) {
		for pause := 10 * time.Millisecond; err == nil && !done; pause = min(pause*3/2, 100*time.Millisecond) {
			if done, err = holds(ctx, t); err == nil && !done {
				err = basic.Sleep(ctx, pause)
			}
		}
		if errors.Is(err, context.DeadlineExceeded) {
			err = Errorf(CodeTimeout, "Timed out after %v waiting for %s. Take a snapshot to see what the page shows instead.", b.timeout(), what)
		}
		return done, err
	})
	return err
}

// WaitFor waits until an element is visible, hidden, attached or detached.
func (b *Browser) WaitFor(ctx context.Context, target Target, state string) error {
	return b.waitUntil(ctx, "the element to be "+state, func(ctx context.Context, t *tab) (bool, error) {
		d, target, err := t.reach(ctx, target)
		if err != nil {
			return false, err
		}
		visible, err := function[bool]("visible").call(ctx, d, targeted{target})
		wantsGone := state == "hidden" || state == "detached"
		if code := CodeOf(err); code == CodeNotFound || (code == CodeStaleRef && wantsGone) {
			return wantsGone, nil
		}
		return state == "attached" || (state == "visible" && visible) || (state == "hidden" && !visible), err
	})
}

// WaitForText waits until the page shows the text, in any letter case.
func (b *Browser) WaitForText(ctx context.Context, text string) error {
	return b.waitUntil(ctx, "the text", func(ctx context.Context, t *tab) (bool, error) {
		const hasText function[bool] = "hasText"
		if has, err := hasText.call(ctx, t.searched(), propertyRequest{Name: text}); has || err != nil {
			return has, err
		}
		return t.searched().anyFrame(ctx, func(ctx context.Context, d *document) bool {
			has, _ := hasText.call(ctx, d, propertyRequest{Name: text})
			return has
		}), nil
	})
}

// WaitForURL waits until the address fits the pattern (see [MatchesURL]).
func (b *Browser) WaitForURL(ctx context.Context, pattern string) error {
	return b.waitUntil(ctx, "the address", func(ctx context.Context, t *tab) (bool, error) {
		_, err := doNothing.call(ctx, t.top, nil)
		return MatchesURL(pattern, t.top.page.URL), err
	})
}

// MatchesURL reports whether an address fits a pattern in which * stands for
// anything. A pattern without one need only occur in the address.
func MatchesURL(pattern, address string) bool {
	if pattern = strings.TrimSpace(pattern); !strings.Contains(pattern, "*") {
		return strings.Contains(address, pattern)
	}
	matched, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+"$", address)
	return matched
}

// WaitForLoad waits for domcontentloaded, load or networkidle.
func (b *Browser) WaitForLoad(ctx context.Context, state string) error {
	busyAt := time.Now()
	return b.waitUntil(ctx, state, func(ctx context.Context, t *tab) (bool, error) {
		ready, err := function[string]("readyState").call(ctx, t.top, nil)
		activity := t.activity()
		if activity.Requests > 0 || ready != "complete" {
			busyAt = time.Now()
		}
		loaded := ready == "complete" || (state == "domcontentloaded" && ready == "interactive")
		return loaded && !activity.Navigating && (state != "networkidle" || time.Since(busyAt) >= networkIdle), err
	})
}

// WaitForScript waits until a JavaScript expression is truthy, and returns its value.
func (b *Browser) WaitForScript(ctx context.Context, expression string) (value Value, err error) {
	err = b.waitUntil(ctx, "the expression to be true", func(ctx context.Context, t *tab) (bool, error) {
		evaluator, err := capability[Evaluator](t.Tab, "scripts")
		if err != nil {
			return false, err
		}
		value, err = evaluator.Evaluate(ctx, expression)
		// What the expression reaches for may not exist yet, but bad syntax never heals.
		if CodeOf(err) == CodeNavigation || (CodeOf(err) == CodeScript && !strings.HasPrefix(AsError(err).PageText, "SyntaxError")) {
			return false, nil
		}
		switch string(value.JSON) + value.Unserializable {
		case "null", "false", "0", `""`, "nullundefined", "nullNaN", "null-0":
			return false, err
		}
		return true, err
	})
	return value, err
}

// Changes answers with what has changed since the caller last saw the page, without acting on it.
func (b *Browser) Changes(ctx context.Context) (Outcome, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (Outcome, error) {
		a := b.newAction(t)
		if _, err := doNothing.in(ctx, a, t.top, nil); err != nil {
			return Outcome{}, err
		}
		a.acted = true
		return a.finish(ctx, a.settle(ctx, wait{report: reportChanges}))
	})
}
