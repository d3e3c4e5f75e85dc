package browser_test

import (
	"testing"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

// ownBrowser is for a test that changes or counts what a whole profile shares, such as cookies.
const ownBrowser need = "a browser context to itself"

func init() {
	engines = append(engines,
		engine{name: "cdp", lacks: []need{ownBrowser}, stop: browsertest.StopSharedRunning, open: func(t testing.TB) *browser.Browser {
			return browsertest.Attach(t, browsertest.SharedRunning(t).OverCDP())
		}},
		engine{name: "extension", lacks: []need{ownBrowser}, stop: browsertest.StopSharedRunning, open: func(t testing.TB) *browser.Browser {
			return browsertest.Attach(t, browsertest.SharedRunning(t).OverExtension())
		}},
	)
}
