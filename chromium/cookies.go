package chromium

import (
	"context"
	"errors"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.CookieJar = (*tab)(nil)

type cookieList struct {
	Cookies []browser.Cookie `json:"cookies"`
}

// Its successor, Storage.getCookies, needs a browser context's id, which a page does not know.
var getAllCookies = proto.Command[proto.Empty, cookieList]{Method: "Network.getAllCookies"}

func (t *tab) Cookies(ctx context.Context) ([]browser.Cookie, error) {
	list, err := ask(ctx, t, getAllCookies, proto.Empty{})
	return list.Cookies, err
}

func (t *tab) SetCookies(ctx context.Context, cookies []browser.Cookie) error {
	params := network.SetCookiesParams{Cookies: make([]*network.CookieParam, len(cookies))}
	for i, c := range cookies {
		params.Cookies[i] = &network.CookieParam{
			Name: c.Name, Value: c.Value, URL: c.URL, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
			SameSite: network.CookieSameSite(c.SameSite), Expires: proto.TimeSinceEpoch(max(c.Expires, 0)),
			PartitionKey: (*network.CookiePartitionKey)(c.Partition),
		}
	}
	_, err := ask(ctx, t, network.SetCookies, params)
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return browser.Errorf(browser.CodeBadValue, "The browser refused a cookie, and set none. Check its name, value and domain.").Quoting(refusal.Message)
	}
	return err
}

func (t *tab) ClearCookies(ctx context.Context) error {
	if t.driver.guest != nil {
		return browser.Errorf(browser.CodeUnsupported, "That would sign the person out of every site in their browser, so no cookie was cleared. To remove one, set it with a time that has passed.")
	}
	_, err := ask(ctx, t, network.ClearBrowserCookies, proto.Empty{})
	return err
}
