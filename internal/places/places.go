// Package places has the few paths that a call needs before the rest of the
// program has started. It reads the environment, and looks whether files exist.
//
// It follows the XDG rules without the xdg library, whose imports would add a
// quarter to the time of a call. A test holds it to the library's answers.
package places

import (
	"cmp"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

const (
	// Product names abrowse's folder in each of the XDG folders.
	Product = "abrowse"
	// ProjectConfig is the config file in the working folder.
	ProjectConfig = "agent-browser.json"
)

// Home is the user's home folder.
func Home() string { return cmp.Or(os.Getenv("HOME"), "/") }

// Runtime is the folder of all namespaces' sockets, locks and session records.
func Runtime() string {
	if dir := SocketDir(); dir != "" {
		return path.Join(dir, Product)
	}
	usual, state := "/run/user/"+strconv.Itoa(os.Getuid()), path.Join(Home(), ".local/state")
	if runtime.GOOS == "darwin" {
		usual = path.Join(Home(), "Library/Application Support")
		state = usual
	}
	dir := folderIn("XDG_RUNTIME_DIR", usual)
	// A container or a cron job may have no runtime folder.
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = folderIn("XDG_STATE_HOME", state)
	}
	return path.Join(dir, Product, "run")
}

func folderIn(variable, usual string) string {
	dir := os.Getenv(variable)
	for _, home := range []string{"~", "$HOME"} {
		if inside, ok := strings.CutPrefix(dir, home); ok {
			dir = path.Join(Home(), inside)
		}
	}
	if path.IsAbs(dir) {
		return dir
	}
	return usual
}

// SocketDir is agent-browser's way to keep a daemon apart. It must be absolute, since the daemon has another working folder.
func SocketDir() string {
	if dir := strings.TrimSpace(os.Getenv("AGENT_BROWSER_SOCKET_DIR")); path.IsAbs(dir) {
		return path.Clean(dir)
	}
	return ""
}

// Socket is where a namespace's daemon listens.
func Socket(namespace string) string { return path.Join(Runtime(), namespace+".sock") }

// UserConfig is the config file in a home folder.
func UserConfig(home string) string { return path.Join(home, ".agent-browser/config.json") }

// MayHaveConfig is false only if neither the user's config file nor the project's exists.
func MayHaveConfig(home, workingDir string) bool {
	_, errUser := os.Stat(UserConfig(home))
	_, errProject := os.Stat(path.Join(workingDir, ProjectConfig))
	return !os.IsNotExist(errUser) || !os.IsNotExist(errProject)
}
