package chromium_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/browsertest"
)

// startThrough starts a browser through a shell script that runs the lines first.
func startThrough(t *testing.T, lines string) error {
	options := browsertest.Options(t)
	executable, err := chromium.Find(options.Executable)
	if err != nil {
		t.Fatal(err)
	}
	options.Executable = filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(options.Executable, []byte("#!/bin/sh\n"+lines+"\nexec '"+executable+"' \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	b := chromium.Launch(options, browser.Settings{})
	defer func() { _ = b.Close(t.Context()) }()
	return b.Start(t.Context())
}

func TestABrowserThatCrashesAsItStartsGetsOneMoreTry(t *testing.T) {
	if err := startThrough(t, `mkdir "$0.tried" && kill -SEGV $$`); err != nil {
		t.Error(err)
	}
	err := startThrough(t, `echo "out of luck" >&2; kill -SEGV $$`)
	if browser.CodeOf(err) != browser.CodeNoBrowser || !strings.Contains(browser.AsError(err).PageText, "out of luck") {
		t.Errorf("a browser that always crashes gave %v", err)
	}
}

// A browser that has to add this variable while its threads run may crash.
func TestABrowserFindsItsGraphicsVariableSet(t *testing.T) {
	if err := startThrough(t, `[ -n "$VK_ICD_FILENAMES" ] || exit 1`); err != nil {
		t.Error(err)
	}
}
