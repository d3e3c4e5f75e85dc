package fakehome

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	dirMode  = 0o700
	fileMode = 0o600
	// copiers is how many stores are copied at once.
	copiers = 8
)

// loginFiles and loginFolders are all that is copied besides the settings.
// Naming what goes in keeps out whatever a later browser adds.
var (
	loginFiles = []string{
		"Cookies", "Network/Cookies",
		"Device Bound Sessions", "Network/Device Bound Sessions",
		"TransportSecurity", "Network/TransportSecurity",
		// Without the tokens in Web Data, the browser signs the copied cookies
		// out of Google, which ends the login in the real profile as well.
		"Web Data",
		"Secure Preferences",
	}
	loginFolders = []string{"Local Storage", "IndexedDB", "WebStorage"}
)

// LaunchArgs are the switches that a browser needs to run on a copy, besides
// the copy's folder as its --user-data-dir. It must get neither
// --use-mock-keychain nor --password-store=basic, or it drops the cookies.
func (p Profile) LaunchArgs() []string {
	// The preferences name unpacked extensions by their real paths, from where they would be loaded.
	return []string{"--profile-directory=" + p.Directory, "--disable-sync", "--disable-extensions"}
}

// CopyTo fills a new or empty folder with what the profile's logins need. The
// profile's browser may be running. The caller removes the folder when it is
// done, and also if CopyTo fails.
func (p Profile) CopyTo(ctx context.Context, dir string) error {
	err := p.copyTo(ctx, dir)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return explain(err)
}

func (p Profile) copyTo(ctx context.Context, dir string) error {
	from, to := filepath.Join(p.DataDir, p.Directory), filepath.Join(dir, p.Directory)
	// A profile that vanished must not turn into an empty, signed-out copy.
	if _, err := os.ReadDir(from); err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(to, dirMode), os.Chmod(dir, dirMode)); err != nil {
		return err
	}
	stores, err := findStores(from, to)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(copiers)
	group.Go(func() error { return p.copyLocalState(dir) })
	group.Go(func() error { return copyPreferences(from, to) })
	for _, s := range stores {
		group.Go(func() error { return s.copy(ctx) })
	}
	return group.Wait()
}

func findStores(from, to string) ([]store, error) {
	var stores []store
	add := func(paths ...string) { stores = append(stores, store{from: from, to: to, paths: paths}) }
	for _, file := range loginFiles {
		add(file, file+"-journal", file+"-wal")
	}
	for _, folder := range loginFolders {
		entries, err := os.ReadDir(filepath.Join(from, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		// The parts of one database differ only in their endings.
		databases := map[string][]string{}
		for _, entry := range entries {
			name := entry.Name()
			for _, ending := range []string{"-journal", "-wal", ".leveldb", ".blob"} {
				name = strings.TrimSuffix(name, ending)
			}
			databases[name] = append(databases[name], filepath.Join(folder, entry.Name()))
		}
		for _, paths := range databases {
			add(paths...)
		}
	}
	return stores, nil
}

// isLeftOut picks out what lies among the logins but is no part of one: caches,
// extensions' data (a password manager's vault), locks and diagnostic logs.
func isLeftOut(name string) bool {
	return slices.Contains([]string{"CacheStorage", "FileSystem", "LOCK", "LOG", "LOG.old"}, name) ||
		strings.HasPrefix(name, "chrome-extension_") || strings.HasSuffix(name, "-shm")
}
