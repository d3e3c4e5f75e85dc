package session

import (
	"path/filepath"
	"slices"
	"strings"
)

// HasOwnLogins reports whether the session works with a person's own logins: on a profile, or in their running browser.
func (b Binding) HasOwnLogins() bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(strings.TrimSpace(b.Browser))), ".app")
	return strings.TrimSpace(b.Profile) != "" || slices.Contains([]string{"dia", "safari", "extension"}, name)
}
