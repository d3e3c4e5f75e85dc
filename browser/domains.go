package browser

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// CodeDomainBlocked is the failure of a request for a host that the session may not reach.
const CodeDomainBlocked Code = "domain_blocked"

const maxDomains = 500

// Domains are the hosts that a session may reach. The zero value allows all.
type Domains struct {
	// patterns are sorted. Each is a host as a browser spells it, or *. before one.
	patterns []string
}

// ParseDomains reads a list such as "example.com, *.example.org". A wildcard
// covers the domain itself and all below it. "" gives the zero value.
func ParseDomains(list string) (Domains, error) {
	var d Domains
	for _, typed := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\ufeff' || unicode.IsSpace(r) }) {
		pattern, ok := domainPattern(typed)
		if !ok {
			return Domains{}, Errorf(CodeInvalidInput, "%.80q is not a domain. Write hosts without a port or a path, such as example.com,*.example.com,localhost.", typed)
		}
		d.patterns = append(d.patterns, pattern)
	}
	slices.Sort(d.patterns)
	d.patterns = slices.Compact(d.patterns)
	if len(d.patterns) > maxDomains || (len(d.patterns) == 0 && list != "") {
		return Domains{}, Errorf(CodeInvalidInput, "The allowed domains are a list of 1 to %d hosts, such as example.com,*.example.com.", maxDomains)
	}
	return d, nil
}

func domainPattern(typed string) (string, bool) {
	if _, afterScheme, ok := strings.Cut(typed, "://"); ok {
		typed = afterScheme
	}
	name, wild := strings.CutPrefix(strings.TrimSuffix(typed, "/"), "*.")
	host, ok := canonicalHost(name)
	if !wild {
		return host, ok
	}
	_, notIP := netip.ParseAddr(host)
	return "*." + host, ok && notIP != nil
}

// canonicalHost refuses what a browser would read as another host, such as 0x7f.1 or a name with escapes.
func canonicalHost(name string) (string, bool) {
	if ip, err := netip.ParseAddr(strings.TrimSuffix(strings.TrimPrefix(name, "["), "]")); err == nil {
		return ip.String(), ip.Zone() == ""
	}
	host, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(name)
	host = strings.TrimSuffix(host, ".")
	labels := strings.Split(host, ".")
	last := labels[len(labels)-1]
	isNumber := strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x")
	return host, err == nil && !isNumber && !slices.Contains(labels, "") && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789._-") == ""
}

// IsZero reports whether every host is allowed.
func (d Domains) IsZero() bool { return len(d.patterns) == 0 }

// Patterns returns the hosts, and those with *. before them, in a canonical form.
func (d Domains) Patterns() []string { return slices.Clone(d.patterns) }

func (d Domains) String() string { return strings.Join(d.patterns, ",") }

// Allows reports whether a request for an address may be made. What a page holds in
// memory (about:, data:, blob:) passes; files and the browser's own pages do not.
func (d Domains) Allows(address string) bool {
	if d.IsZero() {
		return true
	}
	scheme, rest, _ := strings.Cut(address, ":")
	switch strings.ToLower(scheme) {
	case "about":
		return strings.HasPrefix(rest, "blank") || strings.HasPrefix(rest, "srcdoc")
	case "data", "blob":
		return true
	case "http", "https", "ws", "wss":
		host, ok := canonicalHost(hostIn(rest))
		return ok && slices.ContainsFunc(d.patterns, func(pattern string) bool {
			parent, wild := strings.CutPrefix(pattern, "*.")
			return host == parent || (wild && strings.HasSuffix(host, "."+parent))
		})
	}
	return false
}

// hostIn takes what follows an address's scheme. Browsers read a backslash as a slash and other
// clients do not, so an authority that holds one has no host that both would agree on.
func hostIn(rest string) string {
	authority, hasAuthority := strings.CutPrefix(rest, "//")
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	if !hasAuthority || strings.Contains(authority, `\`) {
		return ""
	}
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return host
}

// Check is Allows with the error to report. A redirect is a page's choice, so the address is quoted.
func (d Domains) Check(address string) error {
	if d.Allows(address) {
		return nil
	}
	return Errorf(CodeDomainBlocked, "That address is outside the allowed domains (%.300s), so it was not requested. Stay on those, or ask the person to allow more.", d).Quoting(abridge(address))
}
