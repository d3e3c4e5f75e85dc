package chromium

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
)

func (t *tab) Route(ctx context.Context, routes []browser.Route) error {
	if len(routes) == 0 {
		return t.intercept(ctx, "routes", nil)
	}
	routes = slices.Clone(routes)
	// The browser's own patterns heed letter case, and ours do not.
	return t.intercept(ctx, "routes", &interceptor{patterns: []string{"*"}, request: func(r *heldRequest) {
		for _, route := range slices.Backward(routes) {
			if route.Pattern.Matches(r.Request.URL) && hasType(route, r.ResourceType) {
				r.follow(route)
				return
			}
		}
	}})
}

func hasType(route browser.Route, kind network.ResourceType) bool {
	// When it holds a request, the browser calls a fetch XHR too.
	isFetch := kind == network.ResourceTypeXHR && slices.Contains(route.Types, "fetch")
	return len(route.Types) == 0 || isFetch || slices.Contains(route.Types, strings.ToLower(string(kind)))
}

func (r *heldRequest) follow(route browser.Route) {
	if route.Abort {
		r.refusal = cmp.Or(r.refusal, network.ErrorReasonFailed)
		return
	}
	// A mock must not outlive its route in the cache.
	headers := http.Header{"Content-Type": {route.MediaType}, "Cache-Control": {"no-store"}}
	r.answer = &fetch.FulfillRequestParams{ResponseCode: int64(route.Status), Body: []byte(route.Body)}
	if route.AllowOrigin != "" {
		headers.Set("Access-Control-Allow-Origin", route.AllowOrigin)
		headers.Set("Access-Control-Allow-Credentials", "true")
		asked := headersOf(r.Request.Headers)
		if method := asked.Get("Access-Control-Request-Method"); method != "" {
			headers.Set("Access-Control-Allow-Methods", method)
			headers.Set("Access-Control-Allow-Headers", asked.Get("Access-Control-Request-Headers"))
			r.answer = &fetch.FulfillRequestParams{ResponseCode: http.StatusNoContent}
		}
	}
	r.answer.ResponsePhrase, r.answer.ResponseHeaders = cmp.Or(http.StatusText(int(r.answer.ResponseCode)), "Mocked"), headerEntries(headers)
}
