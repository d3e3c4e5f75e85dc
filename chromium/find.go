package chromium

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"abrowse/browser"
)

// The browsers in the order of preference, with their macOS applications and Linux commands.
var knownBrowsers = [...]struct{ name, app, commands string }{
	{"chrome", "Google Chrome", "google-chrome google-chrome-stable"},
	{"chromium", "Chromium", "chromium chromium-browser"},
	{"brave", "Brave Browser", "brave-browser brave"},
	{"edge", "Microsoft Edge", "microsoft-edge microsoft-edge-stable"},
	{"vivaldi", "Vivaldi", "vivaldi vivaldi-stable"},
	{"chrome-beta", "Google Chrome Beta", "google-chrome-beta"},
	{"chrome-dev", "Google Chrome Dev", "google-chrome-unstable"},
	{"chrome-canary", "Google Chrome Canary", "google-chrome-canary"},
}

// Find returns the executable for a browser's name (chrome, chromium, brave,
// edge, vivaldi, chrome-beta, chrome-dev, chrome-canary), an application's path or an
// executable's path. For "" it returns the first that is installed.
func Find(nameOrPath string) (string, error) {
	wanted := strings.TrimSpace(nameOrPath)
	if strings.Contains(wanted, "/") {
		if path, ok := executableAt(wanted); ok {
			return path, nil
		}
		return "", browser.Errorf(browser.CodeNoBrowser, "No browser can be run at %s. Correct the path, or leave it out to have one found.", wanted)
	}
	known := wanted == ""
	for _, each := range knownBrowsers {
		if wanted != "" && !strings.EqualFold(wanted, each.name) && !strings.EqualFold(wanted, each.app) {
			continue
		}
		known = true
		if path, ok := firstExecutable(placesOf(each.app, each.commands)); ok {
			return path, nil
		}
	}
	if !known {
		if path, ok := executableAt(wanted); ok {
			return path, nil
		}
		return "", browser.Errorf(browser.CodeInvalidInput, "%q is not a browser's name. Use chrome, chromium, brave, edge, vivaldi, dia, safari, or an application's path.", wanted)
	}
	if path, ok := firstExecutable(installedPlaces()); ok && (wanted == "" || strings.EqualFold(wanted, "chrome")) {
		return path, nil
	}
	if wanted == "" {
		return "", browser.Errorf(browser.CodeNoBrowser, "No Chrome, Chromium, Brave, Edge or Vivaldi is installed. Run `abrowse install`, or name one with --executable-path.")
	}
	return "", browser.Errorf(browser.CodeNoBrowser, "The browser %q is not installed. Install it, or choose another.", wanted)
}

func placesOf(app, commands string) []string {
	places := []string{"/Applications/" + app + ".app", filepath.Join(xdg.Home, "Applications", app+".app")}
	for command := range strings.FieldsSeq(commands) {
		// A launcher such as Raycast gives no PATH to search.
		places = append(places, command, "/usr/bin/"+command)
	}
	return places
}

// installDir is where Install unpacks Chrome for Testing.
func installDir() string { return filepath.Join(xdg.DataHome, "abrowse", "chrome") }

func installedPlaces() []string {
	folders, _ := os.ReadDir(installDir())
	var places []string
	for _, folder := range folders {
		path := filepath.Join(installDir(), folder.Name())
		places = append(places, filepath.Join(path, "Google Chrome for Testing.app"), filepath.Join(path, "chrome"))
	}
	return places
}

func firstExecutable(places []string) (string, bool) {
	for _, place := range places {
		if path, ok := executableAt(place); ok {
			return path, true
		}
	}
	return "", false
}

func executableAt(place string) (string, bool) {
	if app, isApp := strings.CutSuffix(filepath.Clean(place), ".app"); isApp {
		// The executable has the application's name, unless the application was renamed.
		folder := filepath.Join(place, "Contents", "MacOS")
		place = filepath.Join(folder, filepath.Base(app))
		if files, _ := os.ReadDir(folder); len(files) == 1 {
			place = filepath.Join(folder, files[0].Name())
		}
	}
	path, err := exec.LookPath(place)
	return path, err == nil
}
