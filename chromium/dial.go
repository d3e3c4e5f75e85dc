package chromium

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gorilla/websocket"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

const (
	reachLimit = 10 * time.Second
	// approvalLimit is how long a person may take to allow a connection, or a service to find a free browser.
	approvalLimit = 55 * time.Second
	pingInterval  = 20 * time.Second
)

// dial never puts a library's error into its own: those quote addresses and answers, and so tokens.
func (e Endpoint) dial(ctx context.Context) (cdp.Transport, error) {
	address := e.address
	if strings.HasPrefix(address.Scheme, "http") || (e.IsLocal() && e.isBare()) {
		var err error
		if address, err = e.discover(ctx); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, approvalLimit)
	defer cancel()
	// The library heeds only a deadline once it is connected, and a person may never answer.
	keep := func() bool { return true }
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, ReadBufferSize: 64 << 10, WriteBufferSize: 256 << 10}
	dialer.NetDialContext = func(_ context.Context, network, host string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: reachLimit}).DialContext(ctx, network, host)
		if err == nil {
			keep = context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	conn, response, err := dialer.DialContext(context.WithoutCancel(ctx), address.String(), e.headers)
	if response != nil {
		_ = response.Body.Close()
	}
	switch {
	case !keep() && e.IsLocal():
		return nil, browser.Errorf(browser.CodeTimeout, "The browser at %s did not accept the connection in %v. If it asks whether to allow remote debugging, the person must click Allow; then try again.", e, approvalLimit)
	case err != nil && response != nil:
		return nil, e.refusal(response.StatusCode)
	case err != nil || ctx.Err() != nil:
		return nil, e.unreachable(cmp.Or(ctx.Err(), err))
	case e.IsLocal():
		return cdp.WebSocket(conn, 0), nil
	}
	return cdp.WebSocket(conn, pingInterval), nil
}

// discover takes only the path and the query from the answer, so that tokens go to no other host.
func (e Endpoint) discover(ctx context.Context) (url.URL, error) {
	ctx, cancel := context.WithTimeout(ctx, reachLimit)
	defer cancel()
	base := strings.TrimSuffix(strings.TrimSuffix(e.address.Path, "/"), "/json/version")
	asked, found := e.address, e.address
	asked.Scheme, found.Scheme = "http", "ws"
	if e.isSecure() {
		asked.Scheme, found.Scheme = "https", "wss"
	}
	asked.Path, found.Path = base+"/json/version", base+browserPath
	request := (&http.Request{URL: &asked, Header: e.headers, Host: e.headers.Get("Host"), Close: true}).WithContext(ctx)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return found, e.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		// A browser in approval mode tells nothing, and takes connections at the bare path.
		return found, nil
	}
	var version struct {
		Address string `json:"webSocketDebuggerUrl"`
	}
	err = json.UnmarshalRead(io.LimitReader(response.Body, 1<<20), &version)
	told, errAddress := url.Parse(version.Address)
	if response.StatusCode != http.StatusOK || err != nil || errAddress != nil || told.Host == "" {
		return found, e.refusal(response.StatusCode)
	}
	found.Path, found.RawQuery = base+strings.TrimPrefix(told.Path, base), cmp.Or(found.RawQuery, told.RawQuery)
	return found, nil
}

func (e Endpoint) refusal(status int) error {
	switch {
	case status == http.StatusForbidden && e.IsLocal():
		return browser.Errorf(browser.CodePermission, "The browser at %s refused the connection. Ask the person to click Allow when it asks, then try again.", e)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return browser.Errorf(browser.CodePermission, "%s refused the connection (HTTP %d). Check the token in the address or in --cdp-headers.", e, status)
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		return browser.Errorf(browser.CodeNoBrowser, "%s has no browser free (HTTP %d). Try again later.", e, status)
	}
	return browser.Errorf(browser.CodeNoBrowser, "%s answers (HTTP %d), but not as a browser's debugging address does. Check the address; redirects are not followed.", e, status)
}

func (e Endpoint) unreachable(err error) error {
	cause := "It broke off, or speaks another protocol. Check the scheme and the port."
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		cause = "Its certificate is not trusted. Check the host's name, or add its authority to the system's."
	} else if _, unknown := errors.AsType[*net.DNSError](err); unknown {
		cause = "The host's name is unknown: check its spelling and the network."
	} else if errors.Is(err, syscall.ECONNREFUSED) {
		cause = "Nothing is listening there. Turn on chrome://inspect#remote-debugging, or start the browser with --remote-debugging-port."
	} else if errors.Is(err, context.DeadlineExceeded) {
		cause = "It did not answer in time. Check the address and the network."
	}
	return browser.Errorf(browser.CodeNoBrowser, "No browser could be reached at %s. %s", e, cause)
}
