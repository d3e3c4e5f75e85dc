package chromium

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// worldName names the isolated world in which the page script runs, out of the page's reach.
const worldName = "abrowse"

// A world is the isolated world of one document.
type world struct {
	session *cdp.Session
	id      runtime.ExecutionContextID
	// A new process counts ids from 1 again, so only this one is safe across a navigation.
	uniqueID string
}

// maxNavigationsDuringCall is how often a call follows a page that keeps redirecting.
const maxNavigationsDuringCall = 30

// world returns the frame's isolated world, and makes it if this document has none yet.
func (f *frame) world(ctx context.Context) (w world, err error) {
	all := &f.tab.frames
	var session *cdp.Session
	all.change(func() {
		for each := f; each != nil && session == nil; each = each.parent {
			if own := all.sessions[each.id]; own != nil && own.Err() == nil {
				session = own
			}
		}
		w = all.worlds[f.id]
	})
	if session == nil {
		session = f.tab.session
	}
	if w.session == session {
		return w, nil
	}
	if _, err = cdp.Call(ctx, session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: f.id, WorldName: worldName}); err != nil {
		return w, err
	}
	if all.change(func() { w = all.worlds[f.id] }); w.session == nil {
		return w, &cdp.Error{Message: "Execution context was destroyed."}
	}
	return w, nil
}

// inWorld runs commands in the frame's isolated world, and again in the next document's if this one goes.
func (f *frame) inWorld(ctx context.Context, commands func(context.Context, world) error) error {
	return f.tab.talk(ctx, func(ctx context.Context) (err error) {
		for range maxNavigationsDuringCall {
			var w world
			if w, err = f.world(ctx); err == nil {
				err = commands(ctx, w)
			}
			if !lostDocument(err) && (f.parent == nil || !errors.Is(err, cdp.ErrDetached)) {
				break
			}
			f.tab.frames.dropWorlds(func(each world) bool { return each == w })
		}
		if _, refused := errors.AsType[*cdp.Error](err); f.parent != nil && (refused || errors.Is(err, cdp.ErrDetached)) {
			return browser.Errorf(browser.CodeStaleRef, "The frame that held that element is gone. Take a new snapshot and use a ref from it.")
		}
		return err
	})
}

// The ways in which the browser says that a navigation overtook a command. They share one error code.
var (
	unknownWorld = []string{"Cannot find context", "uniqueContextId not found"}
	endedWorld   = []string{"Execution context was destroyed", "navigated or closed", "Promise was collected", "Not attached to an active page", "Cannot find default execution context"}
)

func lostDocument(err error) bool {
	return refusedWith(err, unknownWorld...) || refusedWith(err, endedWorld...)
}

func refusedWith(err error, signs ...string) bool {
	refusal, ok := errors.AsType[*cdp.Error](err)
	return ok && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(refusal.Message, sign) })
}

func (w world) begin(params runtime.EvaluateParams) cdp.Pending[runtime.EvaluateResult] {
	params.UniqueContextID = w.uniqueID
	return cdp.Begin(w.session, runtime.Evaluate, params)
}

func (w world) evaluate(ctx context.Context, params runtime.EvaluateParams) (*runtime.RemoteObject, error) {
	return resultOf(w.begin(params).Wait(ctx))
}

func resultOf(answer runtime.EvaluateResult, err error) (*runtime.RemoteObject, error) {
	if err == nil && answer.ExceptionDetails != nil {
		err = browser.Errorf(browser.CodeScript, "The page could not be read. Take a new snapshot.").Quoting(exceptionText(answer.ExceptionDetails))
	}
	return answer.Result, err
}

func textOf(value *runtime.RemoteObject, err error) (text string, _ error) {
	switch {
	case err != nil:
	case value.Type == "object":
		text = string(value.Value)
	default:
		err = json.Unmarshal(value.Value, &text, jsontext.AllowInvalidUTF8(true))
	}
	return text, err
}

func (f *frame) AwaitsPromises() {}

func (f *frame) Run(ctx context.Context, expression string) (text string, _ error) {
	err := f.inWorld(ctx, func(ctx context.Context, w world) (err error) {
		text, err = textOf(w.evaluate(ctx, runtime.EvaluateParams{Expression: expression, ReturnByValue: new(true), AwaitPromise: new(true), Silent: new(true)}))
		return err
	})
	return text, err
}
