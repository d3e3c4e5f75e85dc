package browser

import (
	"context"
	"slices"
)

// A sideReport comes with each answer from a bare tab. A page can forge it, so
// all its text is page text.
type sideReport struct {
	Asides []aside `json:"asides"`
	// ShutOut is set where the page's policy keeps the script out of the page's own world.
	ShutOut bool `json:"shutOut"`
	// InFlight and Begun count the requests of the latest action.
	InFlight int `json:"inFlight"`
	Begun    int `json:"begun"`
}

type aside struct {
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Detail string `json:"detail"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// heard is what is known of one action on a bare tab.
type heard struct {
	moved, pressed bool
	requested      bool
	shutOut        bool
	popup          string
	strayTab       bool
	// delivered is set if the last input reached the page, and silent if the last call got no answer.
	delivered, silent bool
	questions         []Dialog
	answersPassedOn   []givenAnswer
}

const (
	maxBareLogEntries = 1000
	maxBareNotices    = 20
)

func (b *bareTab) hear(report sideReport) {
	b.requests.Store(int64(report.InFlight))
	b.heard.shutOut = report.ShutOut
	b.heard.requested = b.heard.requested || report.Begun > 0
	for _, each := range report.Asides {
		switch each.Kind {
		case "console":
			b.log(ConsoleLog, LogEntry{Type: each.Detail, Text: each.Text})
		case "error":
			b.log(ErrorLog, LogEntry{Type: "error", Text: each.Text, URL: each.Detail, Line: each.Line, Column: each.Column})
		case "alert":
			b.notify("alert (accepted)", each.Text)
		case "confirm", "prompt":
			if len(b.heard.questions) < maxBareNotices {
				b.heard.questions = append(b.heard.questions, Dialog{Type: each.Kind, Message: each.Text, DefaultPrompt: each.Detail})
			}
		case "popup":
			b.heard.popup = each.Text
		case "strayTab":
			b.heard.strayTab = true
		}
	}
}

func (b *bareTab) log(log Log, entry LogEntry) {
	kept := b.logs[log]
	b.logs[log] = append(kept[max(len(kept)-maxBareLogEntries+1, 0):], entry)
}

func (b *bareTab) notify(kind, text string) {
	if len(b.notices) < maxBareNotices {
		b.notices = append(b.notices, Notice{Kind: kind, Text: text})
	}
}

func (b *bareTab) Logs(ctx context.Context, log Log, erase bool) ([]LogEntry, error) {
	if _, err := doNothing.call(ctx, b.owner.top, nil); err != nil {
		return nil, err
	}
	if b.heard.shutOut {
		return nil, Errorf(CodeUnsupported, "This page's security policy hides its console from this browser's scripts. Open it in a Chromium session for that.")
	}
	entries := slices.Clone(b.logs[log])
	if erase {
		b.logs[log] = nil
	}
	return entries, nil
}

// Mark is done by begin, which knows the action.
func (*bareTab) Mark() {}

// Activity never tells of a navigation: the old document goes on answering, and reports it itself.
func (b *bareTab) Activity() Activity { return Activity{Requests: int(b.requests.Load())} }

func (b *bareTab) TakeNotices() []Notice {
	notices := b.notices
	b.notices = nil
	return notices
}

func (b *bareTab) begin(a *action) {
	b.noteCancelled(b.heard.questions)
	b.action, b.heard, b.question = a, heard{}, nil
}

// conclude adds what the page reported to an action's outcome. It may find that a failure was none.
func (b *bareTab) conclude(ctx context.Context, a *action, err error) error {
	b.accepted = nil
	// A page that has been told Cancel leaves things as they were.
	if err == nil || CodeOf(err) == CodeNoEffect {
		if b.keepQuestion(a) {
			err = nil
		}
	}
	// The action has happened, and may have led to a PDF or to a real dialog.
	if err != nil && a.acted && b.heard.delivered && b.heard.silent {
		a.outcome.Pending = "the page is not answering"
		a.advise(AsError(err).Message)
		err = nil
	}
	if a.perform == nil {
		err = b.adviseOnArrival(ctx, a, err)
	}
	if err != nil {
		return err
	}
	if b.heard.shutOut && a.perform != nil {
		a.advise("This page's security policy hides its requests, so they were not waited for. If a result is missing, wait and look again.")
	}
	if b.heard.moved && !b.heard.pressed && a.outcome.Changes == "" {
		a.advise("In this browser, :hover styles that come from another site do not apply. If a menu should have opened, focus or click the element.")
	}
	if b.heard.strayTab {
		a.advise("The page opened a window of its own, which this session cannot reach. Ask the person to deal with it.")
	}
	// As in a browser, one press allows one popup.
	if b.heard.pressed && b.heard.popup != "" {
		b.openPopup(ctx, a)
	}
	return nil
}

// adviseOnArrival lets a page be opened where no script may run in it.
func (b *bareTab) adviseOnArrival(ctx context.Context, a *action, err error) error {
	if code := CodeOf(err); code == CodePermission || code == CodeUnsupported {
		info, failure := b.Info(ctx)
		if failure != nil {
			return err
		}
		b.owner.top.page, a.outcome.IsPage = Page{URL: info.URL, Title: info.Title}, true
		a.advise(AsError(err).Message)
		err = nil
	}
	if adviser, ok := b.Tab.(Adviser); ok && a.outcome.IsPage && adviser.Advice() != "" {
		a.advise(adviser.Advice())
	}
	return err
}

func (b *bareTab) openPopup(ctx context.Context, a *action) {
	address, err := Address(b.heard.popup, true)
	if err == nil && address != blankPage {
		_, err = a.driver.NewTab(ctx, address)
	}
	if err != nil || address == blankPage {
		b.notify("a new tab could not be opened", abridge(b.heard.popup))
	}
}

func (a *action) advise(advice string) { a.outcome.Advice = append(a.outcome.Advice, advice) }
