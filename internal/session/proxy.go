package session

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"abrowse/browser"
	"abrowse/chromium"
)

// ProxyOptions say which way a session's requests go.
type ProxyOptions struct {
	Proxy         string `json:"proxy,omitzero" name:"proxy" env:"AGENT_BROWSER_PROXY" launched:"only" placeholder:"URL" help:"An http, https or socks5 proxy, with user:password@ if it needs that."`
	ProxyBypass   string `json:"proxyBypass,omitzero" name:"proxy-bypass" env:"AGENT_BROWSER_PROXY_BYPASS" launched:"only" placeholder:"HOSTS" help:"Hosts to reach directly, such as *.internal.example.com."`
	ProxyUsername string `json:"proxyUsername,omitzero" name:"proxy-username" env:"AGENT_BROWSER_PROXY_USERNAME" launched:"only" hidden:""`
	ProxyPassword string `json:"proxyPassword,omitzero" name:"proxy-password" env:"AGENT_BROWSER_PROXY_PASSWORD" launched:"only" hidden:""`

	// The usual variables are set for all programs, so they count only where they can, and conflict with nothing.
	UsualProxy  string `json:"usualProxy,omitzero" name:"usual-proxy" env:"HTTP_PROXY,http_proxy,HTTPS_PROXY,https_proxy,ALL_PROXY,all_proxy" ambient:"true" hidden:""`
	UsualBypass string `json:"usualBypass,omitzero" name:"usual-bypass" env:"NO_PROXY,no_proxy" ambient:"true" hidden:""`
}

// proxy returns the zero Proxy for none. Its errors do not repeat the address, which may hold a password.
func (b Binding) proxy() (chromium.Proxy, error) {
	address := strings.TrimSpace(b.Proxy)
	if address == "" && strings.TrimSpace(b.AllowedDomains) == "" {
		address = strings.TrimSpace(b.UsualProxy)
	}
	if address == "" {
		return chromium.Proxy{}, nil
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	server, err := url.Parse(strings.Replace(address, "socks5h://", "socks5://", 1))
	if err != nil || server.Hostname() == "" || strings.Trim(server.Path, "/") != "" || !slices.Contains([]string{"http", "https", "socks4", "socks5"}, server.Scheme) {
		return chromium.Proxy{}, browser.Errorf(browser.CodeInvalidInput, "The proxy (--proxy, or else HTTP_PROXY) is not valid. Write http://host:port, with user:password@ before the host if need be, and with %%40 for an @ in those.")
	}
	password, _ := server.User.Password()
	proxy := chromium.Proxy{Server: server.Scheme + "://" + server.Host, User: cmp.Or(server.User.Username(), b.ProxyUsername), Password: cmp.Or(password, b.ProxyPassword)}
	for _, host := range strings.FieldsFunc(cmp.Or(b.ProxyBypass, b.UsualBypass), func(r rune) bool { return strings.ContainsRune(",; \t\r\n", r) }) {
		// In NO_PROXY a domain covers those below it.
		if proxy.Bypass = append(proxy.Bypass, host); b.ProxyBypass == "" && !strings.ContainsAny(host[:1], ".*0123456789[:") {
			proxy.Bypass = append(proxy.Bypass, "*."+host)
		}
	}
	return proxy, nil
}

func proxyFunc(proxy chromium.Proxy) func(*http.Request) (*url.URL, error) {
	server, _ := url.Parse(proxy.Server)
	if proxy.User != "" {
		server.User = url.UserPassword(proxy.User, proxy.Password)
	}
	choose := (&httpproxy.Config{HTTPProxy: server.String(), HTTPSProxy: server.String(), NoProxy: strings.Join(proxy.Bypass, ",")}).ProxyFunc()
	return func(request *http.Request) (*url.URL, error) { return choose(request.URL) }
}
