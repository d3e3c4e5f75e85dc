package command

import (
	"context"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/net/http/httpguts"

	"abrowse/browser"
	"abrowse/browser/credentials"
	"abrowse/internal/session"
)

// Switch is the input of set offline and set cache.
type Switch struct {
	State string `json:"state,omitzero" arg:"" optional:"" oneof:"on,off,true,false" help:"on (the default) or off."`
}

func (s Switch) on() bool { return s.State != "off" && s.State != "false" }

// setHeadersInput is the input of set headers.
type setHeadersInput struct {
	Headers string `json:"headers" arg:"" help:"A JSON object of names and values; {} for none."`
	Origin  string `json:"origin,omitzero" placeholder:"URL" help:"The site that gets those that are credentials (default: the current page's, or else the next one opened)."`
}

// setCredentialsInput is the input of set credentials.
type setCredentialsInput struct {
	User     string `json:"user" arg:"" help:"The user name."`
	Password string `json:"password" arg:"" help:"The password."`
	Origin   string `json:"origin,omitzero" placeholder:"URL" help:"The site that gets them (default: the first page that asks)."`
}

type (
	offlineData struct {
		Offline bool `json:"offline"`
	}
	cacheData struct {
		Cache bool `json:"cache"`
	}
)

const maxHeadersSize = 64 << 10

func init() {
	declare(Spec{Name: "set offline", Group: groupEmulate, Effect: Manages, Summary: "Cut the pages off from the network.", Example: "set offline on"},
		func(ctx context.Context, c *Call, in Switch) (Result, error) {
			said := map[bool]string{true: "The session is offline.", false: "The session is online."}[in.on()]
			return c.emulate(ctx, said, offlineData{in.on()}, func(ctx context.Context, e browser.Emulator) error { return e.EmulateOffline(ctx, in.on()) })
		})
	declare(Spec{Name: "set cache", Group: groupEmulate, Effect: Manages, Summary: "With off, every request reaches the server, past the cache and service workers.", Example: "set cache off"},
		func(ctx context.Context, c *Call, in Switch) (Result, error) {
			said := map[bool]string{true: "The cache is on.", false: "The cache is off."}[in.on()]
			return c.emulate(ctx, said, cacheData{in.on()}, func(ctx context.Context, e browser.Emulator) error { return e.BypassCache(ctx, !in.on()) })
		})
	declare(Spec{Name: "set headers", Group: groupEmulate, Effect: Manages, Summary: "Add headers to requests.", Example: `set headers '{"X-Variant": "b"}'`}, setHeaders)
	declare(Spec{Name: "set credentials", Aliases: []string{"set auth"}, Group: groupEmulate, Effect: Manages, Summary: "Log in to one site by HTTP authentication.", Example: "set credentials admin s3cret-word"}, setCredentials)
	declare(Spec{Name: "set credentials reset", Group: groupEmulate, Effect: Manages, Summary: "Undo set credentials.", Example: "set credentials reset"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			return c.emulate(ctx, "The login is no longer offered. A site that has asked for it stays logged in until the session closes.", resetData{true},
				func(ctx context.Context, e browser.Emulator) error { return e.OfferLogin(ctx, browser.Login{}) })
		})
}

func setHeaders(ctx context.Context, c *Call, in setHeadersInput) (Result, error) {
	headers, err := parseHeaders(in.Headers)
	if err != nil {
		return Result{}, err
	}
	origin, err := originOption("origin", in.Origin)
	if err != nil {
		return Result{}, err
	}
	if page := c.address(ctx); origin == "" && strings.HasPrefix(page, "http") {
		origin = browser.Origin(page)
	}
	result, err := c.emulate(ctx, "The headers are set.", setData{true}, func(ctx context.Context, e browser.Emulator) error { return e.AddHeaders(ctx, headers, origin) })
	for name, value := range headers {
		if !credentials.Named(name) {
			continue
		}
		c.Browser.KeepSecret(value[strings.LastIndex(value, " ")+1:])
		if result.Said = "The headers are set. Those that are credentials go only to the next site that is opened."; origin != "" {
			result.Said, result.PageText = "The headers are set. Those that are credentials go only to this origin; name another with --origin.", origin
		}
	}
	return result, err
}

func parseHeaders(text string) (headers map[string]string, _ error) {
	if len(text) > maxHeadersSize {
		return nil, browser.Errorf(browser.CodeTooLarge, "The headers are over %d KB. Send fewer.", maxHeadersSize>>10)
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &headers) != nil {
		return nil, invalid(`The headers are not a JSON object of strings. Write them as {"X-Name": "value"}.`)
	}
	for name, value := range headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, invalid("The header %.60q is not valid. A name has no spaces or colons, and a value no line breaks.", name)
		}
	}
	return headers, nil
}

// originOption reads a site as people type it. It gives "" for none.
func originOption(flag, typed string) (string, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", nil
	}
	site, err := url.Parse(strings.ToLower(typed))
	if err != nil || site.Host == "" || (site.Scheme != "http" && site.Scheme != "https") {
		return "", invalid("%s must be a site with its scheme, such as https://example.com or http://localhost:3000.", flag)
	}
	return site.Scheme + "://" + strings.TrimSuffix(site.Host, map[string]string{"http": ":80", "https": ":443"}[site.Scheme]), nil
}

// loginOffered is set once a session has offered a login.
type loginOffered bool

func setCredentials(ctx context.Context, c *Call, in setCredentialsInput) (Result, error) {
	origin, err := originOption("origin", in.Origin)
	if err != nil {
		return Result{}, err
	}
	if strings.Contains(in.User, ":") {
		return Result{}, invalid("A user name cannot hold a colon. Give the name and the password as two words.")
	}
	c.Browser.KeepSecret(in.Password)
	said, offered := "The login goes to that site only.", session.State[loginOffered](c.Session)
	if origin == "" {
		if said = "The login goes to the first site whose page asks for one, and to no other."; *offered {
			said += " A site that took an earlier login does not ask again: name it with --origin."
		}
	}
	*offered = true
	return c.emulate(ctx, said, setData{true}, func(ctx context.Context, e browser.Emulator) error {
		return e.OfferLogin(ctx, browser.Login{User: in.User, Password: in.Password, Origin: origin})
	})
}
