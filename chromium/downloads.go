package chromium

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/adrg/xdg"
	protobrowser "github.com/chromedp/cdproto/browser"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// downloads are a session's, oldest first, until a caller takes them.
type downloads struct {
	mu   sync.Mutex
	list []*download
}

type download struct {
	id, name string
	began    time.Time
	tab      *tab
	once     sync.Once
	taken    bool
	// path and err are set when done is closed.
	done chan struct{}
	path string
	err  error
}

const (
	maxDownloads = 100
	maxFileName  = 120
	downloadPoll = 20 * time.Millisecond
)

// followDownloads takes the session's own from all that a browser reports. They arrive in incoming
// under their ids or, for "", wherever the browser puts the person's.
func (d *driver) followDownloads(root *cdp.Session, incoming string) (stop func()) {
	stopBegins := cdp.On(root, protobrowser.DownloadWillBegin, func(begun protobrowser.EventDownloadWillBegin) {
		for _, t := range d.openTabs() {
			if t.hasFrame(begun.FrameID) {
				d.downloads.add(&download{id: begun.GUID, name: begun.SuggestedFilename, began: time.Now(), tab: t, done: make(chan struct{})})
			}
		}
	})
	stopProgress := cdp.On(root, protobrowser.DownloadProgress, func(progress protobrowser.EventDownloadProgress) {
		if found := d.downloads.find(func(each *download) bool { return each.id == progress.GUID }); found != nil && progress.State != "inProgress" {
			go found.once.Do(func() { d.keep(found, incoming, progress) })
		}
	})
	return func() { stopBegins(); stopProgress() }
}

func (d *driver) keep(got *download, incoming string, progress protobrowser.EventDownloadProgress) {
	defer close(got.done)
	got.err = browser.Errorf(browser.CodeNavigation, "The download failed or was cancelled. Try again.")
	if whole := progress.State == "completed"; whole && incoming == "" {
		got.path, got.err = d.guest.received(got, progress.FilePath)
	} else if whole {
		got.path, got.err = moveUnderFreeName(filepath.Join(incoming, got.id), cmp.Or(d.options.DownloadDir, filepath.Join(xdg.CacheHome, "abrowse", "downloads")), safeFileName(got.name))
	}
	if got.err == nil {
		got.tab.activity.notify("downloaded", got.path)
	} else {
		got.tab.activity.notify("download failed", got.name)
	}
}

func (l *downloads) add(begun *download) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.list = append(l.list[max(len(l.list)-maxDownloads+1, 0):], begun)
}

func (l *downloads) find(test func(*download) bool) *download {
	l.mu.Lock()
	defer l.mu.Unlock()
	if at := slices.IndexFunc(l.list, test); at >= 0 {
		return l.list[at]
	}
	return nil
}

func (l *downloads) unfinishedSince(mark time.Time) string {
	if l.find(func(each *download) bool { return each.began.After(mark) && !each.isDone() }) == nil {
		return ""
	}
	return "a download"
}

func (d *download) isDone() bool {
	select {
	case <-d.done:
		return true
	default:
		return false
	}
}

func (t *tab) DropDownloads() {
	for t.driver.downloads.take() != nil {
		continue
	}
}

// take marks the oldest download that nobody has taken.
func (l *downloads) take() *download {
	return l.find(func(each *download) bool {
		free := !each.taken
		each.taken = true
		return free
	})
}

func (t *tab) NextDownload(ctx context.Context) (browser.Download, error) {
	poll := time.NewTicker(downloadPoll)
	defer poll.Stop()
	for next := t.driver.downloads.take(); ; {
		if next != nil && next.isDone() {
			return browser.Download{Path: next.path}, next.err
		}
		select {
		case <-poll.C:
		case <-ctx.Done():
			return browser.Download{}, ctx.Err()
		}
		if next == nil {
			next = t.driver.downloads.take()
		}
	}
}

// safeFileName keeps a page from choosing a folder, a hidden file or a name that reads as a command's option.
func safeFileName(suggested string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune(" ._-+()", r) {
			return r
		}
		return '_'
	}, suggested)
	if name = strings.TrimLeft(name, ".- "); len(name) > maxFileName {
		name = strings.TrimLeft(strings.ToValidUTF8(name[len(name)-maxFileName:], ""), ".- ")
	}
	return cmp.Or(strings.TrimSpace(name), "download")
}

// moveUnderFreeName never overwrites: a second report.pdf becomes report-2.pdf.
func moveUnderFreeName(from, folder, name string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	extension := filepath.Ext(name)
	for count, path := 2, filepath.Join(folder, name); ; count++ {
		placeholder, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return path, errors.Join(placeholder.Close(), browser.Download{Path: from}.MoveTo(path))
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = filepath.Join(folder, strings.TrimSuffix(name, extension)+"-"+strconv.Itoa(count)+extension)
	}
}
