package session

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/chromium"
)

// A Launch is the part of a binding that shapes the browser.
type Launch struct {
	Args              string   `json:"args,omitzero" name:"args" env:"AGENT_BROWSER_ARGS" join:"\n" placeholder:"SWITCHES" help:"Further switches for the browser, with commas or line breaks between them."`
	Extensions        []string `json:"extensions,omitempty" name:"extension" env:"AGENT_BROWSER_EXTENSIONS" sep:"none" launched:"only" placeholder:"DIR" help:"An unpacked extension to load; repeatable."`
	InitScripts       []string `json:"initScripts,omitempty" name:"init-script" env:"AGENT_BROWSER_INIT_SCRIPTS" sep:"none" placeholder:"FILE" help:"A script to run in each document before its own; repeatable."`
	UserAgent         string   `json:"userAgent,omitzero" name:"user-agent" env:"AGENT_BROWSER_USER_AGENT" launched:"only" placeholder:"TEXT" help:"The User-Agent to send."`
	IgnoreHTTPSErrors *bool    `json:"ignoreHttpsErrors,omitzero" name:"ignore-https-errors" env:"AGENT_BROWSER_IGNORE_HTTPS_ERRORS" help:"Accept any certificate."`
	CACert            string   `json:"caCert,omitzero" name:"ca-cert" env:"AGENT_BROWSER_CA_CERT" launched:"only" placeholder:"FILE" help:"A certificate authority to trust as well, in PEM or DER."`
	AllowFileAccess   *bool    `json:"allowFileAccess,omitzero" name:"allow-file-access" env:"AGENT_BROWSER_ALLOW_FILE_ACCESS" launched:"only" help:"Let a file: page read other files."`
	HideScrollbars    *bool    `json:"hideScrollbars,omitzero" name:"hide-scrollbars" env:"AGENT_BROWSER_HIDE_SCROLLBARS" help:"Hide scrollbars when there is no window (default true)."`
	WebGPU            *bool    `json:"webgpu,omitzero" name:"webgpu" env:"AGENT_BROWSER_WEBGPU" launched:"only" help:"Turn WebGPU on; on Linux, in software."`
	DownloadPath      string   `json:"downloadPath,omitzero" name:"download-path" env:"AGENT_BROWSER_DOWNLOAD_PATH" placeholder:"DIR" help:"Where downloads go."`
	NoAutoDialog      *bool    `json:"noAutoDialog,omitzero" name:"no-auto-dialog" env:"AGENT_BROWSER_NO_AUTO_DIALOG" help:"Leave alerts and unsaved-changes warnings for the dialog command."`

	ProxyOptions
}

const maxLaunchFile = 8 << 20

func isOn(option *bool) bool { return option != nil && *option }

func (l Launch) anchored(workingDir string) Launch {
	l.Extensions, l.InitScripts = slices.Clone(l.Extensions), slices.Clone(l.InitScripts)
	paths := []*string{&l.CACert, &l.DownloadPath}
	for _, list := range [][]string{l.Extensions, l.InitScripts} {
		for i := range list {
			paths = append(paths, &list[i])
		}
	}
	for _, path := range paths {
		if *path != "" {
			*path = absolute(*path, workingDir)
		}
	}
	return l
}

// checkForRunning refuses the options that only a browser's start can apply.
func (b Binding) checkForRunning() error {
	for field, value := range b.options() {
		if field.Tag.Get("launched") != "" && isSet(value) {
			return browser.Errorf(browser.CodeUnsupported, "--%s cannot be applied to a browser that is already running. Leave it out, or let abrowse start the browser.", field.Tag.Get("name"))
		}
	}
	return nil
}

// apply reads the files that the options name, and fills in the engine's options.
func (l Launch) apply(options *chromium.Options) (err error) {
	options.Args = splitSwitches(l.Args)
	options.UserAgent, options.DownloadDir, options.Extensions = strings.TrimSpace(l.UserAgent), l.DownloadPath, l.Extensions
	options.IgnoreHTTPSErrors, options.AllowFileAccess, options.WebGPU = isOn(l.IgnoreHTTPSErrors), isOn(l.AllowFileAccess), isOn(l.WebGPU)
	options.HoldAlerts, options.ShowScrollbars = isOn(l.NoAutoDialog), l.HideScrollbars != nil && !*l.HideScrollbars
	for _, folder := range l.Extensions {
		if _, err := readOption("extension", filepath.Join(folder, "manifest.json")); err != nil {
			return err
		}
	}
	for _, path := range l.InitScripts {
		script, err := readOption("init-script", path)
		if err != nil {
			return err
		}
		options.InitScripts = append(options.InitScripts, strings.TrimPrefix(string(script), "\ufeff"))
	}
	options.Authorities, err = l.authorities()
	return err
}

// splitSwitches parts at line breaks, and at a comma before a dash: other commas belong to a value.
func splitSwitches(text string) (switches []string) {
	for line := range strings.Lines(text) {
		for i, part := range strings.Split(line, ",") {
			if trimmed := strings.TrimSpace(part); i == 0 || len(switches) == 0 || strings.HasPrefix(trimmed, "--") {
				switches = append(switches, part)
			} else if trimmed != "" {
				switches[len(switches)-1] += "," + part
			}
		}
	}
	for i := range switches {
		switches[i] = strings.TrimSpace(switches[i])
	}
	return slices.DeleteFunc(switches, func(each string) bool { return each == "" })
}

func readOption(flag, path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxLaunchFile) {
		err = errors.New(path + " is not a file of at most 8 MB")
	}
	var content []byte
	if err == nil {
		content, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, browser.Errorf(browser.CodeInvalidInput, "--%s cannot be read (%v). Check the path.", flag, err)
	}
	return content, nil
}

func (l Launch) authorities() ([]*x509.Certificate, error) {
	if l.CACert == "" {
		return nil, nil
	}
	content, err := readOption("ca-cert", l.CACert)
	if err != nil {
		return nil, err
	}
	var der []byte
	for block, rest := pem.Decode(bytes.TrimPrefix(content, []byte("\ufeff"))); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		der = content
	}
	certificates, err := x509.ParseCertificates(der)
	if err != nil || len(certificates) == 0 {
		return nil, browser.Errorf(browser.CodeInvalidInput, "--ca-cert holds no valid certificate. Give a file in PEM or DER.")
	}
	return certificates, nil
}

// Transport is for requests that abrowse makes itself, through the same proxy and with the same trust as the browser.
func (b Binding) Transport() (*http.Transport, error) {
	authorities, errTrust := b.authorities()
	proxy, errProxy := b.proxy()
	transport := &http.Transport{Proxy: proxyFunc(proxy), ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: isOn(b.IgnoreHTTPSErrors)}}
	if len(authorities) > 0 {
		roots, _ := x509.SystemCertPool()
		roots = cmp.Or(roots, x509.NewCertPool())
		for _, each := range authorities {
			roots.AddCert(each)
		}
		transport.TLSClientConfig.RootCAs = roots
	}
	return transport, cmp.Or(errTrust, errProxy)
}

// BindingFor returns the binding that the claim's session has, or would get. It starts nothing.
func (m *Manager) BindingFor(claim Claim) (binding Binding, conflict error) {
	inherited, conflict := m.Guards(claim.Name)
	binding = claim.Binding.over(claim.Preferences).over(inherited)
	m.locked(func() {
		if s := m.sessions[claim.Name]; s != nil && s.open {
			binding, conflict = s.Binding, s.conflict(claim)
		}
	})
	return binding, conflict
}
