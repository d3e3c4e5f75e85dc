package browser

import (
	"context"
	"slices"
	"time"
)

// A Cookie is one cookie of the session's jar.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// URL gives a new cookie the domain and path that it leaves out.
	URL string `json:"url,omitzero"`
	// Domain begins with a dot if the cookie also goes to subdomains.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970. At or below 0, the cookie ends with the session.
	Expires  float64 `json:"expires"`
	Size     int     `json:"size"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	Session  bool    `json:"session"`
	// SameSite is Strict, Lax, None or "".
	SameSite  string           `json:"sameSite,omitzero"`
	Partition *CookiePartition `json:"partitionKey,omitzero"`
}

// A CookiePartition is the site under which an embedded page's cookie is kept.
type CookiePartition struct {
	TopLevelSite         string `json:"topLevelSite"`
	HasCrossSiteAncestor bool   `json:"hasCrossSiteAncestor"`
}

// A CookieJar is a Tab that can reach its session's cookies, HttpOnly ones too.
type CookieJar interface {
	Cookies(ctx context.Context) ([]Cookie, error)
	// SetCookies may drop a cookie without a word, as a browser does.
	SetCookies(ctx context.Context, cookies []Cookie) error
	ClearCookies(ctx context.Context) error
}

// Cookies returns the session's cookies, of every site.
func (b *Browser) Cookies(ctx context.Context) ([]Cookie, error) {
	return Use(ctx, b, "cookies", func(ctx context.Context, jar CookieJar) ([]Cookie, error) { return jar.Cookies(ctx) })
}

// SetCookies stores cookies, and fails if the browser did not keep one of them.
func (b *Browser) SetCookies(ctx context.Context, cookies ...Cookie) error {
	kept, err := Use(ctx, b, "cookies", func(ctx context.Context, jar CookieJar) ([]Cookie, error) {
		if err := jar.SetCookies(ctx, cookies); err != nil {
			return nil, err
		}
		return jar.Cookies(ctx)
	})
	if err != nil {
		return err
	}
	if dropped := droppedCookies(cookies, kept); len(dropped) > 0 {
		return Errorf(CodeBadValue, "The browser did not keep a cookie. Check its domain; SameSite=None and the __Secure- and __Host- prefixes need a secure one.").Quoting(dropped[0])
	}
	return nil
}

func droppedCookies(set, kept []Cookie) (names []string) {
	for _, cookie := range set {
		// A cookie that has expired is how one is deleted.
		expired := cookie.Expires > 0 && cookie.Expires <= float64(time.Now().Unix()+1)
		if !expired && !slices.ContainsFunc(kept, func(each Cookie) bool { return each.Name == cookie.Name && each.Value == cookie.Value }) {
			names = append(names, cookie.Name)
		}
	}
	return names
}

// ClearCookies removes all of the session's cookies.
func (b *Browser) ClearCookies(ctx context.Context) error {
	_, err := Use(ctx, b, "cookies", func(ctx context.Context, jar CookieJar) (struct{}, error) { return struct{}{}, jar.ClearCookies(ctx) })
	return err
}
