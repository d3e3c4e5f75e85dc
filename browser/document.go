package browser

import (
	"context"
	"strconv"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser/script"
)

// A document is a place where the page script runs: a tab's top frame, or a
// cross-origin frame. The script reaches same-origin frames by itself.
type document struct {
	frame Frame
	tab   *tab
	// parent and ownerRef lead to the frame element around it.
	parent   *document
	ownerRef string
	children map[Frame]*document
	// heardRef is where the ref counter stood in its last answer.
	heardRef int
	// shown is set once the caller has had a snapshot of it.
	shown bool
	// answers is set while its last call has had an answer.
	answers bool
	// world is where the script last answered, in a Bracketer.
	world string
	page  Page
}

// Page is where a document is.
type Page struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

type scriptCall struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Argument any    `json:"argument"`
	NextRef  int    `json:"nextRef"`
	HeardRef int    `json:"heardRef"`
	Watch    string `json:"watch,omitempty"`
	// Locate lists the refs whose locators are wanted.
	Locate   []string `json:"locate,omitempty"`
	AsObject bool     `json:"asObject,omitzero"`
}

type scriptAnswer[T any] struct {
	Value    T      `json:"value"`
	Fault    *fault `json:"fault"`
	Page     Page   `json:"page"`
	NextRef  int    `json:"nextRef"`
	Suspects bool   `json:"suspects"`

	Locators map[string]Locator `json:"locators"`
	Held     heldValues         `json:"held"`
}

// A function is one of the page script's (see functions.ts), with the type of its result.
type function[T any] string

const (
	absent = "absent"
	// maxRevealRounds is how deep closed shadow roots may nest.
	maxRevealRounds = 8
)

var callCounter atomic.Int64

func newCallID() string { return strconv.FormatInt(callCounter.Add(1), 36) }

// lenient lets through text that is not UTF-8, such as half an emoji, with U+FFFD in its place.
var lenient = jsontext.AllowInvalidUTF8(true)

// call runs the function in a document, outside any action.
func (f function[T]) call(ctx context.Context, d *document, argument any) (T, error) {
	return f.callWatching(ctx, d, argument, "")
}

// callWatching also begins the named watch there, unless it has begun.
func (f function[T]) callWatching(ctx context.Context, d *document, argument any, watch string) (T, error) {
	for round := 0; ; round++ {
		answer, err := f.send(ctx, d, argument, watch)
		holder, canReveal := d.frame.(NodeHolder)
		// Only functions that read have suspects, so calling again does no harm.
		if err != nil || !answer.Suspects || !canReveal || !f.readsPage() || round == maxRevealRounds {
			return answer.Value, err
		}
		found, err := holder.RevealClosedRoots(ctx, script.Global()+".takeSuspects()", script.Global()+".adoptRoot")
		if err != nil || !found {
			return answer.Value, ctx.Err()
		}
	}
}

func (f function[T]) readsPage() bool { return f == "snapshot" || f == "settle" }

func (f function[T]) send(ctx context.Context, d *document, argument any, watch string) (answer scriptAnswer[T], _ error) {
	invoke, err := f.invocation(ctx, d, argument, watch)
	if err != nil {
		return answer, err
	}
	text, err := d.frame.Run(ctx, "("+script.Global()+"?"+invoke+":"+strconv.Quote(absent)+")")
	if err == nil && text == absent {
		text, err = d.frame.Run(ctx, "("+script.Install()+","+invoke+")")
	}
	if d.answers = err == nil; err != nil {
		return answer, err
	}
	if bracketer, ok := d.frame.(Bracketer); ok {
		d.world = bracketer.World()
	}
	return f.read(ctx, d, text)
}

// invocation is the JavaScript that calls the function, where the script is installed.
func (f function[T]) invocation(ctx context.Context, d *document, argument any, watch string) (string, error) {
	_, takesObjects := d.frame.(Awaiter)
	call := scriptCall{newCallID(), string(f), argument, d.tab.session.refs.next, d.heardRef, watch, locatorsIn(ctx).missingFrom(d), takesObjects && f.readsPage()}
	request, err := json.Marshal(call, lenient, jsontext.EscapeForJS(true))
	return script.Global() + ".call(" + string(request) + ")", err
}

func (f function[T]) read(ctx context.Context, d *document, text string) (answer scriptAnswer[T], _ error) {
	if json.Unmarshal([]byte(text), &answer, lenient) != nil || !d.tab.session.refs.record(d, answer.NextRef) {
		return answer, Errorf(CodeScript, "The page interfered with the script that reads it. Reload the page, or use a Chromium session.")
	}
	secrets := &d.tab.session.secrets
	secrets.note(answer.Held)
	if shown := secrets.withoutCards(string(f), text); shown != text {
		if err := json.Unmarshal([]byte(shown), &answer, lenient); err != nil {
			return scriptAnswer[T]{}, err
		}
	}
	d.heardRef, d.page = answer.NextRef, answer.Page
	locatorsIn(ctx).take(d, answer.Locators)
	if answer.Fault != nil {
		return answer, answer.Fault.asError()
	}
	return answer, nil
}

// elementExpression is JavaScript for the element that has the ref.
func elementExpression(ref string) string {
	return script.Global() + ".element(" + strconv.Quote(ref) + ")"
}

// child returns the document inside the cross-origin frame that has the ref.
func (d *document) child(ctx context.Context, ref string) (*document, error) {
	// Finding a frame takes two round trips, so one that has answered under this ref is taken again.
	for _, known := range d.children {
		if known.ownerRef == ref && known.answers {
			return known, nil
		}
	}
	holder, err := capability[NodeHolder](d.frame, "anything inside a frame from another site")
	if err != nil {
		return nil, err
	}
	frame, err := holder.FrameInside(ctx, elementExpression(ref))
	if err != nil {
		return nil, err
	}
	if d.children[frame] == nil {
		if d.children == nil || len(d.children) >= maxChildFrames {
			d.children = map[Frame]*document{}
		}
		d.children[frame] = &document{frame: frame, tab: d.tab, parent: d}
	}
	d.children[frame].ownerRef = ref
	return d.children[frame], nil
}

// maxChildFrames bounds what a tab that keeps loading frames can make us remember.
const maxChildFrames = 2000
