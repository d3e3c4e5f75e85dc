package chromium

import (
	"maps"
	"strconv"
	"sync"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// activity is what a tab is loading. The page's own requests and timers are the probe's to follow.
type activity struct {
	mu        sync.Mutex
	createdAt time.Time
	markedAt  time.Time
	committed bool
	// navigation is the top frame's, from its start until it commits or fails.
	navigation *request
	// expected is a navigation or a popup that the page has asked for, and the browser has not yet begun.
	expected *request
	requests map[network.RequestID]request
	// lastDocument is the top frame's latest address, after redirects.
	lastDocument string
	notices      []browser.Notice
}

type request struct {
	id      network.RequestID
	session *cdp.Session
	frame   proto.FrameID
	loader  proto.LoaderID
	kind    network.ResourceType
	url     string
	began   time.Time
}

const (
	// expectation is how long the browser may take to begin; a blocked popup or a mailto: link never does.
	expectation = 400 * time.Millisecond
	maxRequests = 2000
	maxNotices  = 8
	maxNotice   = 500

	loadFailed = "could not load"
)

func (a *activity) change(change func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change()
}

func (a *activity) dropRequests(test func(request) bool) {
	a.change(func() { maps.DeleteFunc(a.requests, func(_ network.RequestID, r request) bool { return test(r) }) })
}

func (a *activity) notify(kind, text string) {
	a.change(func() {
		a.notices = append(a.notices[max(len(a.notices)-maxNotices+1, 0):], browser.Notice{Kind: kind, Text: cut(text, maxNotice)})
	})
}

func (t *tab) followNavigation() {
	a, top := &t.activity, t.frame.id
	expect := func(url string) { a.change(func() { a.expected = &request{url: url, began: time.Now()} }) }
	cdp.On(t.session, page.WindowOpen, func(opened page.EventWindowOpen) { expect(opened.URL) })
	cdp.On(t.session, page.FrameRequestedNavigation, func(asked page.EventFrameRequestedNavigation) {
		if asked.FrameID == top {
			expect(asked.URL)
		}
	})
	cdp.On(t.session, page.FrameStartedNavigating, func(started page.EventFrameStartedNavigating) {
		if started.FrameID == top && started.NavigationType != "sameDocument" && started.NavigationType != "historySameDocument" {
			a.change(func() {
				a.navigation, a.expected = &request{id: network.RequestID(started.LoaderID), url: started.URL}, nil
			})
		}
	})
	cdp.On(t.session, page.NavigatedWithinDocument, func(moved page.EventNavigatedWithinDocument) {
		if moved.FrameID == top {
			a.change(func() { a.expected = nil })
		}
	})
	cdp.On(t.session, page.FrameStoppedLoading, func(stopped page.EventFrameStoppedLoading) {
		if stopped.FrameID == top {
			a.change(func() { a.navigation, a.committed = nil, true })
		}
	})
	cdp.On(t.session, page.FrameNavigated, func(navigated page.EventFrameNavigated) {
		if arrived := navigated.Frame; arrived.ID == top {
			a.dropRequests(func(r request) bool { return r.loader != arrived.LoaderID })
			a.change(func() { a.navigation, a.committed = nil, true })
			if arrived.UnreachableURL != "" {
				a.notify(loadFailed, arrived.UnreachableURL)
			}
		}
	})
}

func (t *tab) followRequests(session *cdp.Session) {
	a, top := &t.activity, t.frame.id
	cdp.On(session, network.RequestWillBeSent, func(sent network.EventRequestWillBeSent) {
		a.change(func() {
			if sent.Type == network.ResourceTypeDocument && sent.FrameID == top {
				a.lastDocument = sent.Request.URL
			}
			if a.requests == nil || len(a.requests) >= maxRequests {
				a.requests = map[network.RequestID]request{}
			}
			// A worker's script has no loader, and its end is told to the worker alone.
			if sent.LoaderID != "" && sent.Type != network.ResourceTypeEventSource {
				a.requests[sent.RequestID] = request{sent.RequestID, session, sent.FrameID, sent.LoaderID, sent.Type, cut(sent.Request.URL, maxNotice), time.Now()}
			}
		})
	})
	cdp.On(session, network.ResponseReceived, func(received network.EventResponseReceived) {
		if received.Type == network.ResourceTypeDocument && received.FrameID == top && received.Response.Status >= 400 {
			a.notify("HTTP status", strconv.FormatInt(received.Response.Status, 10)+" "+received.Response.StatusText)
		}
	})
	cdp.On(session, network.LoadingFinished, func(finished network.EventLoadingFinished) {
		a.change(func() { delete(a.requests, finished.RequestID) })
	})
	cdp.On(session, network.LoadingFailed, func(failed network.EventLoadingFailed) {
		a.change(func() {
			delete(a.requests, failed.RequestID)
			// Any other failure goes on to commit an error page.
			if a.navigation != nil && a.navigation.id == failed.RequestID && failed.Canceled {
				a.navigation = nil
			}
		})
	})
}

func (t *tab) Mark() {
	t.faults.begin()
	t.activity.change(func() { t.activity.markedAt, t.activity.expected = time.Now(), nil })
}

func (t *tab) TakeNotices() (notices []browser.Notice) {
	t.activity.change(func() { notices, t.activity.notices = t.activity.notices, nil })
	return append(notices, t.faults.take()...)
}

func (t *tab) Activity() (now browser.Activity) {
	a := &t.activity
	var markedAt time.Time
	var expected *request
	a.change(func() {
		markedAt, expected, now.Requests = a.markedAt, a.expected, len(a.requests)
		for _, r := range a.requests {
			blocks := r.kind == network.ResourceTypeDocument || r.kind == network.ResourceTypeScript || r.kind == network.ResourceTypeStylesheet
			if blocks && r.began.After(markedAt) {
				now.Loading = r.url
			}
		}
		if a.navigation != nil {
			now.Navigating, now.Loading = true, a.navigation.url
		}
	})
	if t.session.Err() != nil || t.hasCrashed() {
		return browser.Activity{}
	}
	for _, popup := range t.driver.openTabs() {
		popup.activity.change(func() {
			if p := &popup.activity; popup != t && !markedAt.IsZero() && p.createdAt.After(markedAt) {
				expected = nil
				if now.Loading == "" && (p.navigation != nil || (!p.committed && time.Since(p.createdAt) < expectation)) {
					now.Loading = "a new tab"
				}
			}
		})
	}
	if g := t.driver.guest; now.Loading == "" && g != nil && g.arriving.Load() > 0 {
		now.Loading = "a new tab"
	}
	if now.Loading == "" && expected != nil && time.Since(expected.began) < expectation {
		now.Loading = expected.url
	}
	if now.Loading == "" {
		now.Loading = t.driver.downloads.unfinishedSince(markedAt)
	}
	return now
}

func (t *tab) hasCrashed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.crashed
}
