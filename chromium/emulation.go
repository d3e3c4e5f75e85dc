package chromium

import (
	"context"
	"strings"

	protobrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.Emulator = (*tab)(nil)

const (
	touchPoints = 5
	// placeAccuracy is in metres.
	placeAccuracy = 10
)

func (t *tab) EmulateScreen(ctx context.Context, screen browser.Screen) error {
	if screen.Width == 0 && !t.driver.options.Headed {
		screen = browser.Screen{Width: viewportWidth, Height: viewportHeight, Scale: 1}
	}
	if err := t.emulateDevice(ctx, screen); err != nil {
		return err
	}
	metrics := metricsOf(screen)
	return t.set(ctx, "screen", func(batch *cdp.Batch, to surface) {
		switch {
		case !to.isPage():
		case screen.Width == 0:
			cdp.Queue(batch, to.session, emulation.ClearDeviceMetricsOverride, proto.Empty{})
		default:
			cdp.Queue(batch, to.session, emulation.SetDeviceMetricsOverride, metrics)
		}
	})
}

// emulateDevice turns touch off only where it was on: that leaves a headless page without hover until it loads again.
func (t *tab) emulateDevice(ctx context.Context, screen browser.Screen) error {
	const name = "device"
	if !screen.Mobile && screen.UserAgent == "" {
		if !t.driver.settings.forget(name) {
			return nil
		}
		defer t.driver.settings.forget(name)
	}
	return t.set(ctx, name, func(batch *cdp.Batch, to surface) {
		cdp.Queue(batch, to.session, emulation.SetUserAgentOverride, agentOf(screen.UserAgent))
		cdp.Queue(batch, to.session, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: screen.Mobile, MaxTouchPoints: touchPoints})
	})
}

func metricsOf(screen browser.Screen) emulation.SetDeviceMetricsOverrideParams {
	metrics := emulation.SetDeviceMetricsOverrideParams{Width: int64(screen.Width), Height: int64(screen.Height), DeviceScaleFactor: screen.Scale, Mobile: screen.Mobile}
	if screen.Mobile {
		metrics.ScreenOrientation = &emulation.ScreenOrientation{Type: "portraitPrimary"}
		if screen.Width > screen.Height {
			metrics.ScreenOrientation = &emulation.ScreenOrientation{Type: "landscapePrimary", Angle: 90}
		}
	}
	return metrics
}

// agentOf adds the client hints that an Android phone sends. Without any, the browser sends none, like Safari.
func agentOf(userAgent string) emulation.SetUserAgentOverrideParams {
	agent := emulation.SetUserAgentOverrideParams{UserAgent: userAgent}
	switch {
	case strings.Contains(userAgent, "Android"):
		agent.Platform, agent.UserAgentMetadata = "Linux armv81", &emulation.UserAgentMetadata{Platform: "Android", Mobile: true}
	case strings.Contains(userAgent, "iPhone"):
		agent.Platform = "iPhone"
	case strings.Contains(userAgent, "iPad"):
		agent.Platform = "iPad"
	}
	return agent
}

// A placeHost can let a session's pages read their position, and no other page.
type placeHost interface {
	permitPlace(ctx context.Context, setting protobrowser.PermissionSetting) error
}

func (h *contextHost) permitPlace(ctx context.Context, setting protobrowser.PermissionSetting) error {
	_, err := cdp.Call(ctx, h.root, protobrowser.SetPermission, protobrowser.SetPermissionParams{
		Permission: &protobrowser.PermissionDescriptor{Name: "geolocation"}, Setting: setting, BrowserContextID: h.id,
	})
	return translate(err)
}

// EmulatePlace permits only while the pretence holds, so that no page can read the real position.
func (t *tab) EmulatePlace(ctx context.Context, place *browser.Place) (bool, error) {
	host, mayPermit := t.driver.host.(placeHost)
	if place == nil && mayPermit {
		if err := host.permitPlace(ctx, "prompt"); err != nil {
			return false, err
		}
	}
	err := t.set(ctx, "place", func(batch *cdp.Batch, to surface) {
		if place == nil {
			cdp.Queue(batch, to.session, emulation.ClearGeolocationOverride, proto.Empty{})
		} else {
			cdp.Queue(batch, to.session, emulation.SetGeolocationOverride, emulation.SetGeolocationOverrideParams{
				Latitude: &place.Latitude, Longitude: &place.Longitude, Accuracy: new(float64(placeAccuracy)),
			})
		}
	})
	if err != nil || place == nil || !mayPermit {
		return false, err
	}
	return true, host.permitPlace(ctx, "granted")
}

func (t *tab) EmulateMedia(ctx context.Context, media browser.Media) error {
	motion := ""
	if media.ReducedMotion {
		motion = "reduce"
	}
	params := emulation.SetEmulatedMediaParams{Media: media.Type, Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: media.ColorScheme}, {Name: "prefers-reduced-motion", Value: motion},
	}}
	return t.set(ctx, "media", func(batch *cdp.Batch, to surface) { cdp.Queue(batch, to.session, emulation.SetEmulatedMedia, params) })
}

type networkConditions struct {
	Offline  bool    `json:"offline"`
	Latency  float64 `json:"latency"`
	Download float64 `json:"downloadThroughput"`
	Upload   float64 `json:"uploadThroughput"`
}

// cdproto has only this command's successors, which older browsers lack.
var emulateNetwork = proto.Command[networkConditions, proto.Empty]{Method: "Network.emulateNetworkConditions"}

func (t *tab) EmulateOffline(ctx context.Context, offline bool) error {
	return t.set(ctx, settingOffline, func(batch *cdp.Batch, to surface) {
		cdp.Queue(batch, to.session, emulateNetwork, networkConditions{Offline: offline, Download: -1, Upload: -1})
	})
}

func (t *tab) BypassCache(ctx context.Context, bypass bool) error {
	return t.set(ctx, settingCache, func(batch *cdp.Batch, to surface) {
		cdp.Queue(batch, to.session, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: bypass})
		cdp.Queue(batch, to.session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: bypass})
	})
}
