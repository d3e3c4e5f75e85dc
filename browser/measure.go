package browser

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
)

// A Meter is a Tab that measures its own work.
type Meter interface {
	// Metrics returns the browser's counters by its own names. Durations are in seconds, since the first call.
	Metrics(ctx context.Context) (map[string]float64, error)
	// StartTrace records the events of the categories until stop is called.
	StartTrace(ctx context.Context, categories []string) (stop func(context.Context) (Trace, error), err error)
}

// A Trace is in the Trace Event Format.
type Trace struct {
	JSON []byte
	// Overflowed is set if the buffer filled, and the last events are missing.
	Overflowed bool
}

// A Protocol is a Tab that takes commands of the Chrome DevTools Protocol for its own page.
type Protocol interface {
	// Send refuses what would reach past the page. With webOnly, that includes local files.
	Send(ctx context.Context, method string, params jsontext.Value, webOnly bool) (jsontext.Value, error)
}

// CDP sends one command to the current tab, and returns its result.
func (b *Browser) CDP(ctx context.Context, method string, params jsontext.Value) (jsontext.Value, error) {
	return Use(ctx, b, "the DevTools Protocol", func(ctx context.Context, tab Protocol) (jsontext.Value, error) {
		return tab.Send(ctx, method, params, b.settings.WebOnly)
	})
}
