package native

import (
	"context"
	"errors"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/basic"
)

const (
	loadTime  = 30 * time.Second
	blankPage = "about:blank"
)

// Navigate loads an address. While scripts are off it cannot see the new
// document, and returns once the app has been told.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.noteIfGone(t.navigate(ctx, url))
}

func (t *Tab) navigate(ctx context.Context, url string) error {
	if err := t.confirm(ctx); err != nil {
		return err
	}
	// The document that is being left needs a mark, to be told from the next.
	_, err := t.run(ctx, `""`)
	if err != nil && !t.scriptsAreOff(err) && !errors.Is(err, errNoAnswer) && !errors.Is(err, ErrReplaced) {
		return err
	}
	if err := t.app.Send(ctx, nil, t.object().Assign("url", url)); err != nil {
		return err
	}
	return t.awaitLoad(ctx, url)
}

func (t *Tab) expectsLoad() bool { return time.Now().Before(t.loadDue) }

// awaitLoad returns once the tab has left its current document for the address.
func (t *Tab) awaitLoad(ctx context.Context, url string) error {
	left := t.mark
	for t.loadDue = time.Now().Add(loadTime); t.expectsLoad(); {
		// A browser spells an address its own way, so the page compares the two.
		answer, err := t.run(ctx, `(location.href === new URL(`+literal(url)+`).href) + " " + location.href`)
		there, href, _ := strings.Cut(answer, " ")
		switch {
		case t.scriptsAreOff(err):
			return t.awaitAddress(ctx)
		case errors.Is(err, errNoAnswer):
			if loading, err := t.isLoading(ctx); err != nil || !loading {
				return err
			}
		case errors.Is(err, ErrReplaced):
		case err != nil:
			return err
		case t.mark != left && isErrorPage(href):
			t.loadDue = time.Time{}
			return browser.Errorf(browser.CodeNavigation, "%s could not load the page. Check the address and the connection.", t.app.product.Name)
		case t.mark != left && (href != blankPage || url == blankPage), there == "true" && strings.Contains(url, "#"):
			t.loadDue = time.Time{}
			return nil
		}
		if err := basic.Sleep(ctx, pollPause); err != nil {
			return err
		}
	}
	return browser.Errorf(browser.CodeNavigation, "No page arrived within %v. The server may be slow, or the address may be a download.", loadTime)
}

// awaitAddress gives the app a moment to show the address that it was sent to.
func (t *Tab) awaitAddress(ctx context.Context) error {
	for start := time.Now(); time.Since(start) < aftermath; {
		if err := basic.Sleep(ctx, 4*pollPause); err != nil {
			return err
		}
		if loading, err := t.isLoading(ctx); err != nil || !loading {
			return err
		}
	}
	return nil
}

// isLoading asks the app. Without a flag for it, a tab has no address until its first page comes.
func (t *Tab) isLoading(ctx context.Context) (loading bool, err error) {
	if property := t.app.product.LoadingProperty; property != "" {
		err = t.read(ctx, property, &loading)
		return loading, err
	}
	var url string
	err = t.read(ctx, "url", &url)
	return url == "", err
}

func isErrorPage(href string) bool {
	return strings.HasPrefix(href, "chrome-error:") || strings.HasPrefix(href, "safari-resource:")
}
