package chromium

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

func (t *tab) Evaluate(ctx context.Context, script string) (browser.Value, error) {
	params := runtime.EvaluateParams{Expression: script, ReturnByValue: new(true), AwaitPromise: new(true)}
	answer, err := ask(ctx, t, runtime.Evaluate, params)
	// Only the console's mode allows await at the top, and only the ordinary mode awaits a resulting promise.
	if err == nil && answer.ExceptionDetails != nil && strings.HasPrefix(exceptionText(answer.ExceptionDetails), "SyntaxError: await is only valid") {
		params.ReplMode = new(true)
		answer, err = ask(ctx, t, runtime.Evaluate, params)
	}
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
