package chromium_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/browsertest"
)

func TestLaunchStartsNothingUntilACall(t *testing.T) {
	t.Parallel()
	b := chromium.Launch(chromium.Options{Executable: "/no/such/browser"}, browser.Settings{})
	if _, err := b.Title(t.Context()); browser.CodeOf(err) != browser.CodeNoBrowser {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(b.Close(t.Context()), b.Close(t.Context())); err != nil {
		t.Error(err)
	}
}

func TestOneBrowserInManyGoroutines(t *testing.T) {
	t.Parallel()
	ctx, site, pool := t.Context(), browsertest.NewSite(t), chromium.Pool{ScratchDir: t.TempDir()}
	b := pool.Launch(browsertest.Options(t), browser.Settings{})
	inParallel := func(work func() error) {
		var all sync.WaitGroup
		for range 8 {
			all.Go(func() {
				if err := work(); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
	}
	inParallel(func() error { return b.Start(ctx) })
	if profiles, _ := os.ReadDir(pool.ScratchDir); len(profiles) != 1 {
		t.Errorf("the first calls made %v", profiles)
	}

	must(b.Open(ctx, site.Page("/", `<button onclick="log.push(1)">Add</button>`)))
	inParallel(func() error {
		_, errClick := b.Click(ctx, browser.Select("button"), browser.ClickOptions{})
		_, errLook := b.With(browser.Settings{MaxOutput: 100}).Snapshot(ctx, browser.SnapshotOptions{})
		return errors.Join(errClick, errLook)
	})
	if clicks := must(b.Evaluate(ctx, "log.length")).JSON; string(clicks) != "8" {
		t.Errorf("the page saw %s clicks", clicks)
	}

	cancelled, cancel := context.WithCancel(ctx)
	go func() {
		browsertest.Eventually(t, "the script runs", func() bool { return len(site.Hits()) > 0 && site.Hits()[len(site.Hits())-1] == "127.0.0.1/never" })
		cancel()
	}()
	if _, err := b.Evaluate(cancelled, "fetch('/never')"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gave %v", err)
	}

	// A deferred Close often gets a context that has ended.
	inParallel(func() error { return b.Close(cancelled) })
	inParallel(func() error {
		if _, err := b.Title(ctx); browser.CodeOf(err) != browser.CodeBrowserGone {
			return fmt.Errorf("a call after Close gave %w", err)
		}
		return nil
	})
	if left, _ := os.ReadDir(pool.ScratchDir); len(left) > 0 {
		t.Errorf("Close left %v", left)
	}
}
