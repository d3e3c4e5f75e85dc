package chromium

import (
	"context"
	"maps"

	"abrowse/browser"
)

var _ browser.HeaderSender = (*tab)(nil)

func (t *tab) SendHeaders(ctx context.Context, origin string, headers map[string]string) error {
	if len(headers) == 0 {
		return t.intercept(ctx, "with headers "+origin, nil)
	}
	return t.intercept(ctx, "with headers "+origin, &interceptor{patterns: []string{origin + "/*"}, request: func(held *heldRequest) {
		if browser.Origin(held.Request.URL) == origin {
			maps.Copy(held.addHeaders, headers)
		}
	}})
}
