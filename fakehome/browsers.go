package fakehome

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"abrowse/browser"
)

// An owner is one channel of a browser, with the place of its profiles.
type owner struct {
	// name is what --browser takes.
	name string
	// app names the application bundle on macOS, and the executable in it.
	app string
	// commands are its executables on Linux.
	commands []string
	// macDir and linuxDir lie in the user's configuration directory.
	macDir, linuxDir string
}

var owners = []owner{
	{"chrome", "Google Chrome", []string{"google-chrome", "google-chrome-stable"}, "Google/Chrome", "google-chrome"},
	{"chrome-beta", "Google Chrome Beta", []string{"google-chrome-beta"}, "Google/Chrome Beta", "google-chrome-beta"},
	{"chrome-dev", "Google Chrome Dev", []string{"google-chrome-unstable"}, "Google/Chrome Dev", "google-chrome-unstable"},
	{"chrome-canary", "Google Chrome Canary", []string{"google-chrome-canary"}, "Google/Chrome Canary", "google-chrome-canary"},
	{"chromium", "Chromium", []string{"chromium-browser"}, "Chromium", "chromium"},
	{"brave", "Brave Browser", []string{"brave-browser"}, "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser"},
	{"edge", "Microsoft Edge", []string{"microsoft-edge", "microsoft-edge-stable"}, "Microsoft Edge", "microsoft-edge"},
	{"vivaldi", "Vivaldi", []string{"vivaldi-stable"}, "Vivaldi", "vivaldi"},
}

// Arc and Dia keep Chromium profiles too, but cannot be started on a copy.
const (
	arcDir = "Arc/User Data"
	diaDir = "Dia/User Data"
)

func (o owner) dataDir() string {
	if runtime.GOOS == "darwin" {
		return inConfigDir(o.macDir)
	}
	return inConfigDir(o.linuxDir)
}

// inConfigDir returns "", which names no file, for a user without a home.
func inConfigDir(dir string) string {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(config, dir)
}

// ownerNamed recognises a browser by its name, application or executable.
func ownerNamed(nameOrPath string) (owner, bool) {
	name := appName(nameOrPath)
	for _, o := range owners {
		if name == o.name || strings.EqualFold(name, o.app) || slices.Contains(o.commands, name) {
			return o, true
		}
	}
	return owner{}, false
}

func ownerOf(dataDir string) (owner, bool) {
	for _, o := range owners {
		if sameFile(o.dataDir(), dataDir) {
			return o, true
		}
	}
	return owner{}, false
}

func appName(nameOrPath string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(strings.TrimSpace(nameOrPath))), ".app")
}

// sameFile sees through links, and through letter case where the disk does.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// RefuseArc fails if the browser, given by name or path, is Arc.
func RefuseArc(nameOrPath string) error {
	if appName(nameOrPath) != "arc" {
		return nil
	}
	return browser.Errorf(browser.CodeUnsupported,
		"Arc cannot be started for remote control, and no other browser can decrypt its cookies. "+
			"Choose Chrome, Chromium, Brave, Edge or Vivaldi and sign in there, or use Dia or Safari.")
}
