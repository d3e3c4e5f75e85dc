package chromium

import (
	"context"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.Emulator = (*tab)(nil)

func (t *tab) EmulateScreen(ctx context.Context, screen browser.Screen) error {
	if screen.Width == 0 && !t.driver.options.Headed {
		screen = browser.Screen{Width: viewportWidth, Height: viewportHeight, Scale: 1}
	}
	metrics := emulation.SetDeviceMetricsOverrideParams{Width: int64(screen.Width), Height: int64(screen.Height), DeviceScaleFactor: screen.Scale}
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
