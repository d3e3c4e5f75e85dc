// Package chromium drives Chrome, Chromium, Brave, Edge and Vivaldi over the
// DevTools protocol, and holds the constructors that a Go program calls.
//
// It starts and ends browser processes, or connects to a running one, and writes only to their temporary
// folders and to the download folder.
package chromium

import (
	"crypto/x509"

	"abrowse/browser"
)

// Options say which browser to run, and how. The zero value is a fresh,
// headless session in the first browser that is installed.
type Options struct {
	// Executable is a browser's name, an application's path or an executable's (see [Find]).
	Executable string
	Headed     bool
	// DataDir is a profile folder to run on. Such a session has a process of its own.
	DataDir string
	// Args are further command-line switches.
	Args []string
	// DownloadDir is where downloads go; by default, a folder in the user's cache.
	DownloadDir string

	UserAgent string
	Proxy     Proxy
	// Authorities are trusted beside the system's.
	Authorities       []*x509.Certificate
	IgnoreHTTPSErrors bool
	// Extensions are the folders of unpacked ones. Such a session has a process of its own.
	Extensions []string
	// InitScripts are JavaScript that runs in each document before its own.
	InitScripts []string
	// AllowFileAccess lets a file: page read other files.
	AllowFileAccess bool
	// ShowScrollbars draws them in a headless browser too.
	ShowScrollbars bool
	WebGPU         bool
	// HoldAlerts leaves alerts and unsaved-changes warnings open, as confirms and prompts are.
	HoldAlerts bool

	// allowed comes from the session's settings, and shapes the process.
	allowed browser.Domains
}

// Launch returns a session in a browser of its own, which starts at the first
// call and ends with Close.
func Launch(options Options, settings browser.Settings) *browser.Browser {
	return new(Pool).Launch(options, settings)
}
