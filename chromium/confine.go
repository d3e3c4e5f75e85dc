package chromium

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// Allowed domains are enforced twice. The browser's resolver knows no other host, which stops
// what interception never sees: WebSockets, workers, preconnects, DNS prefetches. Interception
// stops the rest first, so that the page stays and the reply can say what was blocked.

var _ browser.Confiner = (*driver)(nil)

// confiningSwitches come last on the command line, where they override a launcher script's.
func confiningSwitches(allowed browser.Domains) []string {
	if allowed.IsZero() {
		return nil
	}
	// The rules apply to IP addresses too.
	rules := []string{"MAP * ~NOTFOUND"}
	for _, pattern := range allowed.Patterns() {
		rules = append(rules, "EXCLUDE "+pattern)
		if parent, wild := strings.CutPrefix(pattern, "*."); wild {
			rules = append(rules, "EXCLUDE "+parent)
		}
	}
	return []string{
		"--host-resolver-rules=" + strings.Join(rules, ","),
		// A proxy resolves names by itself.
		"--no-proxy-server",
		// WebRTC's UDP goes to bare addresses without the resolver. Headless and headed browsers read different switches.
		"--webrtc-ip-handling-policy=disable_non_proxied_udp", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	}
}

// checkConfinable refuses the options that would undo confiningSwitches, or be undone by them.
func (o Options) checkConfinable() error {
	reroutes := func(arg string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		return strings.HasPrefix(name, "proxy-") || name == "host-rules" || name == "load-extension"
	}
	if !o.allowed.IsZero() && (slices.ContainsFunc(o.allArgs(), reroutes) || len(o.Extensions) > 0) {
		return browser.CannotConfine("with a proxy, host rules or an extension")
	}
	return nil
}

const withoutWebRTC = `delete globalThis.RTCPeerConnection; delete globalThis.webkitRTCPeerConnection`

func (d *driver) Confine(ctx context.Context, allowed browser.Domains) error {
	if d.options.allowed.String() != allowed.String() {
		return browser.CannotConfine("in a browser that was already running")
	}
	tabs := d.openTabs()
	if len(tabs) == 0 {
		return translate(cdp.ErrClosed)
	}
	err := tabs[0].set(ctx, "webrtc", func(batch *cdp.Batch, to surface) {
		cdp.Queue(batch, to.session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: withoutWebRTC, RunImmediately: new(true)})
	})
	if err != nil {
		return err
	}
	return tabs[0].intercept(ctx, "domains", &interceptor{patterns: []string{"*"}, request: func(held *heldRequest) {
		if allowed.Allows(held.Request.URL) {
			return
		}
		held.refusal = network.ErrorReasonBlockedByClient
		if held.ResourceType == network.ResourceTypeDocument && held.FrameID == held.tab.frame.id {
			// Any other reason would put an error page in the place of the one that is showing.
			held.refusal = network.ErrorReasonAborted
		}
		held.tab.activity.notifyOnce("blocked, outside the allowed domains", browser.Origin(held.Request.URL))
	}})
}

func (a *activity) notifyOnce(kind, text string) {
	var told bool
	a.change(func() { told = slices.Contains(a.notices, browser.Notice{Kind: kind, Text: text}) })
	if !told {
		a.notify(kind, text)
	}
}
