package chromium

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var (
	_ browser.Protocol  = (*tab)(nil)
	_ browser.Preloader = (*tab)(nil)
)

func (t *tab) Send(ctx context.Context, method string, params jsontext.Value, webOnly bool) (result jsontext.Value, _ error) {
	if reason := whyRefused(method, webOnly); reason != "" {
		return nil, browser.Errorf(browser.CodePermission, "That method is not passed on: %s.", reason)
	}
	err := t.talk(ctx, func(ctx context.Context) error { return t.session.Call(ctx, method, params, &result) })
	if refusal, ok := errors.AsType[*cdp.Error](err); ok {
		return nil, browser.Errorf(browser.CodeInvalidInput, "The browser refused the command. Check its name and parameters against the DevTools Protocol.").Quoting(refusal.Error())
	}
	return result, err
}

func whyRefused(method string, webOnly bool) string {
	domain, _, _ := strings.Cut(method, ".")
	among := func(names ...string) bool { return slices.Contains(names, method) || slices.Contains(names, domain) }
	switch {
	case method == "Browser.getVersion":
	case among("Target", "Browser", "Extensions", "PWA", "Tethering", "Storage.getCookies", "Storage.setCookies", "Storage.clearCookies", "Page.setDownloadBehavior"):
		return "it reaches past this session, into a browser that others share. Use the commands for tabs, cookies and downloads"
	case among("Fetch", "Network.setRequestInterception"):
		return "routes and allowed domains depend on interception. Use `network route`"
	case among("Page.disable", "Runtime.disable", "Network.disable"):
		return "the session needs that domain"
	case webOnly && among("Page.navigate", "Page.navigateToHistoryEntry", "DOM.setFileInputFiles", "DOM.getFileInfo", "Input", "Network.loadNetworkResource", "FileSystem"):
		return "it could reach local files or enter secrets. Use the tools that navigate, type and upload"
	}
	return ""
}

func (t *tab) Preload(ctx context.Context, script string) (func(), error) {
	added, err := ask(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	return func() {
		cdp.Post(t.session, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(added))
	}, err
}
