package browser_test

import (
	"context"
	"hash/crc32"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/browsertest"
)

// ownBrowser is for a test that changes or counts what a whole profile shares, such as cookies.
const ownBrowser need = "a browser context to itself"

func init() {
	engines = append(engines,
		attachedEngine("cdp", 0, (*browsertest.Running).OverCDP),
		attachedEngine("extension", 1, (*browsertest.Running).OverExtension))
}

// attachedEngine runs its half of the tests, or all if -engines names it. The two ways share their
// driver, and the whole suite over both would take too much of the time that all tests have.
func attachedEngine(name string, half uint32, way func(*browsertest.Running) chromium.Remote) engine {
	open := func(t testing.TB) *browser.Browser {
		if test, _, _ := strings.Cut(t.Name(), "/"); *chosenEngines == "" && crc32.ChecksumIEEE([]byte(test))%2 != half {
			t.Skip("it runs over the other way of attaching; make test-attached runs it over both")
		}
		return browsertest.Attach(t, way(browsertest.SharedRunning(t)))
	}
	return engine{name: name, open: open, lacks: []need{ownBrowser}, stop: browsertest.StopSharedRunning}
}

func TestATabBehindAnotherGetsItsFrames(t *testing.T) {
	t.Parallel()
	p := newPage(t, devTools)
	// At the one frame a second that a browser gives such a tab, the call would run out of time.
	const frames = `new Promise(done => { let count = 0; (function draw() { out.textContent = ++count; count < 40 ? requestAnimationFrame(draw) : done(count) })() })`
	p.show(`<p id=out></p>`)
	p.did(p.OpenTab(p.Context(), "about:blank"))
	p.did(p.SwitchTab(p.Context(), "t1"))
	_, err := browser.Use(p.Context(), p.Browser, "watching", func(ctx context.Context, tab browser.Screencaster) (browser.Picture, error) {
		pictures, stop, err := tab.Screencast(ctx)
		if err != nil {
			return browser.Picture{}, err
		}
		defer stop()
		return <-pictures, nil
	})
	p.did(browser.Outcome{}, err)
	p.expect(frames, "40")
}
