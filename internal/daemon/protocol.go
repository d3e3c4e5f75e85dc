// Package daemon is the process that holds a namespace's sessions, and the
// client that starts and reaches it. It touches the namespace's private socket,
// its lock, its log and its scratch folder.
//
// A connection carries one request. The daemon first sends one byte, by which
// it promises to answer; until that byte the client may safely start over.
// Then the request and the reply are one JSON value each. Until the reply the
// daemon repeats that byte, so that a frozen one can be told from a long
// command. A client that hangs up cancels its command.
//
// A connection may bring a whole command line instead: see package express.
package daemon

import (
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"abrowse/internal/command"
	"abrowse/internal/places"
)

const (
	// maxSocketPath is macOS's limit; Linux allows four more.
	maxSocketPath = 103
	// listenerFD is where the daemon finds the socket that the client made for it.
	listenerFD = 3
)

// A message is a request as it travels. Daemons and clients of different builds meet, so its shape only ever grows.
type message struct {
	command.Request
	// Build is the client's. One that gives none takes whichever daemon runs.
	Build string `json:"build,omitzero"`
	// Status asks for the daemon's [Status] instead.
	Status bool `json:"status,omitzero"`
}

var lenient = jsontext.AllowInvalidUTF8(true)

// The lock is held while a daemon is started and while one leaves. Its file holds the daemon's process id.
func lockPath(namespace string) string { return filepath.Join(places.Runtime(), namespace+".lock") }

func logPath(namespace string) string { return filepath.Join(places.Runtime(), namespace+".log") }
