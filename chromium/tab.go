package chromium

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"abrowse/browser"
	"abrowse/browser/script"
	"abrowse/chromium/cdp"
)

// A tab is one page, with the sessions of its out-of-process frames.
type tab struct {
	// The top frame gives it Run and the methods of browser.NodeHolder.
	*frame
	driver  *driver
	id      target.ID
	session *cdp.Session

	setUp    chan struct{}
	setUpErr error
	// died is closed at the first crash, after which the set-up would never be answered.
	died chan struct{}

	frames   frames
	activity activity
	logs     logs
	faults   pageFaults
	cast     screencast

	// claimed marks a tab of the person's.
	claimed atomic.Bool

	mu      sync.Mutex
	dialog  *browser.Dialog
	crashed bool
	// lastURL has no query. goneBecause is set if the session has let go of the tab.
	lastURL, goneBecause string
	// stalled is set when the last call ran out of time.
	stalled bool
	// calls are ended by what would leave them without an answer.
	calls map[*context.CancelCauseFunc]struct{}
}

var (
	_ browser.Input      = (*tab)(nil)
	_ browser.Awaiter    = (*tab)(nil)
	_ browser.NodeHolder = (*tab)(nil)
	_ browser.Monitor    = (*tab)(nil)
	_ browser.Dialogs    = (*tab)(nil)
	_ browser.History    = (*tab)(nil)
	_ browser.Evaluator  = (*tab)(nil)
	_ browser.Logger     = (*tab)(nil)
	_ browser.Camera     = (*tab)(nil)
	_ browser.Files      = (*tab)(nil)
	_ browser.Window     = (*tab)(nil)
)

func newTab(d *driver, info *target.Info, session *cdp.Session) *tab {
	t := &tab{driver: d, id: info.TargetID, session: session, setUp: make(chan struct{}), died: make(chan struct{}), calls: map[*context.CancelCauseFunc]struct{}{}}
	t.frame = &frame{tab: t, id: proto.FrameID(info.TargetID)}
	t.activity.createdAt = time.Now()
	noteDeath := sync.OnceFunc(func() { close(t.died) })
	cdp.On(session, inspector.TargetCrashed, func(inspector.EventTargetCrashed) {
		t.update(func() { t.crashed = true })
		noteDeath()
	})
	t.followDialogs()
	t.followNavigation()
	t.followAddress(info.URL)
	t.followOrigins(info.URL)

	var batch cdp.Batch
	// A tab in the background gets no animation frames, and takes seconds over a click.
	cdp.Queue(&batch, session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	if !d.options.Headed {
		cdp.Queue(&batch, session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: viewportWidth, Height: viewportHeight, DeviceScaleFactor: 1,
		})
	}
	t.prepare(&batch, session)
	// The only tab of a launched session is in front.
	if others := d.openTabs(); d.guest != nil || len(others) > 0 {
		for _, each := range append(others, t) {
			each.cast.keepDrawing(each.session)
		}
	}
	go func() {
		t.setUpErr = batch.Wait(context.Background())
		close(t.setUp)
	}()
	return t
}

var networkBuffers = network.EnableParams{MaxTotalBufferSize: new(int64(16 << 20)), MaxPostDataSize: new(int64(64 << 10))}

// prepare sets up the session of the page or of one of its out-of-process frames, and lets it run.
func (t *tab) prepare(batch *cdp.Batch, session *cdp.Session) {
	t.followFrames(session)
	t.followRequests(session)
	t.followTraffic(session)
	t.followLogs(session)
	t.followInterceptions(session)
	cdp.Queue(batch, session, page.Enable, page.EnableParams{})
	cdp.Queue(batch, session, runtime.Enable, proto.Empty{})
	cdp.Queue(batch, session, network.Enable, networkBuffers)
	cdp.Queue(batch, session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script.Probe(), RunImmediately: new(t.driver.guest != nil)})
	cdp.Queue(batch, session, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true),
		// Workers and worklets wait for the debugger even if the filter leaves them out, and would never start.
		Filter: target.Filter{{Type: "iframe"}, {Type: "worker"}, {Type: "worklet"}},
	})
	t.driver.settings.join(batch, surface{tab: t, session: session})
	cdp.Queue(batch, session, runtime.RunIfWaitingForDebugger, proto.Empty{})
}

func (t *tab) awaitSetUp(ctx context.Context) error {
	select {
	case <-t.setUp:
		return t.setUpErr
	case <-t.died:
		return errCrashed()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// update changes the tab's state, and ends the calls that the new state blocks.
func (t *tab) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	if err := t.obstacle(); err != nil {
		for cancel := range t.calls {
			(*cancel)(err)
		}
	}
}

func (t *tab) obstacle() error {
	switch {
	case t.session.Err() != nil:
		return t.explain(t.session.Err())
	case t.crashed:
		return errCrashed()
	case t.dialog != nil:
		return browser.DialogError(*t.dialog)
	}
	return nil
}

func errCrashed() error {
	return browser.Errorf(browser.CodePageCrashed, "The page has crashed, and what was entered in it is lost. Open an address to go on.")
}

// talk runs commands that need the page's cooperation. A dialog or a crash ends the wait for them.
func (t *tab) talk(ctx context.Context, commands func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t.update(func() { t.calls[&cancel] = struct{}{} })
	err := context.Cause(ctx)
	if err == nil {
		err = commands(ctx)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.calls, &cancel)
	t.stalled = errors.Is(err, context.DeadlineExceeded)
	if obstacle := t.obstacle(); err != nil && obstacle != nil {
		return obstacle
	}
	return t.explain(err)
}

// ask is talk for a single command to the page.
func ask[P, R any](ctx context.Context, t *tab, command proto.Command[P, R], params P) (result R, err error) {
	err = t.talk(ctx, func(ctx context.Context) (err error) {
		result, err = cdp.Call(ctx, t.session, command, params)
		return err
	})
	return result, err
}

func (t *tab) Info(ctx context.Context) (browser.TabInfo, error) {
	var info browser.TabInfo
	// A tab that was given back is still there, and no longer the session's to look at.
	err := t.session.Err()
	if err == nil {
		info, err = t.driver.host.describeTab(ctx, t.id)
	}
	return info, t.explained(err)
}

func (t *tab) BringToFront(ctx context.Context) error {
	if err := t.session.Err(); err != nil {
		return t.explained(err)
	}
	return t.explained(t.driver.host.bringToFront(ctx, t.id))
}

func (t *tab) Close(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, releaseLimit)
	defer cancel()
	err := t.driver.host.closeTab(ctx, t.id)
	if err == nil {
		t.session.Detach()
	}
	return translate(err)
}
