package command

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/session"
)

// networkRouteInput is the input of network route.
type networkRouteInput struct {
	URL         string  `json:"url" arg:"" help:"Part of the address, or all of it with * for any text."`
	Abort       bool    `json:"abort,omitzero" help:"Fail the requests."`
	Body        *string `json:"body,omitzero" placeholder:"TEXT" help:"Answer with this."`
	Status      int     `json:"status,omitzero" range:"200,599" placeholder:"CODE" help:"Answer with this status (default 200)."`
	ContentType string  `json:"contentType,omitzero" placeholder:"TYPE" help:"The answer's type, if the body does not show it."`
	AllowOrigin string  `json:"allowOrigin,omitzero" placeholder:"URL" help:"Let pages of this other origin read the answer."`
	Types       string  `json:"resourceType,omitzero" name:"resource-type" placeholder:"LIST" help:"Only these resource types, such as script,image."`
}

// networkUnrouteInput is the input of network unroute.
type networkUnrouteInput struct {
	URL string `json:"url,omitzero" arg:"" optional:"" help:"A route's pattern; none for all."`
}

type routeData struct {
	Routed   string `json:"routed,omitzero"`
	Unrouted string `json:"unrouted,omitzero"`
}

type routes []browser.Route

const maxRoutes = 100

func init() {
	declare(Spec{Name: "network route", Group: groupNetwork, Effect: Scripts, Summary: "Fail or mock the requests that match, in all tabs.", Example: `network route "**/api/items" --body '[]'`}, networkRoute)
	declare(Spec{Name: "network unroute", Group: groupNetwork, Effect: Manages, Summary: "Remove a route, or all.", Example: "network unroute"}, networkUnroute)
}

func networkRoute(ctx context.Context, c *Call, in networkRouteInput) (Result, error) {
	added, err := in.route()
	if err != nil {
		return Result{}, err
	}
	kept := c.routesExcept(func(r browser.Route) bool { return r.Pattern == added.Pattern && slices.Equal(r.Types, added.Types) })
	if len(kept) >= maxRoutes {
		return Result{}, browser.Errorf(browser.CodeTooLarge, "A session can have %d routes. Remove some first.", maxRoutes)
	}
	said := map[bool]string{true: "Requests that match now fail.", false: "Requests that match now get that answer."}[added.Abort]
	return Result{Said: said, Data: routeData{Routed: in.URL}}, c.setRoutes(ctx, append(kept, added))
}

func (in networkRouteInput) route() (route browser.Route, err error) {
	route = browser.Route{
		Pattern: browser.URLPattern(strings.TrimSpace(in.URL)), Abort: in.Abort,
		Status: cmp.Or(in.Status, http.StatusOK), MediaType: strings.TrimSpace(in.ContentType), Body: *cmp.Or(in.Body, new("")),
	}
	switch mocks := in.Body != nil || in.Status != 0; {
	case route.Pattern == "":
		return route, invalid("The pattern is empty. Give part of an address, or * for all.")
	case mocks == in.Abort:
		return route, invalid("A route either fails its requests or answers them. Give abort, or else a body or a status.")
	case strings.ContainsAny(route.MediaType, "\r\n\x00"):
		return route, invalid("The content type must be one line, such as text/css.")
	case route.MediaType != "":
	case jsontext.Value(strings.TrimPrefix(route.Body, "\ufeff")).IsValid():
		route.MediaType = "application/json"
	default:
		route.MediaType = http.DetectContentType([]byte(route.Body))
	}
	if route.Types, err = parseResourceTypes(in.Types); err != nil {
		return route, err
	}
	route.AllowOrigin, err = originOption("allow-origin", in.AllowOrigin)
	return route, err
}

func networkUnroute(ctx context.Context, c *Call, in networkUnrouteInput) (Result, error) {
	pattern := strings.TrimSpace(in.URL)
	kept := c.routesExcept(func(r browser.Route) bool { return pattern == "" || strings.EqualFold(string(r.Pattern), pattern) })
	removed := len(*session.State[routes](c.Session)) - len(kept)
	if removed == 0 && pattern != "" {
		return Result{}, browser.Errorf(browser.CodeNotFound, "No route has that pattern. Spell it as it was added, or give none to remove all.")
	}
	return Result{Said: "Removed " + counted(removed, "route") + ".", Data: routeData{Unrouted: cmp.Or(pattern, "all")}}, c.setRoutes(ctx, kept)
}

func (c *Call) routesExcept(test func(browser.Route) bool) routes {
	return slices.DeleteFunc(slices.Clone(*session.State[routes](c.Session)), test)
}

func (c *Call) setRoutes(ctx context.Context, all routes) error {
	_, err := useNetwork(ctx, c, func(ctx context.Context, n browser.Network) (None, error) { return None{}, n.Route(ctx, all) })
	if err == nil {
		*session.State[routes](c.Session) = all
	}
	return err
}
