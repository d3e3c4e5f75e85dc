// Package daemon is the process that holds a namespace's sessions, and the
// client that starts and reaches it. It touches the namespace's private socket,
// its lock, its log and its scratch folder.
//
// A connection carries one request. The daemon first sends one byte, by which
// it promises to answer; until that byte the client may safely start over.
// Then the request and the reply are one JSON value each. A client that hangs
// up cancels its command.
package daemon

import (
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"abrowse/internal/paths"
)

const (
	greeting = '\n'
	// MaxRequest is the most bytes that a request may have.
	MaxRequest = 16 << 20
	// maxSocketPath is macOS's limit; Linux allows four more.
	maxSocketPath = 103
	// listenerFD is where the daemon finds the socket that the client made for it.
	listenerFD = 3
)

var lenient = jsontext.AllowInvalidUTF8(true)

func socketPath(namespace string) string { return filepath.Join(paths.Runtime(), namespace+".sock") }

// The lock is held while a daemon is started and while one leaves.
func lockPath(namespace string) string { return filepath.Join(paths.Runtime(), namespace+".lock") }

func logPath(namespace string) string { return filepath.Join(paths.Runtime(), namespace+".log") }
