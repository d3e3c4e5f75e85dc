package chromium

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	protobrowser "github.com/chromedp/cdproto/browser"

	"abrowse/chromium/cdp"
)

const (
	maxOutputFile = 1 << 20
	outputPoll    = 30 * time.Second
	// frozenAfter follows a release that has timed out. It is long because other sessions go down with the process.
	frozenAfter = 5 * time.Second
)

// Sweep removes a folder that was a [Pool.ScratchDir] or held copies of profiles, and
// what the browsers that ran in it have left in the system's temporary folder.
func Sweep(scratch string) error {
	_ = filepath.WalkDir(scratch, func(path string, entry os.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if _, err := os.Lstat(filepath.Join(path, "SingletonSocket")); err == nil {
			removeSocketFolder(path)
			return filepath.SkipDir
		}
		return nil
	})
	return os.RemoveAll(scratch)
}

// removeSingleton cleans up after a browser that was killed, unless another has the profile now.
func removeSingleton(profile string) {
	lock, _ := os.Readlink(filepath.Join(profile, "SingletonLock"))
	pid, err := strconv.Atoi(lock[strings.LastIndexByte(lock, '-')+1:])
	if err == nil && pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
		removeSocketFolder(profile)
	}
}

// removeSocketFolder takes only the browser's two files, so a link that leads elsewhere does no harm.
func removeSocketFolder(profile string) {
	socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket"))
	if err != nil || !filepath.IsAbs(socket) || filepath.Base(socket) != "SingletonSocket" {
		return
	}
	folder := filepath.Dir(socket)
	for _, path := range []string{socket, filepath.Join(folder, "SingletonCookie"), folder} {
		_ = os.Remove(path)
	}
}

// boundOutput keeps a browser that complains without end from filling the disk.
func (p *process) boundOutput() {
	poll := time.NewTicker(outputPoll)
	defer poll.Stop()
	for output := filepath.Join(p.folder, "output"); ; {
		select {
		case <-p.exited:
			return
		case <-poll.C:
		}
		if info, err := os.Stat(output); err == nil && info.Size() > maxOutputFile {
			_ = os.Truncate(output, 0)
		}
	}
}

// killIfFrozen keeps the next session from joining a browser that will never answer.
func (p *process) killIfFrozen() {
	ctx, cancel := context.WithTimeout(context.Background(), frozenAfter)
	defer cancel()
	if _, err := cdp.Call(ctx, p.root, protobrowser.GetVersion, struct{}{}); errors.Is(err, context.DeadlineExceeded) {
		_ = syscall.Kill(-p.pid, syscall.SIGKILL)
		<-p.exited
	}
}
