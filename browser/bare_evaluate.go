package browser

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"abrowse/internal/basic"
)

type evaluateRequest struct {
	ID     string `json:"id"`
	Source string `json:"source"`
}

type evaluation struct {
	State string `json:"state"`
	Text  string `json:"text"`
	Apart bool   `json:"apart"`
}

const (
	evaluate  function[evaluation] = "evaluate"
	evaluated function[evaluation] = "evaluated"
)

func (b *bareTab) Evaluate(ctx context.Context, source string) (Value, error) {
	if _, err := doNothing.call(ctx, b.owner.top, nil); err != nil {
		return Value{}, err
	}
	request := evaluateRequest{ID: newCallID(), Source: source}
	result, err := evaluate.once(ctx, b, literal(request))
	if err == nil && result.State == "refused" {
		result, err = b.evaluateWithoutEval(ctx, request, result.Text)
	}
	for err == nil && result.State == "running" {
		if err = basic.Sleep(ctx, pollPause); err == nil {
			result, err = evaluated.once(ctx, b, literal(evaluateRequest{ID: request.ID}))
		}
	}
	value := Value{JSON: jsontext.Value("null")}
	if result.Apart {
		value.Caveat = "This page's security policy kept the script from the page's own variables: it saw the document alone."
	}
	switch {
	case isReplacement(err) || result.State == "lost":
		return Value{}, ErrScriptNavigated
	case err != nil:
		return Value{}, err
	case result.State == "thrown":
		return Value{}, Errorf(CodeScript, "%s", strings.TrimSpace(ErrScriptThrew.Message+" "+value.Caveat)).Quoting(result.Text)
	case result.State == "unserializable":
		value.Unserializable = result.Text
	case result.State == "value" && jsontext.Value(result.Text).IsValid(lenient):
		value.JSON = jsontext.Value(result.Text)
	default:
		return Value{}, ErrScriptNotData.Quoting(result.Text)
	}
	return value, nil
}

// evaluateWithoutEval sends the script as part of the call's own source, which no page's policy forbids.
func (b *bareTab) evaluateWithoutEval(ctx context.Context, request evaluateRequest, refusal string) (evaluation, error) {
	function, err := asFunction(request.Source)
	if err != nil {
		if !strings.HasPrefix(refusal, "SyntaxError") {
			refusal, _, _ = strings.Cut("SyntaxError: "+err.Error(), "\n")
		}
		return evaluation{State: "thrown", Text: refusal}, nil
	}
	result, err := evaluate.once(ctx, b, "Object.assign("+literal(request)+",{literal:"+function+"})")
	// The tab has just answered, so it is this source that the browser cannot read.
	if CodeOf(err) == CodeUnsupported {
		return evaluation{State: "thrown", Text: "SyntaxError: the browser refused the script"}, nil
	}
	return result, err
}

// asFunction rewrites a script as a function that returns its last expression.
// What it writes comes from the syntax tree, so no script can reach outside the function.
func asFunction(source string) (string, error) {
	tree, err := js.Parse(parse.NewInputString(source), js.Options{})
	if err != nil {
		return "", err
	}
	if last := len(tree.List) - 1; last >= 0 {
		switch statement := tree.List[last].(type) {
		case *js.ExprStmt:
			tree.List[last] = &js.ReturnStmt{Value: &js.GroupExpr{X: statement.Value}}
		case *js.DirectivePrologueStmt:
			tree.List[last] = &js.ReturnStmt{Value: &js.LiteralExpr{TokenType: js.StringToken, Data: statement.Value}}
		}
	}
	function := "function(){" + tree.JSString() + "\n}"
	if strings.Contains(source, "await") {
		function = "async " + function
	}
	return function, nil
}
