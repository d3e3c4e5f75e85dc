package fakehome

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"abrowse/browser"
)

// IsPath tells a persistent profile's path from a profile's name.
func IsPath(profile string) bool {
	profile = strings.TrimSpace(profile)
	return strings.ContainsRune(profile, filepath.Separator) || slices.Contains([]string{"~", ".", ".."}, profile)
}

// PreparePersistent readies an absolute path as a data directory that a browser
// may write to, and that outlasts the session. It refuses a folder that is, or
// lies in, a browser's own.
func (s Search) PreparePersistent(dir string) error {
	if s.isBrowsersOwn(dir) {
		return browser.Errorf(browser.CodeInvalidInput,
			"%s is a browser's own data, which abrowse never writes to. Give the profile's name to use a copy (`abrowse profiles` lists them), or the path of a new folder.", dir)
	}
	if pid, held := lockHolder(dir); held {
		return browser.Errorf(CodeProfileBusy,
			"The profile at %s is open in another browser (process %d). Close that session or browser, or use another folder.", dir, pid)
	}
	return explain(os.MkdirAll(dir, dirMode))
}

func (s Search) isBrowsersOwn(dir string) bool {
	own := []string{s.DataDir, inConfigDir(arcDir), inConfigDir(diaDir)}
	for _, o := range owners {
		own = append(own, o.dataDir())
	}
	// A link may lead into the middle of a data directory, so the walk upwards
	// follows real paths as soon as it reaches one that exists.
	for path := filepath.Clean(dir); path != filepath.Dir(path); path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		if slices.ContainsFunc(own, func(data string) bool { return data == path || sameFile(data, path) }) {
			return true
		}
	}
	return false
}

// lockHolder reads the browser's own lock, a link to "host-pid". A second
// browser on a locked folder would hand its work to the first, and exit.
func lockHolder(dir string) (pid int, held bool) {
	lock, err := os.Readlink(filepath.Join(dir, "SingletonLock"))
	if err != nil {
		return 0, false
	}
	pid, err = strconv.Atoi(lock[strings.LastIndexByte(lock, '-')+1:])
	return pid, err == nil && pid > 0 && syscall.Kill(pid, 0) == nil
}
