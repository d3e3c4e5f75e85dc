package chromium

import (
	"context"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"abrowse/chromium/cdp"
)

// followWorker lets a dedicated worker run, with its requests and its console in the tab's logs.
// What it does holds up no action: the probe waits for its messages instead.
func (t *tab) followWorker(session *cdp.Session) {
	t.followTraffic(session)
	t.followLogs(session)
	var batch cdp.Batch
	cdp.Queue(&batch, session, runtime.Enable, proto.Empty{})
	cdp.Queue(&batch, session, network.Enable, networkBuffers)
	t.driver.settings.join(&batch, surface{tab: t, session: session, isWorker: true})
	cdp.Queue(&batch, session, runtime.RunIfWaitingForDebugger, proto.Empty{})
	// A worker that cannot be set up has ended.
	go func() { _ = batch.Wait(context.Background()) }()
}
