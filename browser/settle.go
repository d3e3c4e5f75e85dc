package browser

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"abrowse/internal/basic"
)

// A wait says how an action waits, and what it wants to be told afterwards.
type wait struct {
	report string
	// brief is for the gap between two presses: one frame, and no wait for animations.
	brief bool
	// loading waits for a page even where Settings.Settle is None.
	loading bool
}

const (
	reportChanges = "changes"
	// reportScreen adds what a scroll has brought into view on a large page.
	reportScreen = "screen"
	reportPage   = "page"
)

type settleRequest struct {
	Watch  string `json:"watch"`
	WaitMs int64  `json:"waitMs"`
	Brief  bool   `json:"brief"`
	Final  bool   `json:"final"`
	Report string `json:"report,omitempty"`
	Budget int    `json:"budget"`
}

type settled struct {
	Verdict string   `json:"verdict"`
	Pending *pending `json:"pending"`
	View    *view    `json:"view"`
	IsPage  bool     `json:"isPage"`
	Moved   bool     `json:"moved"`
	Touched bool     `json:"touched"`
}

type pending struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
}

const (
	askSettled function[settled]  = "settle"
	doNothing  function[struct{}] = "nothing"

	// awaitSlice is how long one call may wait in the page before Go looks at the tab again.
	awaitSlice = 200 * time.Millisecond
	// pollPause is two frames, for an engine that cannot wait in the page.
	pollPause    = 35 * time.Millisecond
	monitorPause = 4 * time.Millisecond
	// reportGrace is the time for the last reading, after the time for settling is up.
	reportGrace = 4 * time.Second
)

// The verdicts of the script's guard on a press (see guard.ts).
var (
	errMissed = errors.New("the press would have landed elsewhere")
	errSilent = errors.New("the page saw no pointer event")
)

func (p *pending) String() string {
	switch p.Kind {
	case "load":
		return "the page is still loading"
	case "navigation":
		return strings.TrimSuffix("a new page has not arrived yet: "+p.Detail, ": ")
	case "request":
		return "a request has no answer yet: " + p.Detail
	case "timer":
		return "the page has timers running"
	case "frozen":
		return "the browser has frozen this tab's timers; bring its window to the front"
	case "animation":
		return "an animation is running"
	default:
		return "the page is still changing"
	}
}

// settle waits until what the action set off is at rest. Running out of time is
// no failure: the action happened, and a caller that is told otherwise repeats it.
func (a *action) settle(ctx context.Context, w wait) error {
	if w.report != "" && a.settings.MinWait > 0 {
		if err := basic.Sleep(ctx, a.settings.MinWait); err != nil {
			return err
		}
	}
	deadline := a.settleDeadline(ctx, w)
	asking, stop := context.WithDeadline(ctx, deadline.Add(reportGrace))
	defer stop()
	// A script call waits behind a navigation for as long as the server is silent.
	defer time.AfterFunc(time.Until(deadline), func() {
		if a.activity().Navigating {
			stop()
		}
	}).Stop()

	err := a.settleDocuments(asking, w, deadline)
	if asking.Err() != nil && !errors.Is(ctx.Err(), context.Canceled) && errors.Is(err, asking.Err()) {
		a.outcome.Pending, err = "the page is not answering", nil
		if activity := a.activity(); activity.Navigating {
			a.outcome.Pending = "a new page has not arrived yet: " + activity.Loading
		}
	}
	a.reported = err == nil && w.report != ""
	return err
}

func (a *action) settleDeadline(ctx context.Context, w wait) time.Time {
	limit := cmp.Or(a.settings.Settle, DefaultSettle)
	if limit < 0 && (w.loading || w.report == "") {
		limit = DefaultSettle
	}
	end := time.Now().Add(max(limit, 0))
	if deadline, ok := ctx.Deadline(); ok {
		return earliest(end, time.Now().Add(time.Until(deadline)*4/5))
	}
	return end
}

func (a *action) settleDocuments(ctx context.Context, w wait, deadline time.Time) error {
	a.outcome.Pending, a.outcome.Changes = "", ""
	inFrames, frameErr := "", error(nil)
	for _, d := range a.watched {
		// A frame that has gone with the action is no failure.
		answer, err := a.settleIn(ctx, d, w, deadline)
		a.touched = a.touched || answer.Touched
		if errors.Is(err, errMissed) || errors.Is(err, errSilent) {
			frameErr = err
		} else if err == nil && answer.View != nil && answer.View.Text != "" {
			inFrames += a.frameChanges(ctx, d, answer)
		}
	}
	answer, err := a.settleIn(ctx, a.tab.top, w, deadline)
	if err = cmp.Or(err, frameErr); err != nil || answer.View == nil {
		return err
	}
	seen := a.textOf(ctx, a.tab.top, answer)
	if answer.IsPage {
		inFrames = ""
	} else {
		inFrames += a.driftIn(ctx, a.tab.top, answer.View.Frames)
	}
	a.touched = a.touched || answer.Touched
	a.outcome.Changes, a.outcome.Next = strings.TrimSuffix(inFrames+seen.Text, "\n"), seen.Next
	a.outcome.IsPage, a.outcome.Navigated = answer.IsPage, answer.Moved
	return nil
}

func (a *action) textOf(ctx context.Context, d *document, answer settled) view {
	return d.withFrames(ctx, *answer.View, snapshotRequest{Budget: a.budget()})
}

func (a *action) settleIn(ctx context.Context, d *document, w wait, deadline time.Time) (settled, error) {
	_, awaits := d.frame.(Awaiter)
	for {
		if err := a.waitForBrowser(ctx, deadline); err != nil {
			return settled{}, err
		}
		if !awaits {
			if err := basic.Sleep(ctx, min(pollPause, time.Until(deadline))); err != nil {
				return settled{}, err
			}
		}
		left := time.Until(deadline)
		request := settleRequest{Watch: a.id, Brief: w.brief, Final: left <= 0, Report: w.report, Budget: a.budget()}
		if awaits && left > 0 {
			request.WaitMs = min(left, awaitSlice).Milliseconds() + 1
		}
		answer, err := askSettled.call(ctx, d, request)
		switch {
		case err != nil:
			return answer, err
		case answer.Verdict == "missed":
			return answer, errMissed
		case answer.Verdict == "silent":
			return answer, errSilent
		}
		if loading := a.activity().Loading; loading != "" && answer.Pending == nil {
			answer.Pending = &pending{"request", loading}
		}
		if answer.Pending == nil {
			return answer, nil
		}
		if request.Final || answer.Pending.Kind == "frozen" {
			a.outcome.Pending = answer.Pending.String()
			return answer, nil
		}
	}
}

// waitForBrowser waits for the work that only the driver can see.
func (a *action) waitForBrowser(ctx context.Context, deadline time.Time) error {
	for {
		if dialog := a.tab.dialog(); dialog != nil {
			return DialogError(*dialog)
		}
		activity := a.activity()
		if !activity.Navigating && (activity.Loading == "" || time.Now().After(deadline)) {
			return nil
		}
		if err := basic.Sleep(ctx, monitorPause); err != nil {
			return err
		}
	}
}

func (a *action) activity() Activity { return a.tab.activity() }

func (t *tab) activity() Activity {
	if monitor, ok := t.Tab.(Monitor); ok {
		return monitor.Activity()
	}
	return Activity{}
}
