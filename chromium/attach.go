package chromium

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

// A Remote is a browser that is already running. Set one of Address, DataDirs and RelayDir.
type Remote struct {
	// Address is a debugging port, or an http, https, ws or wss address. Headers go with each request to it.
	Address string
	Headers map[string]string
	// DataDirs are searched for a browser that has remote debugging on. Address, if set too, is tried last.
	DataDirs []string
	// RelayDir holds the sockets of the browsers that have the extension.
	RelayDir string

	// Ledger keeps each tab to one owner; by default, among the sessions of this process.
	Ledger Ledger
	// ClaimLapse is how long a claim lasts without a call; by default, [DefaultClaimLapse].
	ClaimLapse time.Duration
	// Hold is what an earlier process's session left: see [browser.Keeper].
	Hold jsontext.Value
}

// DefaultClaimLapse is the default of Remote.ClaimLapse.
const DefaultClaimLapse = 5 * time.Minute

var attached Pool

// Attach returns a session in a browser that is already running, with its logins. The session connects at
// its first call, and works in background tabs of its own. Close closes those, and leaves the browser running.
func Attach(remote Remote, settings browser.Settings) *browser.Browser {
	return attached.Attach(remote, Options{}, settings)
}

// Attach is the function [Attach] with those options that apply to pages.
// The pool's sessions in one browser on this machine share a connection.
func (p *Pool) Attach(remote Remote, options Options, settings browser.Settings) *browser.Browser {
	// The window's size is the person's choice.
	options.Headed = true
	return browser.New(func(ctx context.Context) (browser.Driver, error) {
		g := newGuest(&p.links, remote, options)
		if remote.Hold != nil {
			return g, g.inherit(remote.Hold)
		}
		return g, g.connect(ctx)
	}, settings)
}
