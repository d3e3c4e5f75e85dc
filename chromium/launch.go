package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/extensions"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/security"
	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// A Proxy is the server through which a browser's requests go. Loopback addresses are reached directly.
type Proxy struct {
	// Server is a scheme, a host and a port.
	Server         string
	User, Password string
	// Bypass are patterns of the hosts to reach directly.
	Bypass []string
}

// ownsProcess is true of a session that needs the browser's default context: extensions run in no other.
func (o Options) ownsProcess() bool { return o.DataDir != "" || len(o.Extensions) > 0 }

// processKey is the same for the sessions that can share a process.
func (o Options) processKey() string {
	return fmt.Sprintf("%q %q %x", o.Executable, switchesFor(o, o.DataDir), o.authorityBytes())
}

// checkLaunch refuses what the browser would ignore in silence, or what would cut abrowse off from it.
func (o Options) checkLaunch() error {
	for _, arg := range o.Args {
		switch name, _, _ := strings.Cut(arg, "="); {
		case !strings.HasPrefix(name, "--"):
			return browser.Errorf(browser.CodeInvalidInput, "The browser's switch %.60q does not begin with --. Correct --args.", name)
		case name == "--user-data-dir":
			return browser.Errorf(browser.CodeUnsupported, "--user-data-dir cannot be among the browser's switches. Give the folder as --profile.")
		}
	}
	switch {
	case o.Proxy.User != "" && strings.HasPrefix(o.Proxy.Server, "socks"):
		return browser.Errorf(browser.CodeUnsupported, "Chromium cannot log in to a SOCKS proxy. Use an http or https one.")
	case len(o.Authorities) > 0 && o.DataDir != "":
		return browser.Errorf(browser.CodeUnsupported, "--ca-cert cannot be used with a profile, which would keep trusting it. Use --state or --restore for the logins.")
	}
	return nil
}

// allArgs are the switches that the options stand for, and then the caller's own.
func (o Options) allArgs() (args []string) {
	add := func(wanted bool, switches ...string) {
		if wanted {
			args = append(args, switches...)
		}
	}
	add(o.UserAgent != "", "--user-agent="+o.UserAgent)
	add(o.Proxy.Server != "", "--proxy-server="+o.Proxy.Server, "--proxy-bypass-list="+strings.Join(o.Proxy.Bypass, ";"))
	add(o.AllowFileAccess, "--allow-file-access-from-files")
	add(len(o.Extensions) > 0, "--enable-unsafe-extension-debugging")
	add(o.WebGPU, "--enable-unsafe-webgpu")
	add(o.WebGPU && runtime.GOOS == "linux", "--enable-features=Vulkan", "--use-angle=vulkan", "--use-vulkan=swiftshader", "--use-webgpu-adapter=swiftshader", "--disable-vulkan-surface")
	return slices.Concat(args, o.Args)
}

func (o Options) authorityBytes() (all [][]byte) {
	for _, each := range o.Authorities {
		all = append(all, each.Raw)
	}
	return all
}

// trustAuthorities writes the preference behind the CACertificates policy into a new profile. Unlike a
// switch that lists keys, it leaves all of the browser's checks on; unlike NSS, it is the same on macOS.
func (o Options) trustAuthorities(profile string) error {
	if len(o.Authorities) == 0 {
		return nil
	}
	certificates, _ := json.Marshal(o.authorityBytes())
	folder := filepath.Join(profile, "Default")
	return errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "Preferences"), fmt.Appendf(nil, `{"certificates":{"ca_certificates":%s}}`, certificates), 0o600))
}

// loadExtensions uses the protocol, because Chrome ignores --load-extension.
func (p *process) loadExtensions(ctx context.Context, folders []string) error {
	for _, folder := range folders {
		_, err := cdp.Call(ctx, p.root, extensions.LoadUnpacked, extensions.LoadUnpackedParams{Path: folder})
		if refusal, refused := errors.AsType[*cdp.Error](err); refused {
			return browser.Errorf(browser.CodeInvalidInput, "The browser did not load the extension in %s. Correct it, or leave it out.", folder).Quoting(refusal.Message)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// applyOptions gives a new driver the settings that its options stand for.
func (d *driver) applyOptions() {
	o := d.options
	if len(o.InitScripts) > 0 || o.IgnoreHTTPSErrors {
		d.settings.put("options", func(batch *cdp.Batch, to surface) {
			if o.IgnoreHTTPSErrors {
				cdp.Queue(batch, to.session, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
			}
			for _, source := range o.InitScripts {
				cdp.Queue(batch, to.session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
			}
		}, nil)
	}
	if o.Proxy.User != "" {
		d.settings.put("fetch", d.interceptors.put("proxy", &interceptor{patterns: []string{"*"}, challenge: o.Proxy.logIn}), nil)
	}
}

// logIn answers only the proxy: a site that asks must not get its password.
func (p Proxy) logIn(_ *tab, asked fetch.EventAuthRequired) *fetch.AuthChallengeResponse {
	if asked.AuthChallenge.Source != "Proxy" {
		return nil
	}
	return &fetch.AuthChallengeResponse{Response: "ProvideCredentials", Username: p.User, Password: p.Password}
}
