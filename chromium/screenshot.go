package chromium

import (
	"context"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
)

// maxShotSide is about the longest side that the browser can draw in one piece, in CSS pixels.
const maxShotSide = 16_384

func (t *tab) Screenshot(ctx context.Context, shot browser.Shot) ([]byte, error) {
	params := page.CaptureScreenshotParams{Format: "png", OptimizeForSpeed: new(true)}
	if shot.JPEGQuality > 0 {
		params.Format, params.Quality = "jpeg", new(int64(shot.JPEGQuality))
	}
	if shot.FullPage || shot.Clip != nil {
		layout, err := ask(ctx, t, page.GetLayoutMetrics, proto.Empty{})
		if err != nil {
			return nil, err
		}
		clip, view := page.Viewport{Width: layout.CSSContentSize.Width, Height: layout.CSSContentSize.Height}, layout.CSSVisualViewport
		if box := shot.Clip; box != nil {
			clip = page.Viewport{X: box.X + view.PageX - view.OffsetX, Y: box.Y + view.PageY - view.OffsetY, Width: box.Width, Height: box.Height}
		}
		if clip.Width < 1 || clip.Height < 1 {
			return nil, browser.Errorf(browser.CodeHidden, "The element has no size, so there is nothing to take a picture of. Choose a visible one.")
		}
		clip.Scale = min(1, maxShotSide/max(clip.Width, clip.Height))
		// Reaching past the viewport resizes it for a moment, which closes menus.
		onScreen := clip.X >= view.PageX && clip.Y >= view.PageY && clip.X+clip.Width <= view.PageX+view.ClientWidth && clip.Y+clip.Height <= view.PageY+view.ClientHeight
		params.Clip, params.CaptureBeyondViewport = &clip, new(!onScreen)
	}
	taken, err := ask(ctx, t, page.CaptureScreenshot, params)
	return taken.Data, err
}
