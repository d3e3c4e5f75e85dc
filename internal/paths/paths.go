// Package paths says where abrowse keeps its files, by the XDG rules, and which
// names may become part of a path. It makes folders, and only owner-only ones.
package paths

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrg/xdg"

	"abrowse/browser"
)

const (
	product       = "abrowse"
	maxNameLength = 64
)

// Runtime is the folder of all namespaces' sockets, locks and session records.
func Runtime() string {
	if dir := socketDir(); dir != "" {
		return filepath.Join(dir, product)
	}
	// A container or a cron job may have no runtime folder.
	if info, err := os.Stat(xdg.RuntimeDir); err != nil || !info.IsDir() {
		return filepath.Join(xdg.StateHome, product, "run")
	}
	return filepath.Join(xdg.RuntimeDir, product, "run")
}

// socketDir is agent-browser's way to keep a daemon apart. It must be absolute, since the daemon has another working folder.
func socketDir() string {
	if dir := strings.TrimSpace(os.Getenv("AGENT_BROWSER_SOCKET_DIR")); filepath.IsAbs(dir) {
		return filepath.Clean(dir)
	}
	return ""
}

// Scratch holds a namespace's temporary profiles. Nothing in it outlives the daemon that made it.
func Scratch(namespace string) string {
	if socketDir() != "" {
		// Another folder's daemon of the same namespace would clear the usual one.
		return filepath.Join(Runtime(), "scratch", namespace)
	}
	return filepath.Join(xdg.CacheHome, product, "scratch", namespace)
}

// Artifacts holds the screenshots and other files for which the caller named no place.
func Artifacts() string { return filepath.Join(xdg.CacheHome, product, "artifacts") }

// Ensure makes a folder that only its owner can enter.
func Ensure(folder string) error {
	err := os.MkdirAll(folder, 0o700)
	if err == nil {
		err = os.Chmod(folder, 0o700)
	}
	if err != nil {
		return browser.Errorf(browser.CodePermission, "A private folder could not be made (%v). Check its permissions and the free space.", err)
	}
	return nil
}

// CheckName returns a session's or a namespace's name without the spaces around it, or says what is wrong with it.
func CheckName(what, typed string) (string, error) {
	name := strings.TrimSpace(strings.TrimPrefix(typed, "\ufeff"))
	unfit := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune("._-", r)
	}
	if strings.Trim(name, ".") == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unfit) {
		return "", browser.Errorf(browser.CodeInvalidInput, "%.80q is not a valid %s name. Use up to %d letters, digits, dots, hyphens and underscores.", typed, what, maxNameLength)
	}
	return name, nil
}
