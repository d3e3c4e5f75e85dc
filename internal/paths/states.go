package paths

import (
	"path/filepath"

	"github.com/adrg/xdg"

	"abrowse/internal/places"
)

// States holds a folder of saved logins for each namespace.
func States() string { return filepath.Join(xdg.StateHome, places.Product, "states") }
