package chromium

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

var _ browser.Bracketer = (*tab)(nil)

// bracketPatience is how long a page that has become busy may hold up the value of a script that has ended.
const bracketPatience = 2 * time.Second

func callersScript(script string) runtime.EvaluateParams {
	return runtime.EvaluateParams{Expression: script, ReturnByValue: new(true), AwaitPromise: new(true)}
}

func (t *tab) Evaluate(ctx context.Context, script string) (browser.Value, error) {
	answer, err := ask(ctx, t, runtime.Evaluate, callersScript(script))
	if awaitsAtTheTop(answer) {
		return t.evaluateAsConsole(ctx, script)
	}
	return valueOf(answer, err)
}

func awaitsAtTheTop(answer runtime.EvaluateResult) bool {
	return answer.ExceptionDetails != nil && strings.HasPrefix(exceptionText(answer.ExceptionDetails), "SyntaxError: await is only valid")
}

// Only the console's mode allows await at the top, and only the ordinary mode awaits a resulting promise.
func (t *tab) evaluateAsConsole(ctx context.Context, script string) (browser.Value, error) {
	params := callersScript(script)
	params.ReplMode = new(true)
	return valueOf(ask(ctx, t, runtime.Evaluate, params))
}

func (t *tab) World() (id string) {
	t.frames.change(func() { id = t.frames.worlds[t.frame.id].uniqueID })
	return id
}

// The page runs a session's commands in the order in which they were sent.
func (t *tab) EvaluateBetween(ctx context.Context, worldID, before, script, after string) (_ browser.Value, answers []string, _ error) {
	var w world
	params := callersScript(script)
	// The next document may have come unannounced, and the script must not run there unwatched.
	t.frames.change(func() { w, params.UniqueContextID = t.frames.worlds[t.frame.id], t.frames.pageWorld })
	if w.uniqueID != worldID || w.session != t.session || params.UniqueContextID == "" {
		return browser.Value{}, nil, nil
	}
	var answer runtime.EvaluateResult
	answers = make([]string, 2)
	err := t.talk(ctx, func(ctx context.Context) (err error) {
		first := w.begin(runtime.EvaluateParams{Expression: before, Silent: new(true)})
		middle := cdp.Begin(t.session, runtime.Evaluate, params)
		last := w.begin(runtime.EvaluateParams{Expression: after, Silent: new(true)})
		var errFirst error
		answers[0], errFirst = textOf(resultOf(first.Wait(ctx)))
		answer, err = middle.Wait(ctx)
		ctx, cancel := context.WithTimeout(ctx, bracketPatience)
		defer cancel()
		if text, _ := textOf(resultOf(last.Wait(ctx))); last.CameAfter(middle) {
			answers[1] = text
		}
		// The first command awaits nothing, so if its world was not found, the document had gone before the script came.
		if refusedWith(errFirst, unknownWorld...) && refusedWith(err, unknownWorld...) {
			answers = nil
		}
		return err
	})
	if awaitsAtTheTop(answer) {
		value, err := t.evaluateAsConsole(ctx, script)
		return value, []string{answers[0], ""}, err
	}
	value, err := valueOf(answer, err)
	return value, answers, err
}

func valueOf(answer runtime.EvaluateResult, err error) (browser.Value, error) {
	refusal, refused := errors.AsType[*cdp.Error](err)
	switch {
	case lostDocument(err):
		return browser.Value{}, browser.ErrScriptNavigated
	case refused:
		return browser.Value{}, browser.ErrScriptNotData.Quoting(refusal.Message)
	case err != nil:
		return browser.Value{}, err
	case answer.ExceptionDetails != nil:
		return browser.Value{}, browser.ErrScriptThrew.Quoting(exceptionText(answer.ExceptionDetails))
	case len(answer.Result.Value) == 0 && answer.Result.Subtype != "null":
		return browser.Value{JSON: jsontext.Value("null"), Unserializable: cmp.Or(string(answer.Result.UnserializableValue), string(answer.Result.Type))}, nil
	case len(answer.Result.Value) == 0:
		return browser.Value{JSON: jsontext.Value("null")}, nil
	}
	return browser.Value{JSON: answer.Result.Value}, nil
}

func exceptionText(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	return cut(objectText(details.Exception), maxLogLine)
}
