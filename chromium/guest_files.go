package chromium

import (
	"os"
	"time"

	"abrowse/browser"
)

// clockSlack allows for a file system that rounds times, and for the news of a download coming after its last byte.
const clockSlack = time.Minute

// received says where a download is. It stays in the person's folder for downloads, unless the session has one of its own.
// A browser on another machine names a file there, which must not be taken for the one of that name here.
func (g *guest) received(got *download, path string) (string, error) {
	if stat, err := os.Lstat(path); !g.isLocal() || err != nil || !stat.Mode().IsRegular() || stat.ModTime().Before(got.began.Add(-clockSlack)) {
		return "", browser.Errorf(browser.CodeUnsupported, "The browser has saved the file on its own machine, out of reach from here. Fetch it from there, or use a browser on this one.")
	}
	// The person may have started one in a claimed tab.
	if g.options.DownloadDir == "" || got.tab.claimed.Load() {
		return path, nil
	}
	return moveUnderFreeName(path, g.options.DownloadDir, safeFileName(got.name))
}
