package fakehome

import (
	"os"

	"golang.org/x/sys/unix"
)

// cloneFile shares the file's blocks, which APFS does within one volume.
// Elsewhere it copies, and a failure that both ways share is reported from there.
func cloneFile(from, to string) error {
	if unix.Clonefile(from, to, unix.CLONE_NOOWNERCOPY) != nil {
		return copyBytes(from, to)
	}
	return os.Chmod(to, fileMode)
}
