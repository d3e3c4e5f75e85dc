package chromium

import (
	"context"

	"github.com/chromedp/cdproto/input"

	"abrowse/browser"
)

var _ browser.Touchscreen = (*tab)(nil)

func (t *tab) Tap(ctx context.Context, at browser.Point) error {
	t.driver.guest.beforeInput()
	_, err := ask(ctx, t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}})
	if err == nil {
		_, err = ask(ctx, t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd"})
	}
	return err
}
