package chromium

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

func (t *tab) Navigate(ctx context.Context, address string) error {
	t.faults.beginEarly()
	if err := t.clearTheWay(ctx); err != nil {
		return err
	}
	answer, err := ask(ctx, t, page.Navigate, page.NavigateParams{URL: address})
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		// Until this navigation ends, no script could run in the page that is still showing.
		cdp.Post(t.session, page.StopLoading, proto.Empty{})
		return browser.Errorf(browser.CodeTimeout, "The server did not answer in time, so the page was not opened. Check the address, or try again later.")
	}
	if err != nil || answer.ErrorText == "" || answer.IsDownload {
		// The error page of an earlier address may have arrived since this navigation began.
		t.activity.change(func() {
			t.activity.notices = slices.DeleteFunc(t.activity.notices, func(notice browser.Notice) bool { return notice.Kind == loadFailed })
		})
		return err
	}
	t.activity.change(func() { address = cmp.Or(t.activity.lastDocument, address) })
	return cmp.Or(t.driver.options.allowed.Check(address), navigationError(address, answer.ErrorText))
}

// clearTheWay ends whatever would keep a navigation from starting.
func (t *tab) clearTheWay(ctx context.Context) error {
	var stalled bool
	t.update(func() { stalled = t.stalled })
	t.activity.change(func() { t.activity.lastDocument, t.activity.notices = "", nil })
	switch {
	case t.hasCrashed():
		// The controller replaces a tab that has gone.
		return cmp.Or(t.Close(ctx), translate(cdp.ErrDetached))
	case t.Dialog() != nil:
		return t.AnswerDialog(ctx, false, "")
	case stalled && !t.Activity().Navigating:
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		// This stops a script that spins. If the page was merely slow, the navigation goes ahead anyway.
		_, _ = cdp.Call(ctx, t.session, runtime.TerminateExecution, proto.Empty{})
	}
	return nil
}

func navigationError(address, reason string) error {
	advice := "Check the address, or try again later."
	parsed, err := url.Parse(address)
	switch reason = strings.TrimPrefix(reason, "net::"); {
	case reason == "ERR_CONNECTION_REFUSED" && err == nil && isLoopback(parsed.Hostname()):
		port := cmp.Or(parsed.Port(), map[string]string{"http": "80", "https": "443"}[parsed.Scheme])
		return browser.Errorf(browser.CodeNavigation, "Nothing is listening on localhost:%s. Start the server, or check the port.", port)
	case reason == "ERR_NAME_NOT_RESOLVED":
		advice = "The host's name is unknown: check its spelling and the network."
	case reason == "ERR_UNSAFE_PORT":
		advice = "Browsers refuse that port: serve the page on another."
	case reason == "ERR_SSL_PROTOCOL_ERROR":
		advice = "If the server speaks plain HTTP, begin the address with http://."
	case strings.HasPrefix(reason, "ERR_CERT_"):
		advice = "The site's certificate is not trusted."
	}
	return browser.Errorf(browser.CodeNavigation, "The page could not be opened (%s). %s", reason, advice).Quoting(cut(address, maxNotice))
}

func isLoopback(host string) bool {
	return host == "localhost" || host == "127.0.0.1" || host == "::1" || host == "0.0.0.0"
}

func (t *tab) Traverse(ctx context.Context, delta int) (bool, error) {
	// The commands answer before the navigation begins, so it is awaited as one that the page asked for.
	expect := func() {
		t.activity.change(func() { t.activity.expected = &request{url: "the page", began: time.Now()} })
	}
	if delta == 0 {
		expect()
		_, err := ask(ctx, t, page.Reload, page.ReloadParams{})
		return true, err
	}
	history, err := ask(ctx, t, page.GetNavigationHistory, proto.Empty{})
	at := int(history.CurrentIndex) + delta
	// Every tab begins blank, which is no page to go back to.
	if err != nil || at < 0 || at >= len(history.Entries) || (at == 0 && history.Entries[0].URL == "about:blank") {
		return false, err
	}
	expect()
	_, err = ask(ctx, t, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[at].ID})
	return true, err
}
