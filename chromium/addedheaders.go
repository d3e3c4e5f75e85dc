package chromium

import (
	"context"
	"encoding/base64"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
	"abrowse/browser/credentials"
	"abrowse/chromium/cdp"
)

// A recipient is the one origin that gets a credential. It may be chosen late, and then never changes.
type recipient struct {
	mu     sync.Mutex
	origin string
}

func (r *recipient) is(address string, mayChoose bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	origin := browser.Origin(address)
	if r.origin == "" && mayChoose {
		r.origin = origin
	}
	return r.origin == origin
}

func (t *tab) AddHeaders(ctx context.Context, headers map[string]string, origin string) error {
	plain, secret := network.Headers{}, map[string]string{}
	for name, value := range headers {
		if credentials.Named(name) {
			secret[name] = value
		} else {
			plain[name] = value
		}
	}
	var adder *interceptor
	if len(secret) > 0 {
		to := &recipient{origin: origin}
		adder = &interceptor{patterns: []string{origin + "*"}, request: func(r *heldRequest) {
			if to.is(r.Request.URL, r.ResourceType == network.ResourceTypeDocument && r.FrameID == r.tab.frame.id) {
				for name, value := range secret {
					r.addHeaders[name] = value
				}
			}
		}}
	}
	if err := t.intercept(ctx, "set headers", adder); err != nil {
		return err
	}
	return t.set(ctx, settingHeaders, func(batch *cdp.Batch, to surface) {
		cdp.Queue(batch, to.session, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: plain})
	})
}

// OfferLogin also sends the login unasked once its origin is known: the browser
// would go on with an earlier one for as long as the server takes that.
func (t *tab) OfferLogin(ctx context.Context, login browser.Login) error {
	if login == (browser.Login{}) {
		return t.intercept(ctx, "set credentials", nil)
	}
	to := &recipient{origin: login.Origin}
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte(login.User+":"+login.Password))
	return t.intercept(ctx, "set credentials", &interceptor{
		patterns: []string{login.Origin + "*"},
		request: func(r *heldRequest) {
			if to.is(r.Request.URL, false) && headersOf(r.Request.Headers).Get("Authorization") == "" {
				r.addHeaders["Authorization"] = basic
			}
		},
		challenge: func(asker *tab, asked fetch.EventAuthRequired) *fetch.AuthChallengeResponse {
			var page string
			asker.activity.change(func() { page = asker.activity.lastDocument })
			isPage := asked.ResourceType == network.ResourceTypeDocument && asked.FrameID == asker.frame.id
			if asked.AuthChallenge.Source == "Proxy" || !to.is(asked.Request.URL, isPage || browser.Origin(page) == browser.Origin(asked.Request.URL)) {
				return nil
			}
			return &fetch.AuthChallengeResponse{Response: "ProvideCredentials", Username: login.User, Password: login.Password}
		},
	})
}
