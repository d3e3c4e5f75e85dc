package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

const groupNetwork = "Network"

// networkRequestsInput is the input of network requests.
type networkRequestsInput struct {
	Filter string `json:"filter,omitzero" placeholder:"PATTERN" help:"Part of the address, or all of it with * for any text."`
	Type   string `json:"type,omitzero" placeholder:"LIST" help:"Resource types, such as xhr,fetch,document,websocket."`
	Method string `json:"method,omitzero" placeholder:"METHOD" help:"Such as POST."`
	Status string `json:"status,omitzero" placeholder:"LIST" help:"Such as 200, 4xx, 400-499, or failed for errors of all kinds."`
	Clear  bool   `json:"clear,omitzero" help:"Forget the requests instead of showing them."`
}

type requestsData struct {
	Requests []requestData `json:"requests"`
	LeftOut  int           `json:"leftOut,omitzero"`
}

const (
	maxListedRequests = 100
	// requestDataSize is about what a request's JSON takes beside its address and headers.
	requestDataSize = 350
)

func init() {
	declare(Spec{Name: "network requests", Group: groupNetwork, Effect: Reads, Summary: "List the session's latest requests.", Example: "network requests --status failed"}, networkRequests)
}

func useNetwork[T any](ctx context.Context, c *Call, use func(context.Context, browser.Network) (T, error)) (T, error) {
	return browser.Use(ctx, c.Browser, "network inspection", use)
}

func (c *Call) exchanges(ctx context.Context, erase bool) ([]browser.Exchange, error) {
	return useNetwork(ctx, c, func(_ context.Context, n browser.Network) ([]browser.Exchange, error) { return n.Exchanges(erase), nil })
}

func networkRequests(ctx context.Context, c *Call, in networkRequestsInput) (Result, error) {
	types, err := parseResourceTypes(in.Type)
	if err != nil {
		return Result{}, err
	}
	hasStatus, err := parseStatuses(in.Status)
	if err != nil {
		return Result{}, err
	}
	all, err := c.exchanges(ctx, in.Clear)
	if in.Clear || err != nil {
		return Result{Said: "Cleared.", Data: logData{Cleared: true}}, err
	}
	hider, methods := c.Browser.Hider(all...), listOf(in.Method)
	var matching []browser.Exchange
	for _, e := range all {
		// The filter sees what the caller sees, or it could spell out a token letter by letter.
		if hasStatus(e) && inList(types, e.Type) && inList(methods, e.Method) && browser.URLPattern(in.Filter).Matches(hider.Addresses(e.URL)) {
			e.Messages = slices.Repeat([]browser.Message{{}}, len(e.Messages))
			matching = append(matching, e.Hidden(hider))
		}
	}
	shown := c.newestRequests(matching)
	data, lines := requestsData{Requests: []requestData{}}, []string{}
	for _, e := range shown {
		data.Requests, lines = append(data.Requests, dataOfRequest(e)), append(lines, requestLine(e))
	}
	result := Result{PageText: strings.Join(lines, "\n"), Data: data}
	if len(matching) == 0 {
		result.Said = fmt.Sprintf("None of the session's %d requests matches.", len(all))
	}
	if older := len(matching) - len(shown); older > 0 {
		data.LeftOut = older
		result.Data, result.Notes = data, []string{fmt.Sprintf("%d older requests are left out. Narrow the list by address, type, method or status.", older)}
	}
	return result, nil
}

// newestRequests drops the oldest, where the boundary would drop the newest.
func (c *Call) newestRequests(all []browser.Exchange) []browser.Exchange {
	budget := c.Request.Options.maxOutput()
	first := len(all)
	for spent := 0; first > 0; first-- {
		e := all[first-1]
		if c.Request.Format == boundary.JSON {
			spent += requestDataSize + len(e.URL) + len(e.Body) + len(fmt.Sprint(e.Headers, e.ResponseHeaders))
		} else {
			spent += len(requestLine(e))
		}
		if budget > 0 && first < len(all) && (spent > budget || len(all)-first == maxListedRequests) {
			break
		}
	}
	return all[first:]
}

func requestLine(e browser.Exchange) string {
	facts := []string{strings.ToLower(e.Type)}
	if e.Status != 0 || e.Done {
		facts = append(facts, fmt.Sprintf("%.0f ms", e.Timing.Total()))
	}
	switch {
	case e.Cached:
		facts = append(facts, "cached")
	case len(e.Messages) > 0:
		facts = append(facts, counted(len(e.Messages), "message"))
	case e.Transferred > 0:
		facts = append(facts, byteSize(float64(e.Transferred)))
	}
	status := cmp.Or(e.Failure, "pending")
	if e.Status != 0 {
		status = strings.TrimSpace(strconv.Itoa(e.Status) + " " + e.Failure)
	}
	return fmt.Sprintf("[%s] %s %s %s (%s)", e.ID, status, e.Method, short(e.URL, 200), strings.Join(facts, ", "))
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(count) + " " + noun + "s"
}

func byteSize(size float64) string {
	switch {
	case size < 1e3:
		return fmt.Sprintf("%.0f B", size)
	case size < 1e6:
		return fmt.Sprintf("%.1f kB", size/1e3)
	}
	return fmt.Sprintf("%.1f MB", size/1e6)
}

// listOf splits a list as people type it, into lower case.
func listOf(typed string) []string {
	return strings.Fields(strings.ToLower(strings.ReplaceAll(typed, ",", " ")))
}

// inList takes an empty list to hold everything.
func inList(list []string, word string) bool {
	return len(list) == 0 || slices.Contains(list, strings.ToLower(word))
}

func parseResourceTypes(typed string) ([]string, error) {
	const known = "document, stylesheet, image, media, font, script, texttrack, xhr, fetch, prefetch, eventsource, websocket, manifest, ping, preflight, other"
	types := listOf(typed)
	for _, each := range types {
		if !slices.Contains(listOf(known), each) {
			return nil, invalid("There is no resource type %.60q. Use any of: %s.", each, known)
		}
	}
	return types, nil
}

func parseStatuses(typed string) (func(browser.Exchange) bool, error) {
	var ranges [][2]int
	words := listOf(typed)
	for _, word := range words {
		from, to, isRange := strings.Cut(strings.Replace(word, "failed", "400-999", 1), "-")
		if !isRange {
			from, to = strings.ReplaceAll(word, "x", "0"), strings.ReplaceAll(word, "x", "9")
		}
		least, errFrom := strconv.Atoi(from)
		most, errTo := strconv.Atoi(to)
		if errFrom != nil || errTo != nil || least < 100 || most > 999 || least > most {
			return nil, invalid("The status %.60q is not understood. Write 200, 4xx, 400-499 or failed.", word)
		}
		ranges = append(ranges, [2]int{least, most})
	}
	return func(e browser.Exchange) bool {
		return len(words) == 0 || (e.Failure != "" && slices.Contains(words, "failed")) ||
			slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= e.Status && e.Status <= r[1] })
	}, nil
}
