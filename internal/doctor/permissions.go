package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"abrowse/internal/daemon"
	"abrowse/internal/paths"
	"abrowse/internal/places"
)

func init() { register(30, "Permissions", checkPermissions) }

func checkPermissions(context.Context, Request) (findings []Finding) {
	private := []string{places.Runtime(), paths.Artifacts()}
	for _, folder := range []string{places.Runtime(), paths.Scratch(""), paths.States()} {
		findings = append(findings, checkWritable(folder)...)
	}
	for _, parent := range []string{paths.Scratch(""), paths.States()} {
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			private = append(private, filepath.Join(parent, entry.Name()))
		}
	}
	for _, state := range keptStates() {
		private = append(private, state.Path)
	}
	for _, path := range private {
		findings = append(findings, checkPrivate(path)...)
	}
	if err := daemon.CheckSocketPath("default"); err != nil {
		findings = append(findings, Finding{ID: "permissions.socket", Status: Fail, Message: "No daemon can start.", Remedy: err.Error()})
	}
	if len(findings) == 0 {
		return []Finding{{ID: "permissions.private", Status: Pass, Message: "Sockets, profile copies and saved logins can be written, and are yours alone."}}
	}
	return findings
}

// checkWritable judges a folder that is not there yet by the nearest one that is.
func checkWritable(folder string) []Finding {
	nearest := folder
	err := unix.Access(nearest, unix.W_OK|unix.X_OK)
	for ; errors.Is(err, fs.ErrNotExist) && nearest != filepath.Dir(nearest); err = unix.Access(nearest, unix.W_OK|unix.X_OK) {
		nearest = filepath.Dir(nearest)
	}
	if err == nil {
		return nil
	}
	return []Finding{{
		ID: "permissions.writable", Status: Fail, Message: fmt.Sprintf("%s cannot be written (%v).", folder, err),
		Remedy: "Make " + nearest + " a folder of yours, or point XDG_RUNTIME_DIR, XDG_CACHE_HOME and XDG_STATE_HOME elsewhere.",
	}}
}

func checkPrivate(path string) []Finding {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	if owner, ok := info.Sys().(*syscall.Stat_t); ok && int(owner.Uid) != os.Geteuid() {
		return []Finding{{ID: "permissions.owner", Status: Fail, Message: path + " belongs to another user.", Remedy: "If abrowse was run with sudo, give it back to yourself with chown, or remove it."}}
	}
	if info.Mode().Perm()&0o077 == 0 {
		return nil
	}
	return []Finding{{
		ID: "permissions.private", Status: Fail, Message: fmt.Sprintf("%s is open to other users (mode %o).", path, info.Mode().Perm()),
		repair: func() error { return os.Chmod(path, info.Mode().Perm()&0o700) },
	}}
}
