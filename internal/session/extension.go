package session

import (
	"os"

	"abrowse/chromium/relay"
	"abrowse/internal/paths"
)

// RelayVerb is the command that a browser runs for the extension.
const RelayVerb = "relay-host"

// Extension says where this user's browser extension is. Its host is told the
// sockets' folder, because a browser may have another environment than a terminal.
func Extension() relay.Installation {
	// It fails only on systems that abrowse does not run on.
	self, _ := os.Executable()
	return relay.Installation{Dir: paths.Extension(), Command: []string{self, RelayVerb, paths.Relays()}}
}
