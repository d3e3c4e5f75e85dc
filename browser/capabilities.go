package browser

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
)

// The interfaces in this file are optional. A Tab or a Frame implements those
// that its engine can honour; for the rest the controller does without, or
// answers CodeUnsupported.

// Input sends events as a person's devices would. Each method returns once the
// page has handled them.
type Input interface {
	Mouse(ctx context.Context, events ...MouseEvent) error
	Keys(ctx context.Context, events ...KeyEvent) error
	InsertText(ctx context.Context, text string) error
}

// A Point is in CSS pixels from the top left corner of the viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A MouseEvent is one thing that a mouse does.
type MouseEvent struct {
	// Type is move, down, up or wheel.
	Type string `json:"type"`
	Point
	// Button is left, middle or right; on a move, the one that is held.
	Button string `json:"button,omitempty"`
	Clicks int    `json:"clicks,omitzero"`
	// Wheel is how far the wheel turns.
	Wheel     Point     `json:"wheel,omitzero"`
	Modifiers Modifiers `json:"modifiers,omitzero"`
}

// A KeyEvent is a key going down or up.
type KeyEvent struct {
	Down bool `json:"down"`
	Key
	Modifiers Modifiers `json:"modifiers"`
}

// An Awaiter is a Frame whose Run waits for a promise, and gives a value that is an object as its JSON.
type Awaiter interface {
	AwaitsPromises()
}

// A NodeHolder is a Frame that can take hold of the DOM nodes that an
// expression yields, and so reach what no script can.
type NodeHolder interface {
	// FrameInside returns the document in a frame element. The same frame
	// gives the same value each time.
	FrameInside(ctx context.Context, element string) (Frame, error)
	// RevealClosedRoots calls the function adopt with the closed shadow root
	// of each of the hosts that has one, and reports whether any had.
	RevealClosedRoots(ctx context.Context, hosts, adopt string) (bool, error)
	// SetFiles attaches files to a file input.
	SetFiles(ctx context.Context, input string, paths []string) error
}

// A Monitor is a Tab that sees the work that a page script cannot.
type Monitor interface {
	// Mark begins an action: what is under way now is no longer reported.
	Mark()
	Activity() Activity
	// TakeNotices returns what has happened since it was last called.
	TakeNotices() []Notice
}

// Activity is the work that a tab has begun since its mark and not finished.
type Activity struct {
	// Navigating is set while a new document is awaited. No script can run then.
	Navigating bool
	// Loading is the address of a document, script, style sheet or popup.
	Loading string
	// Requests counts all the requests in flight, from before the mark too.
	Requests int
}

// A Notice tells of something that happened beside the page's content.
type Notice struct {
	// Kind is a fixed phrase, such as "alert (accepted)".
	Kind string `json:"kind"`
	// Text comes from the page.
	Text string `json:"text"`
}

// Dialogs is a Tab that holds a confirm or a prompt open until it is answered.
// Meanwhile its other methods fail with DialogError rather than hang.
type Dialogs interface {
	Dialog() *Dialog
	AnswerDialog(ctx context.Context, accept bool, text string) error
}

// A Dialog is a question that blocks the page.
type Dialog struct {
	// Type is confirm or prompt.
	Type          string `json:"type"`
	Message       string `json:"message"`
	DefaultPrompt string `json:"defaultPrompt"`
}

// History is a Tab that can step through the pages that it has shown.
type History interface {
	// Traverse goes back (-1), forward (1) or reloads (0). It reports false if
	// there is no such page.
	Traverse(ctx context.Context, delta int) (bool, error)
}

// An Evaluator is a Tab that can run a caller's script in the page's own world.
type Evaluator interface {
	Evaluate(ctx context.Context, script string) (Value, error)
}

// A Bracketer is an Evaluator that can also Run an expression just before a script and one just after it, in one round trip.
type Bracketer interface {
	// World names the place in which Run now runs, which is new for each document. It is empty before the first Run there.
	World() string
	// EvaluateBetween takes expressions that await nothing. It leaves an answer empty if one failed, or ran
	// before the script had ended. If the world has gone, it runs nothing and gives no answers.
	EvaluateBetween(ctx context.Context, world, before, script, after string) (_ Value, answers []string, _ error)
}

// Logger is a Tab that keeps the page's latest console lines and uncaught errors.
type Logger interface {
	Logs(ctx context.Context, log Log, erase bool) ([]LogEntry, error)
}

// A Log is one of a page's two logs.
type Log int

// The logs.
const (
	ConsoleLog Log = iota
	ErrorLog
)

// A LogEntry is a console line or an uncaught error.
type LogEntry struct {
	Type   string `json:"type"`
	Text   string `json:"text"`
	URL    string `json:"url,omitempty"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
	// Args are what a console method was called with, as far as they are short.
	Args []LogArgument `json:"args,omitempty"`
}

// A LogArgument has a Value unless it is an object.
type LogArgument struct {
	Type  string         `json:"type"`
	Value jsontext.Value `json:"value,omitzero"`
}

// A Camera is a Tab that can take a picture of itself.
type Camera interface {
	Screenshot(ctx context.Context, shot Shot) ([]byte, error)
}

// A Shot says what to take a picture of. The zero value is the viewport as PNG.
type Shot struct {
	FullPage bool
	// Clip is a part of the viewport's plane; it may reach past its edges.
	Clip *Box
	// JPEGQuality from 1 to 100 asks for a JPEG.
	JPEGQuality int
}

// Files is a Tab that can answer a file picker and receive downloads.
type Files interface {
	// AnswerPicker calls open, and gives the files to the picker that this
	// makes the page open. It reports false if none opens.
	AnswerPicker(ctx context.Context, paths []string, open func() error) (bool, error)
	// NextDownload waits for the oldest download that has not been taken.
	NextDownload(ctx context.Context) (Download, error)
	// DropDownloads leaves those that have begun out of NextDownload.
	DropDownloads()
}

// A Download is a file that a page has sent.
type Download struct {
	Path string
}

// A Window is a Tab that can be shown to the person.
type Window interface {
	BringToFront(ctx context.Context) error
}

// Use calls use with the current tab as the optional interface T. If the
// session's engine does not offer T, it fails and names what was wanted.
func Use[T, Result any](ctx context.Context, b *Browser, what string, use func(context.Context, T) (Result, error)) (Result, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (none Result, _ error) {
		capable, err := capability[T](t.Tab, what)
		if err != nil {
			return none, err
		}
		return use(ctx, capable)
	})
}

func capability[T any](of any, what string) (T, error) {
	capable, ok := of.(T)
	if !ok {
		return capable, Errorf(CodeUnsupported, "This session's browser cannot do %s. Open a session on Chrome or another Chromium browser for that.", what)
	}
	return capable, nil
}
