package chromium

import (
	"context"
	"errors"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/tracing"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.Meter = (*tab)(nil)

const (
	// traceBufferKB is of packed events, which take some five times the room as JSON.
	traceBufferKB = 64 << 10
	traceChunk    = 4 << 20
)

func (t *tab) Metrics(ctx context.Context) (map[string]float64, error) {
	if _, err := ask(ctx, t, performance.Enable, performance.EnableParams{}); err != nil {
		return nil, err
	}
	answer, err := ask(ctx, t, performance.GetMetrics, proto.Empty{})
	metrics := map[string]float64{}
	for _, metric := range answer.Metrics {
		metrics[metric.Name] = metric.Value
	}
	return metrics, err
}

func (t *tab) StartTrace(ctx context.Context, categories []string) (func(context.Context) (browser.Trace, error), error) {
	_, err := ask(ctx, t, tracing.Start, tracing.StartParams{TransferMode: "ReturnAsStream", TraceConfig: &tracing.TraceConfig{
		RecordMode: "recordUntilFull", TraceBufferSizeInKb: traceBufferKB, IncludedCategories: categories, ExcludedCategories: []string{"*"},
	}})
	if refusal, ok := errors.AsType[*cdp.Error](err); ok {
		return nil, browser.Errorf(browser.CodeUnsupported, "The browser would not start a trace. Stop the trace or profile that is running, in this session or another.").Quoting(refusal.Message)
	}
	return func(ctx context.Context) (browser.Trace, error) {
		trace, err := t.endTrace(ctx)
		return trace, t.explain(err)
	}, err
}

// endTrace needs nothing of the page, which may be busy or showing a dialog.
func (t *tab) endTrace(ctx context.Context) (trace browser.Trace, _ error) {
	completed := make(chan tracing.EventTracingComplete, 1)
	defer cdp.On(t.session, tracing.TracingComplete, func(event tracing.EventTracingComplete) {
		select {
		case completed <- event:
		default:
		}
	})()
	if _, err := cdp.Call(ctx, t.session, tracing.End, proto.Empty{}); err != nil {
		return trace, err
	}
	var complete tracing.EventTracingComplete
	select {
	case complete = <-completed:
	case <-t.session.Done():
		return trace, t.session.Err()
	case <-ctx.Done():
		return trace, ctx.Err()
	}
	defer cdp.Post(t.session, io.Close, io.CloseParams{Handle: complete.Stream})
	trace.Overflowed = complete.DataLossOccurred
	for {
		chunk, err := cdp.Call(ctx, t.session, io.Read, io.ReadParams{Handle: complete.Stream, Size: traceChunk})
		if trace.JSON = append(trace.JSON, chunk.Data...); err != nil || chunk.EOF {
			return trace, err
		}
	}
}
