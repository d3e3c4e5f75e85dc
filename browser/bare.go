package browser

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser/script"
)

// A bareTab completes a Tab that has no [Input], and so can do little but run
// a script, as in Dia and Safari. The page script (bare.ts) then supplies the
// input, history, eval, logs and dialogs. Only the holder of the turn uses it.
type bareTab struct {
	Tab
	owner *tab

	// action is the latest one, and heard what the page has reported during it.
	action *action
	heard  heard
	// question is what the last action's page asked, and was told Cancel to.
	question *question
	accepted *question

	notices []Notice
	logs    [2][]LogEntry
	// requests is read without the turn too.
	requests atomic.Int64
}

var (
	_ Input     = (*bareTab)(nil)
	_ Monitor   = (*bareTab)(nil)
	_ History   = (*bareTab)(nil)
	_ Evaluator = (*bareTab)(nil)
	_ Logger    = (*bareTab)(nil)
	_ Dialogs   = (*bareTab)(nil)
	_ Window    = (*bareTab)(nil)
)

// An Adviser is a Tab with something to say about each page that it opens, or "".
type Adviser interface {
	Advice() string
}

// complete wraps the tab if its engine leaves the input to the page script.
func (t *tab) complete() {
	if _, hasInput := t.Tab.(Input); !hasInput {
		t.bare = &bareTab{Tab: t.Tab, owner: t}
		t.Tab, t.top.frame = t.bare, t.bare
	}
}

// driverTab is the tab as its driver lists it.
func (t *tab) driverTab() Tab {
	if t.bare != nil {
		return t.bare.Tab
	}
	return t.Tab
}

// maxReplacements is how many documents may go by during one call.
const maxReplacements = 4

// Run installs the script where it is absent, and asks the next document if one goes away with the answer.
func (b *bareTab) Run(ctx context.Context, expression string) (text string, err error) {
	if err := b.passOnAnswers(ctx); err != nil {
		return "", err
	}
	for range maxReplacements {
		text, err = b.Tab.Run(ctx, expression)
		if err == nil && text == absent {
			text, err = b.Tab.Run(ctx, "("+script.InstallBare()+","+expression+")")
		}
		if CodeOf(err) != CodeNavigation {
			break
		}
	}
	b.heard.silent = CodeOf(err) == CodeUnsupported || CodeOf(err) == CodeTimeout
	return b.takeSideReport(text), err
}

var errOtherDocument = errors.New("the tab shows a document that the script has not seen")

// once calls a function in the document that the last call saw, and in no later one.
// The argument is JavaScript. It fails with CodeNavigation if the document went away with the answer.
func (f function[T]) once(ctx context.Context, b *bareTab, argument string) (none T, _ error) {
	if err := b.passOnAnswers(ctx); err != nil {
		return none, err
	}
	call := literal(scriptCall{ID: newCallID(), Name: string(f), NextRef: b.owner.session.refs.next, HeardRef: b.owner.top.heardRef})
	invoke := script.Global() + ".call(Object.assign(" + call + ",{argument:" + argument + "}))"
	text, err := b.Tab.Run(ctx, "("+script.Global()+"?"+invoke+":"+strconv.Quote(absent)+")")
	if err != nil {
		return none, err
	}
	if text == absent {
		return none, errOtherDocument
	}
	answer, err := f.read(ctx, b.owner.top, b.takeSideReport(text))
	return answer.Value, err
}

// literal writes plain data as JavaScript, which cannot fail.
func literal(value any) string {
	text, _ := json.Marshal(value, lenient, jsontext.EscapeForJS(true))
	return string(text)
}

func (b *bareTab) Mouse(ctx context.Context, events ...MouseEvent) error {
	b.heard.pressed = b.heard.pressed || slices.ContainsFunc(events, func(e MouseEvent) bool { return e.Type != "move" })
	b.heard.moved = true
	return b.input(ctx, "mouse", events)
}

// maxKeyEvents keeps one call well within the time that an app has to answer.
const maxKeyEvents = 400

func (b *bareTab) Keys(ctx context.Context, events ...KeyEvent) error {
	b.heard.pressed = true
	for some := range slices.Chunk(events, maxKeyEvents) {
		if err := b.input(ctx, "keys", some); err != nil {
			return err
		}
	}
	return nil
}

func (b *bareTab) InsertText(ctx context.Context, text string) error {
	return b.input(ctx, "insertText", text)
}

func (b *bareTab) input(ctx context.Context, send function[struct{}], argument any) error {
	_, err := send.once(ctx, b, literal(argument))
	if errors.Is(err, errOtherDocument) {
		return Errorf(CodeNavigation, "Another page arrived in the middle of the action, and got none of the input. Look at it before you go on.")
	}
	// If the answer left with the page, that is what the input was for.
	if b.heard.delivered = err == nil || CodeOf(err) == CodeNavigation; b.heard.delivered {
		return nil
	}
	// A tab that is lost before it answers may never have got the input.
	if CodeOf(err) == CodeTabGone {
		b.action.acted = false
	}
	return err
}

func (b *bareTab) BringToFront(ctx context.Context) error {
	window, err := capability[Window](b.Tab, "windows")
	if err != nil {
		return err
	}
	return window.BringToFront(ctx)
}

// takeSideReport splits the answer that bare.ts gives, and returns the engine's own.
func (b *bareTab) takeSideReport(text string) string {
	side, answer, _ := strings.Cut(text, "\n")
	var report sideReport
	if json.Unmarshal([]byte(side), &report, lenient) == nil {
		b.hear(report)
	}
	return answer
}
