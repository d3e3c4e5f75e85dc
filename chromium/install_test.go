package chromium

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"abrowse/browser"
)

// macArchive is laid out as Chrome for Testing's is, with a link inside the bundle.
func macArchive(t *testing.T) []byte {
	var archive bytes.Buffer
	files := zip.NewWriter(&archive)
	for name, mode := range map[string]fs.FileMode{
		"chrome-mac/Test.app/Contents/MacOS/Test":       0o755,
		"chrome-mac/Test.app/Contents/Versions/1/Lib":   0o644,
		"chrome-mac/Test.app/Contents/Versions/Current": fs.ModeSymlink | 0o777,
	} {
		header := &zip.FileHeader{Name: name}
		header.SetMode(mode)
		file, err := files.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(file, "1")
	}
	if err := files.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func serveRelease(t *testing.T, archive []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/chrome.zip" {
			_, _ = w.Write(archive)
			return
		}
		_, _ = fmt.Fprintf(w, `{"channels": {"Stable": {"downloads": {"chrome": [{"platform": "win64", "url": "elsewhere"},
			{"platform": %q, "url": "http://%s/chrome.zip"}]}}}}`, chromePlatform(), r.Host)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestInstallUnpacksABundleThatCanBeFound(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "chrome")
	if err := installChromeForTesting(t.Context(), serveRelease(t, macArchive(t)), folder, io.Discard); err != nil {
		t.Fatal(err)
	}
	app := filepath.Join(folder, "chrome-mac", "Test.app")
	if found, err := Find(" " + app + "/ "); found != filepath.Join(app, "Contents", "MacOS", "Test") {
		t.Errorf("found %q: %v", found, err)
	}
	if _, err := os.Stat(filepath.Join(app, "Contents", "Versions", "Current", "Lib")); err != nil {
		t.Errorf("the bundle's link is broken: %v", err)
	}
}

func TestABrokenDownloadLeavesNothing(t *testing.T) {
	parent, archive := t.TempDir(), macArchive(t)
	err := installChromeForTesting(t.Context(), serveRelease(t, archive[:len(archive)/2]), filepath.Join(parent, "chrome"), io.Discard)
	if left, _ := os.ReadDir(parent); err == nil || len(left) > 0 {
		t.Errorf("error %v, and %v is left", err, left)
	}
}

func TestFindSaysWhatIsWrongWithAChoice(t *testing.T) {
	for choice, want := range map[string]browser.Code{"netscape": browser.CodeInvalidInput, t.TempDir(): browser.CodeNoBrowser} {
		if _, err := Find(choice); browser.CodeOf(err) != want {
			t.Errorf("Find(%q): %v", choice, err)
		}
	}
}
