package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"abrowse/browser/credentials"
)

// A Network is a Tab that keeps the latest requests of all the session's tabs, and can answer for their servers.
// What it returns holds credentials: pass it through a Hider.
type Network interface {
	// Exchanges lists them oldest first, without the responses' bodies. With erase it forgets them.
	Exchanges(erase bool) []Exchange
	// Exchange returns the last hop of a request, with the bodies that the browser still has.
	Exchange(ctx context.Context, id string) (Exchange, error)
	// Capture collects the exchanges that begin from now on, and the bodies of the media types that keep accepts.
	Capture(keep func(mediaType string) bool) Capture
	// Route replaces the session's routes. The last that matches a request decides.
	Route(ctx context.Context, routes []Route) error
}

// A Capture is a recording of exchanges.
type Capture interface {
	// Exchanges waits for the bodies that are on their way. It also counts the exchanges for which there was no room.
	Exchanges(ctx context.Context) (all []Exchange, dropped int)
	Stop()
}

// An Exchange is one request and what came of it. Each hop of a redirect is one, and all have the same ID.
type Exchange struct {
	ID, Method, URL string
	// Type is the browser's word for what was asked for: Document, Fetch, Script, WebSocket and so on.
	Type    string
	Began   time.Time
	Headers Headers
	Body    []byte

	// Status is 0 until there is a response.
	Status                                int
	StatusText, MediaType, Protocol, Peer string
	ResponseHeaders                       Headers
	ResponseBody                          []byte
	// Missing says why a body is not there.
	Missing string
	Cached  bool
	// Transferred is the response's size on the wire.
	Transferred int64

	Done bool
	// Failure is the browser's reason, if the request did not complete.
	Failure string
	Timing  Timing
	// Messages are the latest of a WebSocket or an event stream.
	Messages []Message
}

// Headers are sorted by name. A name can repeat.
type Headers []Header

// A Header is one line of a request or a response.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Get returns the first value of a name, in any letter case.
func (h Headers) Get(name string) string {
	if at := slices.IndexFunc(h, func(each Header) bool { return strings.EqualFold(each.Name, name) }); at >= 0 {
		return h[at].Value
	}
	return ""
}

// Timing is the phases of an exchange in milliseconds, as HAR has them: Connect includes SSL.
type Timing struct {
	Blocked float64 `json:"blocked"`
	DNS     float64 `json:"dns"`
	Connect float64 `json:"connect"`
	SSL     float64 `json:"ssl"`
	Send    float64 `json:"send"`
	Wait    float64 `json:"wait"`
	Receive float64 `json:"receive"`
}

// Total is the time from the request's start to its end.
func (t Timing) Total() float64 { return t.Blocked + t.DNS + t.Connect + t.Send + t.Wait + t.Receive }

// A Message is a frame of a WebSocket, or an event of a stream.
type Message struct {
	Sent, Binary bool
	At           time.Time
	Data         []byte
}

// A Route answers the requests that it matches in their server's place.
type Route struct {
	Pattern URLPattern
	// Types narrows it to those resource types, in lower case.
	Types []string
	// Abort fails the request. Otherwise the other fields are its response.
	Abort           bool
	Status          int
	MediaType, Body string
	// AllowOrigin is another origin whose pages may read the response.
	AllowOrigin string
}

// A URLPattern without a * matches the addresses that contain it. One with a *, which stands for
// any text, must match a whole address, with or without its query.
type URLPattern string

// Matches ignores letter case.
func (p URLPattern) Matches(address string) bool {
	address = strings.ToLower(address)
	parts := strings.Split(strings.ToLower(strings.TrimSpace(string(p))), "*")
	if len(parts) == 1 {
		return strings.Contains(address, parts[0])
	}
	// A pattern such as /api/* leaves out the origin.
	if strings.HasPrefix(parts[0], "/") {
		parts = slices.Insert(parts, 0, "")
	}
	withoutQuery, _, _ := strings.Cut(address, "?")
	return matchesParts(address, parts) || matchesParts(withoutQuery, parts)
}

func matchesParts(text string, parts []string) bool {
	text, found := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if found {
			_, text, found = strings.Cut(text, part)
		}
	}
	return found && strings.HasSuffix(text, parts[len(parts)-1])
}

// Hider returns what takes the credentials out of text: the secrets that the session has entered,
// those that the exchanges carry, and whatever has a credential's name or form.
func (b *Browser) Hider(exchanges ...Exchange) *credentials.Hider {
	hider := credentials.NewHider(HiddenValue, b.Secrets())
	for _, each := range exchanges {
		for _, header := range slices.Concat(each.Headers, each.ResponseHeaders) {
			hider.Learn(header.Name, header.Value)
		}
	}
	return hider
}

// Hidden returns a copy of the exchange without credentials.
func (e Exchange) Hidden(hider *credentials.Hider) Exchange {
	hide := func(headers Headers) (hidden Headers) {
		for _, each := range headers {
			hidden = append(hidden, Header{each.Name, hider.Header(each.Name, each.Value)})
		}
		return hidden
	}
	e.URL, e.Headers, e.ResponseHeaders = hider.Addresses(e.URL), hide(e.Headers), hide(e.ResponseHeaders)
	e.Body = []byte(hider.Numbers(hider.Text(string(e.Body)), looksSecret))
	switch {
	case !IsText(e.MediaType):
	case e.Type == "Script" || e.Type == "Stylesheet":
		// In code, `password: "Enter your password"` is no credential.
		e.ResponseBody = rewritten(e.ResponseBody, hider.Values)
	default:
		e.ResponseBody = rewritten(e.ResponseBody, hider.Text)
	}
	e.Messages = slices.Clone(e.Messages)
	for i, message := range e.Messages {
		e.Messages[i].Data = []byte(hider.Text(string(message.Data)))
	}
	return e
}

// rewritten does not copy a large body again that holds nothing to hide.
func rewritten(body []byte, rewrite func(string) string) []byte {
	if text := rewrite(string(body)); text != string(body) {
		return []byte(text)
	}
	return body
}

// IsText reports whether a media type is one that people can read. A server that names none is taken to send text.
func IsText(mediaType string) bool {
	return mediaType == "" || slices.ContainsFunc([]string{"text/", "json", "xml", "javascript", "ecmascript", "urlencoded", "graphql"},
		func(sign string) bool { return strings.Contains(mediaType, sign) })
}
