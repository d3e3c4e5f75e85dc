package chromium

import (
	"cmp"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"abrowse/browser"
)

// An Endpoint is where a browser takes DevTools connections. Its address and
// headers may hold tokens, so nothing but String may be shown or stored.
type Endpoint struct {
	address url.URL
	headers http.Header
}

const (
	browserPath       = "/devtools/browser"
	maxEndpointLength = 16 << 10
)

// ParseEndpoint takes a port, a host with a port, or an http, https, ws or wss address.
func ParseEndpoint(typed string, headers map[string]string) (Endpoint, error) {
	text := strings.TrimSpace(strings.TrimPrefix(typed, "\ufeff"))
	if strings.Trim(text, ":0123456789") == "" {
		text = "127.0.0.1:" + strings.TrimPrefix(text, ":")
	}
	if !strings.Contains(text, "://") && strings.Contains(text, ":") {
		text = "http://" + text
	}
	address, err := url.Parse(text)
	if err != nil || len(text) > maxEndpointLength || !isEndpoint(address) {
		return Endpoint{}, browser.Errorf(browser.CodeInvalidInput, "That is no debugging address. Give a port from 1 to 65535, such as 9222, or an http, https, ws or wss address.")
	}
	if strings.HasPrefix(address.Path, "/devtools/page/") {
		return Endpoint{}, browser.Errorf(browser.CodeInvalidInput, "That is one page's debugging address. Give the browser's port, then take the page with `tab claim`.")
	}
	e := Endpoint{*address, http.Header{}}
	e.address.Host, e.address.User, e.address.Fragment = strings.ToLower(address.Host), nil, ""
	if password, _ := address.User.Password(); address.User != nil {
		(&http.Request{Header: e.headers}).SetBasicAuth(address.User.Username(), password)
	}
	for name, value := range headers {
		if name, value = strings.TrimSpace(name), strings.TrimSpace(value); !isHeader(name, value) {
			return Endpoint{}, browser.Errorf(browser.CodeInvalidInput, "A header for the debugging address has a bad name or a line break, or is one that the WebSocket handshake sets itself. Correct it.")
		}
		e.headers.Set(name, value)
	}
	return e, nil
}

func isEndpoint(address *url.URL) bool {
	if _, known := defaultPorts[address.Scheme]; !known || address.Hostname() == "" || strings.HasSuffix(address.Host, ":") {
		return false
	}
	port, err := strconv.ParseUint(cmp.Or(address.Port(), "1"), 10, 16)
	return err == nil && port > 0
}

var defaultPorts = map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}

func isHeader(name, value string) bool {
	name = strings.ToLower(name)
	ownedByHandshake := name == "upgrade" || name == "connection" || (strings.HasPrefix(name, "sec-websocket-") && name != "sec-websocket-protocol")
	return name != "" && !ownedByHandshake && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789!#$%&'*+-.^_`|~") == "" &&
		!strings.ContainsFunc(value, func(r rune) bool { return (r < ' ' && r != '\t') || r == 0x7f })
}

// String returns the scheme, the host and the port.
func (e Endpoint) String() string {
	if e.IsLocal() {
		return "http://" + e.hostPort()
	}
	return e.address.Scheme + "://" + e.address.Host
}

func (e Endpoint) hostPort() string {
	host := e.address.Hostname()
	if host == "localhost" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, cmp.Or(e.address.Port(), defaultPorts[e.address.Scheme]))
}

func (e Endpoint) isSecure() bool { return e.address.Scheme == "https" || e.address.Scheme == "wss" }

func (e Endpoint) isBare() bool { return strings.Trim(e.address.Path, "/") == "" }

// IsLocal reports whether this is the plain debugging port of a browser on this machine, which
// String names in full. Anything else is taken for a service, at which each connection may be another browser.
func (e Endpoint) IsLocal() bool {
	return isLoopback(e.address.Hostname()) && !e.isSecure() && e.address.RawQuery == "" && len(e.headers) == 0 &&
		(e.isBare() || strings.HasPrefix(e.address.Path, browserPath))
}

// Equal reports whether both lead to the same place with the same tokens.
func (e Endpoint) Equal(other Endpoint) bool { return e.identity() == other.identity() }

func (e Endpoint) identity() string {
	if e.IsLocal() {
		return e.String()
	}
	var identity strings.Builder
	identity.WriteString(e.address.String() + "\n")
	_ = e.headers.Write(&identity)
	return identity.String()
}
