package fakehome

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"abrowse/browser"
)

func newHome(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	return home
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

// install gives a browser profiles, from folders to display names, and returns its data directory.
func install(t *testing.T, browserName string, names map[string]string) string {
	t.Helper()
	o, _ := ownerNamed(browserName)
	return installAt(t, o.dataDir(), names)
}

func installAt(t *testing.T, dataDir string, names map[string]string) string {
	t.Helper()
	cache := map[string]any{}
	for folder, name := range names {
		cache[folder] = map[string]string{"name": name}
		write(t, filepath.Join(dataDir, folder, "Cookies"), "cookies of "+name)
	}
	state, err := json.Marshal(map[string]any{"profile": map[string]any{"info_cache": cache}})
	check(t, err)
	write(t, filepath.Join(dataDir, localState), string(state))
	return dataDir
}

func wantFailure(t *testing.T, err error, code browser.Code, words ...string) {
	t.Helper()
	if browser.CodeOf(err) != code {
		t.Fatalf("got %v (%q), want code %q", err, browser.CodeOf(err), code)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q is missing from: %v", word, err)
		}
	}
}

func TestFind(t *testing.T) {
	home := newHome(t)
	chrome := install(t, "chrome", map[string]string{"Default": "Personal", "Profile 1": "Work", "Profile 2": "Café", "Profile 3": "Profile 2"})
	install(t, "brave", map[string]string{"Default": "Shopping"})
	install(t, "chrome-beta", map[string]string{"Profile 7": "Testing"})
	other := installAt(t, filepath.Join(home, "other"), map[string]string{"Default": "Elsewhere"})

	for _, c := range []struct {
		search     Search
		name, want string
	}{
		{Search{}, "Work", "chrome:Profile 1"},
		{Search{}, "  wORK ", "chrome:Profile 1"},
		{Search{}, "profile 1", "chrome:Profile 1"},
		{Search{}, "CAFE\u0301", "chrome:Profile 2"},
		{Search{}, "testing", "chrome-beta:Profile 7"},
		{Search{}, "Brave:default", "brave:Default"},
		{Search{Browser: "Brave"}, "Default", "brave:Default"},
		{Search{Browser: "/Applications/Google Chrome.app/"}, "Default", "chrome:Default"},
		{Search{Browser: "/usr/bin/brave-browser"}, "Default", "brave:Default"},
		{Search{DataDir: chrome}, "Default", "chrome:Default"},
		{Search{DataDir: other, Browser: "edge"}, "Default", "edge:Default"},
		{Search{DataDir: other, Browser: "/Applications/Other.app"}, "elsewhere", ":Default"},
	} {
		if got, err := c.search.Find(c.name); err != nil || got.ID() != c.want {
			t.Errorf("%+v: %q gave %v, %v; want %s", c.search, c.name, got, err, c.want)
		}
	}

	for _, c := range []struct {
		search Search
		name   string
		code   browser.Code
		words  []string
	}{
		{Search{}, "Wrok", CodeNoProfile, []string{"Work (chrome:Profile 1)", "Shopping (brave:Default)"}},
		{Search{}, "Default", CodeAmbiguousProfile, []string{"chrome:Default", "brave:Default"}},
		{Search{}, "Profile 2", CodeAmbiguousProfile, []string{"chrome:Profile 2", "chrome:Profile 3"}},
		{Search{Browser: "brave"}, "Work", CodeNoProfile, []string{"Shopping"}},
		{Search{Browser: "edge"}, "Work", CodeNoProfile, []string{"none was found for edge"}},
		{Search{Browser: "/Applications/Other.app"}, "Work", CodeNoProfile, []string{"--data-dir"}},
		{Search{Browser: "/Applications/Arc.app"}, "Work", browser.CodeUnsupported, []string{"Arc", "Chrome"}},
		{Search{DataDir: installAt(t, inConfigDir(arcDir), map[string]string{"Default": "Mine"})}, "Mine", browser.CodeUnsupported, []string{"Arc"}},
		{Search{DataDir: filepath.Join(chrome, "Default")}, "Work", CodeNoProfile, []string{localState}},
		{Search{DataDir: chrome, Browser: "brave"}, "Work", browser.CodeInvalidInput, []string{"decrypt"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := c.search.Find(c.name)
			wantFailure(t, err, c.code, c.words...)
		})
	}
}

func TestEveryProfileIsFoundByItsID(t *testing.T) {
	dataDir := installAt(t, t.TempDir(), nil)
	rapid.Check(t, func(r *rapid.T) {
		names := rapid.MapOfN(rapid.StringMatching(`Default|Profile [0-9]`), rapid.StringMatching(`Work|Default|Profile [0-9]|\PC{0,5}`), 1, 4).Draw(r, "names")
		search := Search{Browser: "chrome", DataDir: installAt(t, dataDir, names)}
		for folder := range names {
			if got, err := search.Find("chrome:" + folder); err != nil || got.Directory != folder {
				r.Fatalf("%s gave %v, %v", folder, got, err)
			}
		}
	})
}

func TestListSkipsFoldersThatAreGoneOrOutside(t *testing.T) {
	home := newHome(t)
	dataDir := installAt(t, filepath.Join(home, "data"), map[string]string{"Profile 10": "Ten", "Profile 2": "", "Gone": "Gone", "../outside": "Out", ".": "Dot"})
	check(t, os.RemoveAll(filepath.Join(dataDir, "Gone")))
	profiles, err := Search{DataDir: dataDir, Browser: "edge"}.List()
	check(t, err)
	if got, want := choices(profiles), "Profile 2 (edge:Profile 2), Ten (edge:Profile 10)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnreadableBrowserIsNeverPassedOver(t *testing.T) {
	newHome(t)
	write(t, filepath.Join(install(t, "chrome", nil), localState), `{"profile":`)
	install(t, "brave", map[string]string{"Default": "Work"})

	profiles, err := Search{}.List()
	wantFailure(t, err, CodeBadProfile, "damaged")
	if !slices.ContainsFunc(profiles, func(p Profile) bool { return p.Name == "Work" }) {
		t.Errorf("the readable profiles are missing: %v", profiles)
	}
	_, err = Search{}.Find("Work")
	wantFailure(t, err, CodeBadProfile)
	_, err = Search{}.Find("brave:Work")
	check(t, err)
}

func TestPreparePersistent(t *testing.T) {
	home := newHome(t)
	chrome := install(t, "chrome", map[string]string{"Default": "Personal"})
	link := filepath.Join(home, "link")
	check(t, os.Symlink(filepath.Join(chrome, "Default"), link))
	given := installAt(t, filepath.Join(home, "given"), nil)
	for _, dir := range []string{chrome, chrome + "/", filepath.Join(chrome, "Default"), filepath.Join(chrome, "New"), link, filepath.Join(link, "new"), given} {
		wantFailure(t, Search{DataDir: given}.PreparePersistent(dir), browser.CodeInvalidInput, "abrowse profiles")
	}

	mine := filepath.Join(home, "profiles", "mine")
	check(t, Search{}.PreparePersistent(mine))
	if info, err := os.Stat(mine); err != nil || info.Mode().Perm() != dirMode {
		t.Errorf("the new folder: %v, %v", info, err)
	}
	check(t, os.Symlink(fmt.Sprintf("my-mac-%d", os.Getpid()), filepath.Join(mine, "SingletonLock")))
	wantFailure(t, Search{}.PreparePersistent(mine), CodeProfileBusy)
}
