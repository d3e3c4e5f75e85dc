package paths

import (
	"path/filepath"

	"github.com/adrg/xdg"

	"abrowse/internal/places"
)

// Extension holds the unpacked browser extension and the launcher of its host.
func Extension() string { return filepath.Join(xdg.DataHome, places.Product, "relay") }

// Relays holds a socket for each running browser that has the extension.
func Relays() string { return filepath.Join(places.Runtime(), "relays") }
