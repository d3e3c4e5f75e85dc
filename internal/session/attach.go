package session

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/fakehome"
	"abrowse/internal/paths"
)

const (
	extensionName = "extension"
	// usualPort is where --auto-connect looks last, for a browser with a data folder of its own.
	usualPort = "9222"
	// withheld ends an address in a record, in place of all that could be a token.
	withheld = "/withheld"
)

// UsesExtension reports whether the session works through the browser extension.
func (b Binding) UsesExtension() bool {
	return strings.EqualFold(strings.TrimSpace(b.Browser), extensionName)
}

func (b Binding) autoConnects() bool { return b.AutoConnect != nil && *b.AutoConnect }

func (b Binding) attaches() bool { return b.CDP != "" || b.autoConnects() || b.UsesExtension() }

func (b Binding) cdpHeaders() (headers map[string]string, _ error) {
	text := strings.TrimSpace(strings.TrimPrefix(b.CDPHeaders, "\ufeff"))
	// The parser's own error would quote a token.
	if text != "" && json.Unmarshal([]byte(text), &headers) != nil {
		return nil, browser.Errorf(browser.CodeInvalidInput, `--cdp-headers takes a JSON object of strings, such as {"Authorization":"Bearer TOKEN"}.`)
	}
	return headers, nil
}

func (b Binding) endpoint() (chromium.Endpoint, error) {
	headers, err := b.cdpHeaders()
	if err != nil {
		return chromium.Endpoint{}, err
	}
	return chromium.ParseEndpoint(b.CDP, headers)
}

// inPersonsWindows reports whether the session attaches to a browser on this machine.
func (b Binding) inPersonsWindows() bool {
	if b.CDP == "" {
		return b.attaches()
	}
	endpoint, err := b.endpoint()
	return err == nil && endpoint.IsLocal()
}

// attachedName names the browser of a session that attaches, without a token.
func (b Binding) attachedName() string {
	if endpoint, err := b.endpoint(); err == nil {
		return endpoint.String()
	}
	if b.UsesExtension() {
		return extensionName
	}
	return "auto-connect"
}

func (b Binding) checkAttaching() error {
	refuse := func(code browser.Code, text string) error { return browser.Errorf(code, "%s", text) }
	switch {
	case b.CDP != "" && b.autoConnects(), b.UsesExtension() && (b.CDP != "" || b.autoConnects()):
		return refuse(browser.CodeInvalidInput, "--cdp, --auto-connect and --browser extension each choose a browser. Give only one of them.")
	case strings.TrimSpace(b.Profile) != "":
		return refuse(browser.CodeInvalidInput, "A running browser already has its profile, so no other can be chosen. Leave the profile out.")
	case strings.TrimSpace(b.AllowedDomains) != "":
		return refuse(browser.CodeUnsupported, "--allowed-domains cannot be enforced in a running browser: its popups, workers and claimed tabs would get past it. Let abrowse start the browser, or leave the option out.")
	}
	return b.checkForRunning()
}

func (b Binding) remote() (remote chromium.Remote, err error) {
	switch {
	case b.UsesExtension():
		remote.RelayDir = paths.Relays()
	case b.CDP != "":
		remote.Address = b.CDP
		remote.Headers, err = b.cdpHeaders()
	case b.DataDir != "":
		remote.DataDirs = []string{b.DataDir}
	default:
		if remote.DataDirs = fakehome.DataDirs(b.Browser); strings.TrimSpace(b.Browser) == "" {
			remote.Address = usualPort
		}
	}
	return remote, cmp.Or(b.checkAttaching(), err)
}

// attach gives the session tabs in a browser that is already running.
func (m *Manager) attach(ctx context.Context, s *Session, options chromium.Options) error {
	remote, err := s.Binding.remote()
	if err != nil {
		return err
	}
	owned := &ledger{namespace: m.namespace, session: s.Name}
	s.AfterClose(owned.unlockAll)
	remote.Ledger, remote.Hold = owned, s.hold
	m.locked(func() { s.rests = s.Binding.inPersonsWindows() })
	if s.Browser = m.pool.Attach(remote, options, browser.Settings{}); s.hold != nil {
		// It connects at its first call, so that a browser that is out of reach for now does not end the session.
		return nil
	}
	return s.Browser.Start(ctx)
}

// withoutTokens is the binding as it may be stored.
func (b Binding) withoutTokens() Binding {
	if endpoint, err := b.endpoint(); err == nil {
		if b.CDP = endpoint.String(); !endpoint.IsLocal() {
			b.CDP += withheld
		}
	}
	b.CDPHeaders, b.ProxyOptions = "", ProxyOptions{}
	return b
}

// withTokensOf completes a stored binding from a command that gives the same address again.
func (b Binding) withTokensOf(name string, given Binding) (Binding, error) {
	if !strings.HasSuffix(b.CDP, withheld) {
		return b, nil
	}
	if given.withoutTokens().CDP != b.CDP {
		return b, browser.Errorf(CodeSessionLost, "The daemon of session %q has restarted, and tokens are never stored. Give its --cdp address at %s again, with its headers, or close the session.", name, strings.TrimSuffix(b.CDP, withheld))
	}
	b.CDP, b.CDPHeaders = given.CDP, given.CDPHeaders
	return b, nil
}

// sameEndpoint reports whether given's address is the bound one, however it is spelled. Headers that it leaves out are unchanged.
func (b Binding) sameEndpoint(given Binding) bool {
	given.CDPHeaders = cmp.Or(given.CDPHeaders, b.CDPHeaders)
	bound, errBound := b.endpoint()
	other, errOther := given.endpoint()
	return errBound == nil && errOther == nil && (bound.Equal(other) || given.withoutTokens().CDP == b.CDP)
}
