package chromium

import (
	"context"
	"encoding/base64"
	"time"

	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

const (
	maxCaptured    = 20_000
	maxCaptureSize = 128 << 20
	// bodyPatience keeps a frozen tab from holding up the rest.
	bodyPatience = 5 * time.Second
)

func (t *tab) Exchange(ctx context.Context, id string) (browser.Exchange, error) {
	var found exchange
	t.driver.exchanges.update(network.RequestID(id), func(e *exchange) { found = *e })
	if found.session == nil {
		return browser.Exchange{}, browser.Errorf(browser.CodeNotFound, "The session has no request with that id. List the requests, and use an id from the list.")
	}
	found.loadBodies(ctx, found.ResponseBody == nil)
	return found.Exchange, nil
}

// loadBodies asks the page, which has them until it navigates or needs the room. It is for a copy, outside the lock.
func (e *exchange) loadBodies(ctx context.Context, withResponse bool) {
	ctx, cancel := context.WithTimeout(ctx, bodyPatience)
	defer cancel()
	id := network.RequestID(e.ID)
	if e.hasBody && len(e.Body) == 0 {
		if sent, err := cdp.Call(ctx, e.session, network.GetRequestPostData, network.GetRequestPostDataParams{RequestID: id}); err == nil {
			e.Body = sent.PostData
		} else {
			e.Missing = "the browser did not keep the request's body"
		}
	}
	if !withResponse || e.Status == 0 || e.Status == 204 || e.Failure != "" || e.Method == "HEAD" || e.Type == "WebSocket" || e.Type == "EventSource" || e.Type == "Preflight" {
		return
	}
	body, err := responseBody(ctx, e.session, id)
	switch {
	case err == nil:
		e.ResponseBody = body
	case !e.Done:
		e.Missing = "the page has not read the response to its end"
	default:
		e.Missing = "the browser no longer has the response's body"
	}
}

// responseBody decodes the answer itself. cdproto's type reads it twice, and refuses half an emoji.
func responseBody(ctx context.Context, session *cdp.Session, id network.RequestID) ([]byte, error) {
	var answer struct {
		Body   string `json:"body"`
		Base64 bool   `json:"base64Encoded"`
	}
	if err := session.Call(ctx, network.CommandGetResponseBody, network.GetResponseBodyParams{RequestID: id}, &answer); err != nil || !answer.Base64 {
		return []byte(answer.Body), err
	}
	return base64.StdEncoding.DecodeString(answer.Body)
}

// A capture keeps exchanges past the log's bounds, and fetches their bodies while the page has them.
// The log's lock guards it, and nil is no capture.
type capture struct {
	log  *exchangeLog
	keep func(mediaType string) bool
	kept []*exchange
	// fetched has each kept exchange; its channel is nil until the bodies are asked for, and closed when they are in.
	fetched       map[*exchange]chan struct{}
	size, dropped int
}

func (t *tab) Capture(keep func(mediaType string) bool) browser.Capture {
	l := &t.driver.exchanges
	l.mu.Lock()
	defer l.mu.Unlock()
	l.capture = &capture{log: l, keep: keep, fetched: map[*exchange]chan struct{}{}}
	return l.capture
}

func (c *capture) add(e *exchange) {
	switch {
	case c == nil:
	case len(c.kept) >= maxCaptured || c.size > 2*maxCaptureSize:
		c.dropped++
	default:
		c.kept, c.fetched[e], c.size = append(c.kept, e), nil, c.size+len(e.URL)+len(e.Body)
	}
}

func (c *capture) fetchBodies(e *exchange) {
	if c == nil {
		return
	}
	if begun, isKept := c.fetched[e]; !isKept || begun != nil {
		return
	}
	loaded, wanted, done := *e, c.keep(e.MediaType), make(chan struct{})
	c.fetched[e] = done
	go func() {
		defer close(done)
		loaded.loadBodies(context.Background(), wanted)
		c.log.mu.Lock()
		defer c.log.mu.Unlock()
		if size := len(loaded.Body) - len(e.Body) + len(loaded.ResponseBody); c.size+size > maxCaptureSize {
			e.Missing = "the recording had no room for the body"
		} else {
			e.Body, e.ResponseBody, e.Missing, c.size = loaded.Body, loaded.ResponseBody, loaded.Missing, c.size+size
		}
	}()
}

func (c *capture) Exchanges(ctx context.Context) (all []browser.Exchange, dropped int) {
	var awaited []chan struct{}
	c.log.mu.Lock()
	for _, done := range c.fetched {
		if done != nil {
			awaited = append(awaited, done)
		}
	}
	c.log.mu.Unlock()
	for _, done := range awaited {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	c.log.mu.Lock()
	defer c.log.mu.Unlock()
	for _, each := range c.kept {
		all = append(all, each.Exchange)
	}
	return all, c.dropped
}

func (c *capture) Stop() {
	c.log.mu.Lock()
	defer c.log.mu.Unlock()
	if c.log.capture == c {
		c.log.capture = nil
	}
	// The log's own bound does not count these.
	for _, each := range c.kept {
		each.ResponseBody = nil
	}
}
