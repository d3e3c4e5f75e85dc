package chromium

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// The bounds of what a session remembers of its traffic.
const (
	maxExchanges    = 1000
	maxExchangeSize = 32 << 20
	maxMessages     = 200
	maxMessageSize  = 16 << 10
)

// An exchange is one hop of a request. The lock of its exchangeLog guards it.
type exchange struct {
	browser.Exchange
	session *cdp.Session
	hasBody bool
	// began and answered are on the browser's own clock, in seconds.
	began, answered float64
	// sentOnWire and heardOnWire are set once the headers are those of the network stack, which has the cookies.
	sentOnWire, heardOnWire bool
	// size is what it counts for in the log, while it is listed there.
	size   int
	listed bool
}

// An exchangeLog is the latest exchanges of a session's tabs.
type exchangeLog struct {
	mu     sync.Mutex
	latest []*exchange
	size   int
	// byID has each request's last hop.
	byID map[network.RequestID]*exchange
	// early has the network stack's headers for hops that the page has not yet announced.
	early   map[network.RequestID]browser.Headers
	capture *capture
}

func (l *exchangeLog) add(added *exchange) {
	if l.byID == nil || len(l.byID) > maxCaptured+maxExchanges {
		l.byID = map[network.RequestID]*exchange{}
		for _, each := range l.latest {
			l.byID[network.RequestID(each.ID)] = each
		}
	}
	id := network.RequestID(added.ID)
	if headers, ok := l.early[id]; ok {
		added.Headers, added.sentOnWire = headers, true
		delete(l.early, id)
	}
	l.latest, l.byID[id], added.listed = append(l.latest, added), added, true
	l.capture.add(added)
	l.grow(added, len(added.URL)+len(added.Body))
}

func (l *exchangeLog) grow(grown *exchange, by int) {
	if grown.listed {
		grown.size, l.size = grown.size+by, l.size+by
	}
	for len(l.latest) > maxExchanges || (l.size > maxExchangeSize && len(l.latest) > 1) {
		l.dropOldest()
	}
}

func (l *exchangeLog) dropOldest() {
	oldest := l.latest[0]
	l.latest[0], l.latest, l.size, oldest.listed = nil, l.latest[1:], l.size-oldest.size, false
	// A capture still waits for its end.
	if id := network.RequestID(oldest.ID); l.byID[id] == oldest && (oldest.Done || l.capture == nil) {
		delete(l.byID, id)
	}
}

// update changes a request's last hop, if the log has it.
func (l *exchangeLog) update(id network.RequestID, change func(*exchange)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if found := l.byID[id]; found != nil {
		change(found)
	}
}

func (e *exchange) answer(response *network.Response, at float64) {
	e.MediaType, e.Protocol, e.Peer = response.MimeType, response.Protocol, strings.Trim(response.RemoteIPAddress, "[]")
	e.Status, e.StatusText, e.Transferred = int(response.Status), response.StatusText, int64(response.EncodedDataLength)
	e.Cached = e.Cached || response.FromDiskCache || response.FromServiceWorker || response.FromPrefetchCache
	if !e.heardOnWire {
		e.ResponseHeaders = headersOf(response.Headers)
	}
	e.answered, e.Timing = at, browser.Timing{Wait: max(at-e.began, 0) * 1000}
	if t := response.Timing; t != nil && t.RequestTime >= e.began-1 {
		phase := func(start, end float64) float64 { return max(end-max(start, 0), 0) }
		e.answered, e.Timing = t.RequestTime+t.ReceiveHeadersEnd/1000, browser.Timing{
			DNS: phase(t.DNSStart, t.DNSEnd), Connect: phase(t.ConnectStart, t.ConnectEnd), SSL: phase(t.SslStart, t.SslEnd),
			Send: phase(t.SendStart, t.SendEnd), Wait: phase(t.SendEnd, t.ReceiveHeadersEnd),
		}
		e.Timing.Blocked = max((e.answered-e.began)*1000-e.Timing.Total(), 0)
	}
}

func (e *exchange) end(at float64) {
	if e.Done = true; e.answered == 0 {
		e.Timing.Blocked = max(at-e.began, 0) * 1000
	} else {
		e.Timing.Receive = max(at-e.answered, 0) * 1000
	}
}

// headersOf splits the lines that the browser has joined under one name.
func headersOf(joined network.Headers) (headers browser.Headers) {
	for name, values := range joined {
		for value := range strings.SplitSeq(fmt.Sprint(values), "\n") {
			headers = append(headers, browser.Header{Name: name, Value: value})
		}
	}
	slices.SortStableFunc(headers, func(a, b browser.Header) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return headers
}

func (t *tab) Exchanges(erase bool) (all []browser.Exchange) {
	l := &t.driver.exchanges
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, each := range l.latest {
		all = append(all, each.Exchange)
	}
	for erase && len(l.latest) > 0 {
		l.dropOldest()
	}
	return all
}
