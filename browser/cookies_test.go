package browser_test

import (
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

func TestCookiesStayInTheirSession(t *testing.T) {
	site, ctx := browsertest.NewSite(t), t.Context()
	mine, other := browsertest.Chromium(t), browsertest.Chromium(t)
	for _, b := range []*browser.Browser{mine, other} {
		if err := b.SetCookies(ctx, browser.Cookie{Name: "a", Value: "1", URL: site.Origin, HTTPOnly: true}); err != nil {
			t.Fatal(err)
		}
	}
	if err := other.ClearCookies(ctx); err != nil {
		t.Fatal(err)
	}
	kept, _ := mine.Cookies(ctx)
	cleared, err := other.Cookies(ctx)
	if err != nil || len(cleared) != 0 || len(kept) != 1 || !kept[0].HTTPOnly || kept[0].Domain != "127.0.0.1" {
		t.Fatalf("kept %v, cleared %v: %v", kept, cleared, err)
	}
	if err := other.SetCookies(ctx, kept...); err != nil {
		t.Errorf("a listed cookie cannot be set again: %v", err)
	}
	dropped := browser.Cookie{Name: "b", Value: "2", Domain: "example.com", SameSite: "None"}
	if err := mine.SetCookies(ctx, dropped); browser.CodeOf(err) != browser.CodeBadValue {
		t.Errorf("a cookie that the browser drops: %v", err)
	}
}

func TestStorageKeepsAnyName(t *testing.T) {
	b, ctx := browsertest.Chromium(t), t.Context()
	if _, err := b.Storage(ctx, browser.LocalStorage); browser.CodeOf(err) != browser.CodePermission {
		t.Errorf("on a blank page: %v", err)
	}
	if _, err := b.Open(ctx, browsertest.NewSite(t).Page("/", "")); err != nil {
		t.Fatal(err)
	}
	item := browser.StorageItem{Name: "__proto__", Value: `"'\`}
	err := b.SetStorage(ctx, browser.LocalStorage, item)
	if items, _ := b.Storage(ctx, browser.LocalStorage); err != nil || len(items) != 1 || items[0] != item {
		t.Errorf("got %v: %v", items, err)
	}
	if err := b.SetStorage(ctx, browser.SessionStorage, browser.StorageItem{Value: strings.Repeat("x", 6<<20)}); browser.CodeOf(err) != browser.CodeTooLarge {
		t.Errorf("past the quota: %v", err)
	}
}
