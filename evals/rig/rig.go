// Package rig runs browser tools as black boxes: each in a temporary home of
// its own, all on one Chromium that reaches only loopback addresses.
//
// It writes only under that home, and ends only processes that run from it.
package rig

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// The tools' names, as the tables print them.
const (
	Abrowse      = "abrowse"
	AgentBrowser = "agent-browser"
	Playwright   = "Playwright MCP"
	DevTools     = "chrome-devtools-mcp"
)

// Root returns the checkout that holds the working directory.
func Root() (string, error) {
	file, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("find the checkout: %w", err)
	}
	return filepath.Dir(strings.TrimSpace(string(file))), nil
}

// Chromium returns the browser that every tool is given.
func Chromium() (string, error) {
	// Debian's binary comes before its launcher, a script that slows every start.
	for _, name := range []string{
		os.Getenv("AGENT_BROWSER_EXECUTABLE_PATH"), "/usr/lib/chromium/chromium", "chromium", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("found no Chromium: name one in AGENT_BROWSER_EXECUTABLE_PATH")
}

// A Home is the temporary directory that one tool lives in.
type Home struct {
	Dir string
	// Browser starts Chromium with the network cut off.
	Browser string
}

// NewHome makes an empty home.
func NewHome() (*Home, error) {
	chromium, err := Chromium()
	if err != nil {
		return nil, err
	}
	// Not TMPDIR, which on macOS is too long for the sockets that the tools put here.
	dir, err := os.MkdirTemp("/tmp", "evals-")
	if err != nil {
		return nil, err
	}
	flags := `--disable-quic --disable-background-networking --disable-component-update --disable-sync ` +
		`'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'`
	if os.Geteuid() == 0 {
		flags += " --no-sandbox"
	}
	home := &Home{Dir: dir, Browser: filepath.Join(dir, "chromium")}
	launcher := fmt.Sprintf("#!/bin/sh\nexec '%s' %s \"$@\"\n", strings.ReplaceAll(chromium, "'", `'\''`), flags)
	return home, os.WriteFile(home.Browser, []byte(launcher), 0o700)
}

// Enter makes cmd run in the home, with telemetry and update checks off.
func (h *Home) Enter(cmd *exec.Cmd) *exec.Cmd {
	cmd.Dir = h.Dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"),
		"LANG=" + cmp.Or(os.Getenv("LANG"), "C.UTF-8"),
		"HOME=" + h.Dir,
		"TMPDIR=" + h.Dir,
		"XDG_RUNTIME_DIR=" + h.Dir,
		"AGENT_BROWSER_EXECUTABLE_PATH=" + h.Browser,
		"AGENT_BROWSER_NO_VERSION_CHECK=1",
		"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1",
		"CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1",
	}
	return cmd
}

// Remove ends what still runs in the home, and deletes it.
func (h *Home) Remove() error {
	return errors.Join(h.EndProcesses(), os.RemoveAll(h.Dir))
}

// Rival returns the path of a file among the rivals' npm packages.
func Rival(root, file string) string {
	return filepath.Join(root, "evals", "rivals", "node_modules", file)
}

// AgentBrowserBinary returns agent-browser's native binary. Its npm command
// is a Node script around it, which would add Node's start to every call.
func AgentBrowserBinary(root string) string {
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return Rival(root, "agent-browser/bin/agent-browser-"+runtime.GOOS+"-"+arch)
}
