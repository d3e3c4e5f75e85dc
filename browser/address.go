package browser

import (
	"net"
	"net/url"
	"strings"
)

const maxAddressLength = 2 << 20

// Address turns what a person typed into an address that may be opened. A bare
// host gets https, or http if it is local. With webOnly, only http, https and
// about:blank pass.
func Address(typed string, webOnly bool) (string, error) {
	address := strings.TrimSpace(strings.TrimPrefix(typed, "\ufeff"))
	if address == "" || len(address) > maxAddressLength {
		return "", Errorf(CodeInvalidInput, "The url is empty or longer than 2 MB. Give an address such as https://example.com.")
	}
	scheme, rest := splitScheme(address)
	if scheme == "" {
		rest = "//" + strings.TrimPrefix(address, "//")
		scheme = "https"
		if parsed, err := url.Parse(scheme + ":" + rest); err == nil && isLocal(parsed) {
			scheme = "http"
		}
	}
	address = scheme + ":" + rest
	switch {
	case scheme == "http" || scheme == "https":
		// Browsers forgive much in a path and a query, so only the host is judged.
		host, _, _ := strings.Cut(strings.NewReplacer("?", "/", "#", "/").Replace(strings.TrimPrefix(rest, "//")), "/")
		if parsed, err := url.Parse("//" + host); err != nil || parsed.Hostname() == "" || !strings.HasPrefix(rest, "//") {
			return "", Errorf(CodeInvalidInput, "The url has no valid host. Give an address such as https://example.com.")
		}
	case strings.EqualFold(address, blankPage):
		return blankPage, nil
	case webOnly || scheme == "javascript":
		return "", Errorf(CodeInvalidInput, "That kind of url cannot be opened here. Give an http or https address.")
	}
	return address, nil
}

// splitScheme finds none in "localhost:3000", where a port follows the colon.
func splitScheme(address string) (scheme, rest string) {
	scheme, rest, found := strings.Cut(address, ":")
	scheme = strings.ToLower(scheme)
	afterPort := strings.TrimLeft(rest, "0123456789")
	isPort := afterPort != rest && (afterPort == "" || strings.ContainsAny(afterPort[:1], "/?#"))
	if !found || isPort || strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz+-") != "" {
		return "", address
	}
	return scheme, rest
}

func isLocal(address *url.URL) bool {
	host := strings.ToLower(address.Hostname())
	if ip := net.ParseIP(host); ip != nil {
		return address.Port() != "443" && (ip.IsLoopback() || ip.IsPrivate() || ip.IsUnspecified())
	}
	switch host[strings.LastIndex(host, ".")+1:] {
	case "localhost", "local", "test":
		return address.Port() != "443"
	}
	return !strings.Contains(host, ".") && address.Port() != "" && address.Port() != "443"
}

// Origin returns an address's scheme, host and port.
func Origin(address string) string {
	scheme, rest, _ := strings.Cut(address, ":")
	if end := strings.IndexAny(strings.TrimPrefix(rest, "//"), "/?#"); end >= 0 && strings.HasPrefix(rest, "//") {
		rest = rest[:end+2]
	}
	parsed, err := url.Parse(scheme + ":" + rest)
	if err != nil || parsed.Host == "" {
		return "null"
	}
	return parsed.Scheme + "://" + parsed.Host
}
