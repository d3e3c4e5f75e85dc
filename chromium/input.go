package chromium

import (
	"cmp"
	"context"
	"runtime"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"abrowse/browser"
	"abrowse/chromium/cdp"
	"abrowse/internal/basic"
)

// Mouse sends the events in one go: the browser holds a lone move back until the next frame.
func (t *tab) Mouse(ctx context.Context, events ...browser.MouseEvent) error {
	types := map[string]input.DispatchMouseEventType{"move": "mouseMoved", "down": "mousePressed", "up": "mouseReleased", "wheel": "mouseWheel"}
	bits := map[string]int64{"left": 1, "right": 2, "middle": 4}
	t.driver.guest.beforeInput()
	return t.talk(ctx, func(ctx context.Context) error {
		var batch cdp.Batch
		for _, event := range events {
			params := mouseParams{DeltaX: event.Wheel.X, DeltaY: event.Wheel.Y, DispatchMouseEventParams: input.DispatchMouseEventParams{
				Type: types[event.Type], X: event.X, Y: event.Y, Button: input.MouseButton(cmp.Or(event.Button, "none")), ClickCount: int64(event.Clicks),
				Modifiers: int64(event.Modifiers),
			}}
			if event.Button != "" && event.Type != "up" {
				params.Buttons, params.Force = bits[event.Button], 0.5
			}
			cdp.Queue(&batch, t.session, dispatchMouseEvent, params)
		}
		return batch.Wait(ctx)
	})
}

// A wheel event needs both deltas, and cdproto leaves out one that is zero.
type mouseParams struct {
	input.DispatchMouseEventParams
	DeltaX float64 `json:"deltaX"`
	DeltaY float64 `json:"deltaY"`
}

var dispatchMouseEvent = proto.Command[mouseParams, proto.Empty]{Method: input.CommandDispatchMouseEvent}

// strokePause lets the timers of a mask run between keys that are not awaited one by one.
const strokePause = 5 * time.Millisecond

func (t *tab) IsDistant() bool { return t.driver.guest != nil && !t.driver.guest.isLocal() }

func (t *tab) Keys(ctx context.Context, events ...browser.KeyEvent) error {
	t.driver.guest.beforeInput()
	return t.talk(ctx, func(ctx context.Context) error {
		var batch cdp.Batch
		for i, event := range events {
			if i > 0 && event.Down && !events[i-1].Down && t.IsDistant() {
				if basic.Sleep(ctx, strokePause) != nil {
					return cmp.Or(batch.Wait(ctx), ctx.Err())
				}
			}
			params := input.DispatchKeyEventParams{
				Type: "keyUp", Key: event.Key.Key, Code: event.Code, WindowsVirtualKeyCode: int64(event.KeyCode), Modifiers: int64(event.Modifiers),
			}
			if event.Down {
				params.Type, params.Commands = "rawKeyDown", editingCommands(event, runtime.GOOS == "darwin")
			}
			if event.Down && event.Text != "" {
				params.Type, params.Text, params.UnmodifiedText = "keyDown", event.Text, event.Text
			}
			cdp.Queue(&batch, t.session, input.DispatchKeyEvent, params)
		}
		return batch.Wait(ctx)
	})
}

func (t *tab) InsertText(ctx context.Context, text string) error {
	_, err := ask(ctx, t, input.InsertText, input.InsertTextParams{Text: text})
	return err
}
