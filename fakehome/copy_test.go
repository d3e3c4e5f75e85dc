package fakehome

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"abrowse/browser"
)

func personal(t *testing.T) (Profile, string) {
	t.Helper()
	dataDir := installAt(t, t.TempDir(), map[string]string{"Default": "Personal", "Profile 1": "Work"})
	profile, err := Search{DataDir: dataDir}.Find("Personal")
	check(t, err)
	return profile, filepath.Join(dataDir, "Default")
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func TestCopyHoldsLoginsAndNothingElse(t *testing.T) {
	profile, from := personal(t)
	kept := []string{
		"Cookies", "Cookies-journal", "IndexedDB/https_a.example_0.indexeddb.blob/1/00/2",
		"IndexedDB/https_a.example_0.indexeddb.leveldb/000003.log", "Local Storage/leveldb/CURRENT", "Network/Cookies",
		"Preferences", "Secure Preferences", "Web Data", "Web Data-wal", "WebStorage/1/IndexedDB/indexeddb.leveldb/CURRENT",
		"WebStorage/QuotaManager",
	}
	for _, path := range slices.Concat(kept, []string{
		"Login Data", "Login Data For Account", "Account Web Data", "History", "Sessions/Session_1", "Cache/Cache_Data/f_1",
		"Extensions/abc/1/manifest.json", "Local Extension Settings/abc/CURRENT", "Service Worker/CacheStorage/1",
		"IndexedDB/chrome-extension_abc_0.indexeddb.leveldb/CURRENT", "WebStorage/1/CacheStorage/index.txt",
		"Local Storage/leveldb/LOCK", "../SingletonLock", "../DevToolsActivePort",
	}) {
		write(t, filepath.Join(from, path), "{}")
	}
	// People move big folders to other disks.
	moved := filepath.Join(t.TempDir(), "moved")
	check(t, os.Rename(filepath.Join(from, "Local Storage", "leveldb"), moved))
	check(t, os.Symlink(moved, filepath.Join(from, "Local Storage", "leveldb")))

	dir := t.TempDir()
	check(t, os.Chmod(dir, 0o755))
	check(t, profile.CopyTo(t.Context(), dir))

	var got []string
	check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		check(t, err)
		if info.Mode() != fileMode && info.Mode() != fs.ModeDir|dirMode {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		if !info.IsDir() {
			got = append(got, strings.TrimPrefix(strings.TrimPrefix(path, dir+"/"), "Default/"))
		}
		return nil
	}))
	if want := append(kept, localState); !slices.Equal(got, want) {
		t.Errorf("copied %q\nwant   %q", got, want)
	}
	if state := read(t, filepath.Join(dir, localState)); strings.Contains(state, "Work") || !strings.Contains(state, "Personal") {
		t.Errorf("Local State should name this profile alone: %s", state)
	}
}

func TestCopiedPreferences(t *testing.T) {
	profile, from := personal(t)
	write(t, filepath.Join(from, "Preferences"), `{"autofill":{"credit_card_enabled":true},"payments":7,"big":13443389856999333,"half":"\ud83d",
		"profile":{"exit_type":"Crashed","password_hash_data_list":[{"hash":"secret"}],"content_settings":{"exceptions":{
		"cookies":{"https://sso.example,*":{"setting":1}},"media_stream_camera":{"https://secret.example,*":{"setting":1}}}}}}`)
	dir := t.TempDir()
	check(t, profile.CopyTo(t.Context(), dir))
	got := read(t, filepath.Join(dir, "Default", "Preferences"))
	for _, want := range []string{
		`"credit_card_enabled":false`, `"profile_enabled":false`, `"credentials_enable_service":false`,
		`"can_make_payment_enabled":false`, `"exit_type":"Crashed"`, `13443389856999333`, `sso.example`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is missing from %s", want, got)
		}
	}
	if strings.Contains(got, "secret") {
		t.Errorf("a password hash or a grant was kept: %s", got)
	}
}

func TestWhichChangesSpoilACopy(t *testing.T) {
	then, now := time.Unix(1, 0), time.Unix(2, 0)
	earlier := listing{"db": {9, then}, "db-wal": {9, then}, "3.log": {9, then}}
	for _, c := range []struct {
		path     string
		stamp    stamp
		harmless bool
	}{
		{"3.log", stamp{10, now}, true},
		{"db-wal", stamp{10, now}, true},
		{"a.blob/1", stamp{1, now}, true},
		{"db-wal", stamp{9, now}, false},
		{"db", stamp{9, now}, false},
		{"db", stamp{10, now}, false},
		{"4.ldb", stamp{1, now}, false},
		{"3.log", stamp{}, false},
	} {
		later := listing{"db": {9, then}, "db-wal": {9, then}, "3.log": {9, then}}
		if later[c.path] = c.stamp; c.stamp == (stamp{}) {
			delete(later, c.path)
		}
		if got := later.onlyExtends(earlier); got != c.harmless {
			t.Errorf("%s becoming %v: harmless is %v", c.path, c.stamp, got)
		}
	}
}

func TestVanishedProfileIsAnError(t *testing.T) {
	profile, from := personal(t)
	check(t, os.RemoveAll(from))
	wantFailure(t, profile.CopyTo(t.Context(), t.TempDir()), CodeBadProfile)
}

func TestDeniedReadIsAnError(t *testing.T) {
	root, err := os.MkdirTemp("", "denied")
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(root)) })
	check(t, os.Chmod(root, 0o777))
	search := Search{DataDir: installAt(t, filepath.Join(root, "data"), map[string]string{"Default": "Personal"})}
	// As on macOS, the file can be seen but not read.
	check(t, os.Chmod(filepath.Join(search.DataDir, "Default", "Cookies"), 0))
	if os.Geteuid() == 0 {
		const nobody = 65534
		check(t, syscall.Seteuid(nobody))
		defer func() { check(t, syscall.Seteuid(0)) }()
	}
	profile, err := search.Find("Personal")
	check(t, err)
	wantFailure(t, profile.CopyTo(t.Context(), filepath.Join(root, "copy")), browser.CodePermission, "Cookies")

	wantFailure(t, explain(&fs.PathError{Op: "open", Path: "Cookies", Err: syscall.EPERM}), browser.CodePermission)
	if remedy := permissionRemedy("darwin"); !strings.Contains(remedy, "Full Disk Access") {
		t.Errorf("the remedy on macOS: %s", remedy)
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	profile, _ := personal(t)
	dir := t.TempDir()
	check(t, os.Symlink("/dev/full", filepath.Join(dir, localState)))
	wantFailure(t, profile.CopyTo(t.Context(), dir), CodeDiskFull, "Free some space")
}
