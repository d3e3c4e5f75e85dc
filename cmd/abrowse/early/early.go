// Package early ends the process before main, if a running daemon takes its command line.
//
// Go starts packages in the order of their paths, as far as their imports allow. This one sorts
// first and imports little, so it runs before the libraries, which take 3 ms to start.
package early

import (
	"os"

	"abrowse/internal/express"
)

// Attempt is what main has to go on from.
var Attempt = express.Try()

func init() {
	if Attempt.Done {
		os.Exit(Attempt.ExitCode)
	}
}
