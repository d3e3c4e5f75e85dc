package command

import (
	"cmp"
	"context"
	"encoding/base64"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

// Eval is the input of eval.
type Eval struct {
	Script []string `json:"script,omitzero" arg:"" optional:"" sep:"none" help:"JavaScript; its last value is the result."`
	Base64 bool     `json:"base64,omitzero" name:"base64" short:"b" help:"The script is in base64."`
	Stdin  bool     `json:"-" help:"Read the script from standard input."`
}

// A StdinReader is an input that the command line completes from standard input.
type StdinReader interface {
	TakeStdin(read func() ([]byte, error)) error
}

// TakeStdin reads the script if --stdin asks for that.
func (e *Eval) TakeStdin(read func() ([]byte, error)) error {
	if !e.Stdin {
		return nil
	}
	script, err := read()
	e.Script = []string{string(script)}
	return err
}

type evalData struct {
	Origin string `json:"origin"`
	browser.Value
}

func init() {
	declare(Spec{Name: "eval", Group: groupDebug, Effect: Scripts, Summary: "Run JavaScript in the page.", Example: `eval "document.links.length"`}, eval)
}

func eval(ctx context.Context, c *Call, in Eval) (Result, error) {
	script := strings.Join(in.Script, " ")
	if in.Base64 {
		decoded, err := base64.StdEncoding.DecodeString(strings.TrimSpace(script))
		if err != nil {
			return Result{}, invalid("The script is not valid base64. Encode it again, or leave out --base64.")
		}
		script = string(decoded)
	}
	if strings.TrimSpace(script) == "" {
		return Result{}, invalid("The script is empty. Give some JavaScript, such as document.title.")
	}
	value, err := c.Browser.Evaluate(ctx, script)
	// Reformatting writes the escapes that the browser sends as the characters that they stand for.
	shown := value.JSON.Clone()
	_ = shown.Format(jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
	return Result{Warning: value.Caveat, PageText: cmp.Or(value.Unserializable, string(shown)), Data: evalData{c.address(ctx), value}}, err
}
