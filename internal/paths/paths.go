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
	"abrowse/internal/places"
)

const maxNameLength = 64

// Scratch holds a namespace's temporary profiles. Nothing in it outlives the daemon that made it.
func Scratch(namespace string) string {
	if places.SocketDir() != "" {
		// Another folder's daemon of the same namespace would clear the usual one.
		return filepath.Join(places.Runtime(), "scratch", namespace)
	}
	return filepath.Join(xdg.CacheHome, places.Product, "scratch", namespace)
}

// Artifacts holds the screenshots and other files for which the caller named no place.
func Artifacts() string { return filepath.Join(xdg.CacheHome, places.Product, "artifacts") }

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
