package command

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

const groupStorage = "Storage"

// SetCookie is the input of cookies set.
type SetCookie struct {
	Name     string  `json:"name,omitzero" arg:"" optional:"" help:"The cookie's name."`
	Value    *string `json:"value,omitzero" arg:"" optional:"" help:"Its value."`
	Curl     string  `json:"curl,omitzero" placeholder:"FILE" help:"Instead, take the cookies of a copied cURL command, a Cookie header or a JSON array."`
	URL      string  `json:"url,omitzero" placeholder:"URL" help:"The site (default: the current page's)."`
	Domain   string  `json:"domain,omitzero" placeholder:"HOST" help:"The host; with a leading dot, its subdomains too."`
	Path     string  `json:"path,omitzero" placeholder:"PATH" help:"The path below which it is sent."`
	HTTPOnly bool    `json:"httpOnly,omitzero" name:"http-only" aliases:"httpOnly" help:"Hide it from scripts."`
	Secure   bool    `json:"secure,omitzero" help:"Send it over HTTPS only."`
	SameSite string  `json:"sameSite,omitzero" name:"same-site" aliases:"sameSite" oneof:"Strict,Lax,None" placeholder:"POLICY" help:"Strict, Lax or None."`
	Expires  float64 `json:"expires,omitzero" range:"-1,253402300799" placeholder:"SECONDS" help:"When it ends, in seconds since 1970."`
}

type (
	cookiesData struct {
		Cookies []browser.Cookie `json:"cookies"`
	}
	storedData struct {
		Set     bool `json:"set,omitzero"`
		Cleared bool `json:"cleared,omitzero"`
	}
)

func init() {
	declare(Spec{Name: "cookies get", Aliases: []string{"cookies"}, Group: groupStorage, Effect: Credentials, Summary: "List the session's cookies.", Example: "cookies get"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			cookies, err := c.Browser.Cookies(ctx)
			lines := make([]string, len(cookies))
			for i, cookie := range cookies {
				lines[i] = cookie.Name + "=" + cookie.Value
			}
			return c.quoted(boundary.Lines(lines...), cookiesData{cookies}, err)
		})
	declare(Spec{Name: "cookies set", Group: groupStorage, Effect: Credentials, Summary: "Set a cookie, or those of a copied request.", Example: "cookies set theme dark --same-site Lax"}, setCookies)
	declare(Spec{Name: "cookies clear", Group: groupStorage, Effect: Credentials, Summary: "Remove all of the session's cookies.", Example: "cookies clear"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			return Result{Said: "Cleared.", Data: storedData{Cleared: true}}, c.Browser.ClearCookies(ctx)
		})
}

func setCookies(ctx context.Context, c *Call, in SetCookie) (Result, error) {
	cookies, err := c.givenCookies(in)
	if err != nil {
		return Result{}, err
	}
	for i := range cookies {
		if err := c.placeCookie(ctx, &cookies[i], in); err != nil {
			return Result{}, err
		}
	}
	return Result{Said: fmt.Sprintf("Cookies set: %d.", len(cookies)), Data: storedData{Set: true}}, c.Browser.SetCookies(ctx, cookies...)
}

func (c *Call) givenCookies(in SetCookie) ([]browser.Cookie, error) {
	switch {
	case in.Curl == "" && in.Name != "" && in.Value != nil:
		return []browser.Cookie{{Name: in.Name, Value: *in.Value}}, nil
	case in.Curl == "" || in.Name != "":
		return nil, invalid("Give a name and a value, or --curl with a file.")
	}
	copied, err := c.readText(in.Curl)
	if err != nil {
		return nil, err
	}
	return parseCopiedCookies(copied)
}

// placeCookie applies the flags, and gives a cookie that names no site the current page's.
func (c *Call) placeCookie(ctx context.Context, cookie *browser.Cookie, in SetCookie) (err error) {
	if in.URL != "" || in.Domain != "" {
		cookie.URL, cookie.Domain = in.URL, strings.TrimSpace(in.Domain)
	}
	cookie.Path, cookie.SameSite, cookie.Expires = cmp.Or(in.Path, cookie.Path), cmp.Or(in.SameSite, cookie.SameSite), cmp.Or(in.Expires, cookie.Expires)
	cookie.HTTPOnly, cookie.Secure = cookie.HTTPOnly || in.HTTPOnly, cookie.Secure || in.Secure
	if cookie.URL == "" && cookie.Domain == "" {
		page, err := c.Browser.Page(ctx)
		if cookie.URL = page.URL; err != nil || !strings.HasPrefix(page.URL, "http") {
			return cmp.Or(err, invalid("The cookie needs a site. Open one first, or give --url or --domain."))
		}
	}
	if cookie.URL != "" {
		cookie.URL, err = browser.Address(cookie.URL, true)
	}
	return err
}
