// Package browsertest is what the tests share: a loopback site, a real Chromium
// that stays off the network, and a sandbox for the built program. Only tests import it.
package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"abrowse/browser"
	"abrowse/chromium"
)

// offlineArgs keep a browser from resolving any name but localhost.
var offlineArgs = []string{"--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"}

var (
	pool = new(chromium.Pool)
	// The anchor keeps the shared process alive between tests.
	anchor   *browser.Browser
	anchored sync.Once
	tempDir  string
)

// Main is the TestMain of a package that uses this one.
func Main(m interface{ Run() int }) {
	var err error
	if tempDir, err = os.MkdirTemp("/tmp", "abt"); err != nil {
		panic(err)
	}
	pool.ScratchDir = tempDir
	code := m.Run()
	_ = StopSharedRunning(context.Background())
	if anchor != nil {
		_ = anchor.Close(context.Background())
	}
	_ = os.RemoveAll(tempDir)
	os.Exit(code)
}

// Options are those of a test's Chromium.
func Options(t testing.TB) chromium.Options {
	return chromium.Options{Executable: os.Getenv("AGENT_BROWSER_EXECUTABLE_PATH"), Args: offlineArgs, DownloadDir: t.TempDir()}
}

// Chromium returns a fresh session, which ends with the test.
func Chromium(t testing.TB) *browser.Browser {
	t.Helper()
	anchored.Do(func() {
		anchor = pool.Launch(Options(t), browser.Settings{})
		// If this fails, so does the test's own session, which says why.
		_ = anchor.Start(context.Background())
	})
	b := pool.Launch(Options(t), browser.Settings{})
	t.Cleanup(func() {
		if err := b.Close(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return b
}
