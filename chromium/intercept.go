package chromium

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"abrowse/chromium/cdp"
)

// An interceptor has a say in requests before they leave. Its functions run in
// the connection's read loop, and also see what only another's patterns match.
type interceptor struct {
	// patterns are the addresses that it needs to see, with * for any text.
	patterns []string
	request  func(*heldRequest)
	// challenge answers a server's or a proxy's demand for a login, or returns nil to pass.
	challenge func(*tab, fetch.EventAuthRequired) *fetch.AuthChallengeResponse
}

// A heldRequest waits for the interceptors. A refusal by one outweighs an answer by another.
type heldRequest struct {
	fetch.EventRequestPaused
	tab *tab
	// addHeaders replace the request's own of the same name, for this hop of a redirect only.
	addHeaders map[string]string
	refusal    network.ErrorReason
	answer     *fetch.FulfillRequestParams
}

// interceptors own the Fetch domain, which has one set of patterns for each surface. It is off while there are none.
type interceptors struct {
	mu     sync.Mutex
	byName map[string]*interceptor
}

func (all *interceptors) list() (list []*interceptor) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(all.byName)) {
		list = append(list, all.byName[name])
	}
	return list
}

// intercept replaces the session's interceptor of that name; nil removes it.
func (t *tab) intercept(ctx context.Context, name string, added *interceptor) error {
	return t.set(ctx, "fetch", t.driver.interceptors.put(name, added))
}

// put returns the setting that follows from the change.
func (all *interceptors) put(name string, added *interceptor) setting {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byName == nil {
		all.byName = map[string]*interceptor{}
	}
	if all.byName[name] = added; added == nil {
		delete(all.byName, name)
	}
	var params fetch.EnableParams
	for _, each := range all.byName {
		for _, pattern := range each.patterns {
			params.Patterns = append(params.Patterns, &fetch.RequestPattern{URLPattern: pattern})
		}
		if each.challenge != nil {
			params.HandleAuthRequests = new(true)
		}
	}
	return func(batch *cdp.Batch, to surface) {
		if len(params.Patterns) == 0 {
			cdp.Queue(batch, to.session, fetch.Disable, proto.Empty{})
		} else {
			cdp.Queue(batch, to.session, fetch.Enable, params)
		}
	}
}

func (t *tab) followInterceptions(session *cdp.Session) {
	cdp.On(session, fetch.RequestPaused, func(paused fetch.EventRequestPaused) {
		held := &heldRequest{EventRequestPaused: paused, tab: t, addHeaders: map[string]string{}}
		for _, each := range t.driver.interceptors.list() {
			if each.request != nil {
				each.request(held)
			}
		}
		held.release(session)
	})
	// The browser repeats a challenge for as long as a wrong login is offered.
	answered := map[string]bool{}
	cdp.On(session, fetch.AuthRequired, func(asked fetch.EventAuthRequired) {
		answer := &fetch.AuthChallengeResponse{Response: "CancelAuth"}
		if len(answered) >= maxRequests {
			clear(answered)
		}
		if key := fmt.Sprint(asked.RequestID, asked.AuthChallenge.Source); !answered[key] {
			answered[key] = true
			for _, each := range t.driver.interceptors.list() {
				if each.challenge == nil {
					continue
				}
				if login := each.challenge(t, asked); login != nil {
					answer = login
				}
			}
		}
		cdp.Post(session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: asked.RequestID, AuthChallengeResponse: answer})
	})
}

func (r *heldRequest) release(session *cdp.Session) {
	switch {
	case r.refusal != "":
		cdp.Post(session, fetch.FailRequest, fetch.FailRequestParams{RequestID: r.RequestID, ErrorReason: r.refusal})
	case r.answer != nil:
		r.answer.RequestID = r.RequestID
		cdp.Post(session, fetch.FulfillRequest, *r.answer)
	case len(r.addHeaders) > 0:
		headers := http.Header{}
		for name, value := range r.Request.Headers {
			headers.Set(name, fmt.Sprint(value))
		}
		for name, value := range r.addHeaders {
			headers.Set(name, value)
		}
		cdp.Post(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: r.RequestID, Headers: headerEntries(headers)})
	default:
		cdp.Post(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: r.RequestID})
	}
}

func headerEntries(headers http.Header) (entries []*fetch.HeaderEntry) {
	for name := range headers {
		entries = append(entries, &fetch.HeaderEntry{Name: name, Value: headers.Get(name)})
	}
	return entries
}
