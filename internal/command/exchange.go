package command

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// networkRequestInput is the input of network request and network reveal.
type networkRequestInput struct {
	ID string `json:"requestId" arg:"" name:"id" help:"From the list of requests."`
}

type requestData struct {
	ID              string            `json:"requestId"`
	Method          string            `json:"method"`
	URL             string            `json:"url"`
	Type            string            `json:"resourceType"`
	Timestamp       int64             `json:"timestamp"`
	Status          int               `json:"status,omitzero"`
	Failure         string            `json:"failure,omitzero"`
	MediaType       string            `json:"mimeType,omitzero"`
	Duration        float64           `json:"duration"`
	Headers         map[string]string `json:"headers"`
	ResponseHeaders map[string]string `json:"responseHeaders,omitempty"`
	Body            string            `json:"postData,omitzero"`
}

type requestDetailData struct {
	requestData
	Timing       browser.Timing `json:"timing"`
	ResponseBody string         `json:"responseBody,omitzero"`
	Missing      string         `json:"missing,omitzero"`
	Messages     []messageData  `json:"messages,omitzero"`
	Path         string         `json:"path,omitzero"`
}

type messageData struct {
	Direction string `json:"direction"`
	Timestamp int64  `json:"timestamp"`
	Data      string `json:"data"`
}

const (
	maxShownBody     = 4000
	maxShownMessages = 40
)

func init() {
	declare(Spec{Name: "network request", Group: groupNetwork, Effect: Reads, Summary: "Show a request's headers, bodies, timing and WebSocket frames, without credentials.", Example: "network request 1234.5"},
		func(ctx context.Context, c *Call, in networkRequestInput) (Result, error) {
			return c.showExchange(ctx, in.ID, false)
		})
	declare(Spec{Name: "network reveal", Group: groupNetwork, Effect: Scripts, Summary: "Show a request with its cookies, tokens and other credentials.", Example: "network reveal 1234.5"},
		func(ctx context.Context, c *Call, in networkRequestInput) (Result, error) {
			return c.showExchange(ctx, in.ID, true)
		})
}

func (c *Call) showExchange(ctx context.Context, id string, reveal bool) (Result, error) {
	e, err := useNetwork(ctx, c, func(ctx context.Context, n browser.Network) (browser.Exchange, error) {
		found, err := n.Exchange(ctx, strings.ToUpper(strings.Trim(id, "[] ")))
		if !reveal {
			found = found.Hidden(c.Browser.Hider(append(n.Exchanges(false), found)...))
		}
		return found, err
	})
	if err != nil {
		return Result{}, err
	}
	data := requestDetailData{requestData: dataOfRequest(e), Timing: e.Timing, ResponseBody: bodyText(e.ResponseBody), Missing: e.Missing}
	t := e.Timing
	lines := []string{
		requestLine(e),
		fmt.Sprintf("timing (ms): queued %.0f, dns %.0f, connect %.0f, send %.0f, wait %.0f, receive %.0f", t.Blocked, t.DNS, t.Connect, t.Send, t.Wait, t.Receive),
		section("request headers", headerText(e.Headers)), section("request body", clipped(data.Body, maxShownBody)),
		section("response headers", headerText(e.ResponseHeaders)), section("response body", clipped(data.ResponseBody, maxShownBody)),
	}
	for i, message := range e.Messages {
		shown := messageData{map[bool]string{true: "sent", false: "received"}[message.Sent], message.At.UnixMilli(), bodyText(message.Data)}
		if data.Messages = append(data.Messages, shown); i >= len(e.Messages)-maxShownMessages {
			lines = append(lines, fmt.Sprintf("%s at %.2f s: %s", shown.Direction, message.At.Sub(e.Began).Seconds(), short(shown.Data, 400)))
		}
	}
	var notes []string
	if e.Missing != "" {
		notes = append(notes, "A body is missing: "+e.Missing+".")
	}
	if older := len(e.Messages) - maxShownMessages; older > 0 {
		notes = append(notes, fmt.Sprintf("%d older messages are left out.", older))
	}
	if len(e.ResponseBody) > maxShownBody || !utf8.Valid(e.ResponseBody) {
		data.Path, err = c.save("", "response", ".body", e.ResponseBody)
		notes = append(notes, "The whole response is in "+data.Path)
	}
	return Result{PageText: boundary.Lines(lines...), Notes: notes, Data: data}, err
}

func dataOfRequest(e browser.Exchange) requestData {
	byName := func(headers browser.Headers) map[string]string {
		joined := map[string]string{}
		for _, each := range headers {
			joined[each.Name] = boundary.Lines(joined[each.Name], each.Value)
		}
		return joined
	}
	return requestData{
		ID: e.ID, Method: e.Method, URL: e.URL, Type: e.Type, Timestamp: e.Began.UnixMilli(), Status: e.Status, Failure: e.Failure, MediaType: e.MediaType,
		Duration: float64(int(e.Timing.Total()*10)) / 10, Headers: byName(e.Headers), ResponseHeaders: byName(e.ResponseHeaders), Body: bodyText(e.Body),
	}
}

func bodyText(body []byte) string {
	// A message may have been cut in the middle of a character.
	if text := strings.ToValidUTF8(string(body), ""); len(body)-len(text) < utf8.UTFMax && !strings.ContainsRune(text, 0) {
		return text
	}
	return "(" + byteSize(float64(len(body))) + " of binary data)"
}

func headerText(headers browser.Headers) string {
	var lines []string
	for _, each := range headers {
		// The browser sends these with everything.
		if name := strings.ToLower(each.Name); !strings.HasPrefix(name, "sec-ch-") && !strings.HasPrefix(name, ":") {
			lines = append(lines, "  "+each.Name+": "+short(each.Value, 500))
		}
	}
	return strings.Join(lines, "\n")
}

func section(heading, text string) string {
	if text == "" {
		return ""
	}
	return heading + ":\n" + text
}

// clipped keeps the lines of a text, and at most so many bytes.
func clipped(text string, most int) string {
	if len(text) <= most {
		return strings.TrimRight(text, "\r\n")
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
