package chromium

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.Network = (*tab)(nil)

// followTraffic fills the session's log from the events that settling needs anyway.
func (t *tab) followTraffic(session *cdp.Session) {
	l := &t.driver.exchanges
	cdp.On(session, network.RequestWillBeSent, func(sent network.EventRequestWillBeSent) {
		if !strings.HasPrefix(sent.Request.URL, "data:") {
			l.begin(session, sent)
		}
	})
	cdp.On(session, network.RequestServedFromCache, func(served network.EventRequestServedFromCache) {
		l.update(served.RequestID, func(e *exchange) { e.Cached = true })
	})
	cdp.On(session, network.ResponseReceived, func(received network.EventResponseReceived) {
		l.update(received.RequestID, func(e *exchange) {
			e.session = session
			e.answer(received.Response, float64(received.Timestamp))
			if e.Status >= 400 && (received.Type != network.ResourceTypeDocument || received.FrameID != t.frame.id) {
				t.faults.requestFailed(e, strconv.Itoa(e.Status))
			}
		})
	})
	cdp.On(session, network.LoadingFinished, func(finished network.EventLoadingFinished) {
		l.update(finished.RequestID, func(e *exchange) {
			// A cross-site frame's document is asked for by the page, and ends in the frame's own session.
			e.session, e.Transferred = session, int64(finished.EncodedDataLength)
			e.end(float64(finished.Timestamp))
			l.capture.fetchBodies(e)
		})
	})
	cdp.On(session, network.LoadingFailed, func(failed network.EventLoadingFailed) {
		l.update(failed.RequestID, func(e *exchange) {
			e.end(float64(failed.Timestamp))
			// The browser also calls it aborted when a response has no body to load.
			if failed.Canceled && e.Status != 0 {
				return
			}
			if e.Failure = reasonOf(failed); !failed.Canceled && e.Status < 400 && failed.Type != network.ResourceTypeDocument {
				t.faults.requestFailed(e, e.Failure)
			}
		})
	})
	l.followWire(session)
	t.followMessages(session)
}

func (l *exchangeLog) begin(session *cdp.Session, sent network.EventRequestWillBeSent) {
	added := &exchange{session: session, hasBody: sent.Request.HasPostData, began: float64(sent.Timestamp), Exchange: browser.Exchange{
		ID: string(sent.RequestID), Method: sent.Request.Method, URL: sent.Request.URL, Type: string(cmp.Or(sent.Type, "Other")),
		Began: time.Now(), Headers: headersOf(sent.Request.Headers),
	}}
	for _, part := range sent.Request.PostDataEntries {
		added.Body = append(added.Body, part.Bytes...)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if before := l.byID[sent.RequestID]; before != nil && sent.RedirectResponse != nil {
		before.answer(sent.RedirectResponse, added.began)
		before.end(added.began)
	}
	l.add(added)
}

func reasonOf(failed network.EventLoadingFailed) string {
	switch {
	case failed.CorsErrorStatus != nil:
		return "CORS: " + string(failed.CorsErrorStatus.CorsError)
	case failed.BlockedReason != "" && failed.ErrorText == "":
		return "blocked: " + string(failed.BlockedReason)
	}
	return failed.ErrorText
}

// followWire takes the headers as the network stack has them. Its events come in no fixed order with the page's.
func (l *exchangeLog) followWire(session *cdp.Session) {
	cdp.On(session, network.RequestWillBeSentExtraInfo, func(sent network.EventRequestWillBeSentExtraInfo) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if e := l.byID[sent.RequestID]; e != nil && !e.sentOnWire {
			e.Headers, e.sentOnWire = headersOf(sent.Headers), true
			return
		}
		if l.early == nil || len(l.early) >= maxExchanges {
			l.early = map[network.RequestID]browser.Headers{}
		}
		l.early[sent.RequestID] = headersOf(sent.Headers)
	})
	cdp.On(session, network.ResponseReceivedExtraInfo, func(heard network.EventResponseReceivedExtraInfo) {
		status := int(heard.StatusCode)
		l.update(heard.RequestID, func(e *exchange) {
			// A redirect's headers can come after its next hop has begun.
			for i := len(l.latest) - 1; i >= 0 && status/100 == 3; i-- {
				if hop := l.latest[i]; hop.ID == e.ID && hop.Status == status && !hop.heardOnWire {
					e = hop
				}
			}
			// A 304 has only some of the headers of the response that the page gets.
			if status != 304 && (e.Status == 0 || e.Status == status) {
				e.ResponseHeaders, e.heardOnWire, e.Status = headersOf(heard.Headers), true, status
			}
		})
	})
}

func (t *tab) followMessages(session *cdp.Session) {
	l := &t.driver.exchanges
	keep := func(id network.RequestID, message browser.Message) {
		message.At, message.Data = time.Now(), bytes.Clone(message.Data[:min(len(message.Data), maxMessageSize)])
		l.update(id, func(e *exchange) {
			growth := len(message.Data)
			if len(e.Messages) == maxMessages {
				growth, e.Messages = growth-len(e.Messages[0].Data), e.Messages[1:]
			}
			e.Messages = append(e.Messages, message)
			l.grow(e, growth)
		})
	}
	const binaryFrame = 2
	cdp.On(session, network.WebSocketFrameSent, func(frame network.EventWebSocketFrameSent) {
		keep(frame.RequestID, browser.Message{Sent: true, Binary: frame.Response.Opcode == binaryFrame, Data: frame.Response.PayloadData})
	})
	cdp.On(session, network.WebSocketFrameReceived, func(frame network.EventWebSocketFrameReceived) {
		keep(frame.RequestID, browser.Message{Binary: frame.Response.Opcode == binaryFrame, Data: frame.Response.PayloadData})
	})
	cdp.On(session, network.EventSourceMessageReceived, func(event network.EventEventSourceMessageReceived) {
		keep(event.RequestID, browser.Message{Data: []byte(event.Data)})
	})
	cdp.On(session, network.WebSocketCreated, func(created network.EventWebSocketCreated) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.add(&exchange{session: session, Exchange: browser.Exchange{ID: string(created.RequestID), Method: "GET", URL: created.URL, Type: "WebSocket", Began: time.Now()}})
	})
	cdp.On(session, network.WebSocketHandshakeResponseReceived, func(shaken network.EventWebSocketHandshakeResponseReceived) {
		l.update(shaken.RequestID, func(e *exchange) {
			e.Status, e.StatusText, e.Timing.Wait = int(shaken.Response.Status), shaken.Response.StatusText, time.Since(e.Began).Seconds()*1000
			e.Headers, e.ResponseHeaders = headersOf(shaken.Response.RequestHeaders), headersOf(shaken.Response.Headers)
		})
	})
	cdp.On(session, network.WebSocketFrameError, func(failed network.EventWebSocketFrameError) {
		l.update(failed.RequestID, func(e *exchange) {
			e.Failure = cmp.Or(failed.ErrorMessage, "the connection failed")
			t.faults.requestFailed(e, e.Failure)
		})
	})
	cdp.On(session, network.WebSocketClosed, func(closed network.EventWebSocketClosed) {
		l.update(closed.RequestID, func(e *exchange) { e.Done = true })
	})
}
