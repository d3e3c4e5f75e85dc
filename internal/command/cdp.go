package command

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// CDP is the input of cdp.
type CDP struct {
	Method string `json:"method" arg:"" help:"Such as Emulation.setCPUThrottlingRate."`
	Params string `json:"params,omitzero" arg:"" optional:"" help:"A JSON object."`
}

type cdpData struct {
	Result jsontext.Value `json:"result,omitzero"`
	Path   string         `json:"path,omitzero"`
}

func init() {
	declare(Spec{Name: "cdp", Group: groupDebug, Effect: Scripts, Summary: "Send a DevTools Protocol command to the current tab.", Example: `cdp Emulation.setCPUThrottlingRate '{"rate": 4}'`}, sendCDP)
}

func sendCDP(ctx context.Context, c *Call, in CDP) (Result, error) {
	params := jsontext.Value(cmp.Or(strings.TrimSpace(strings.TrimPrefix(in.Params, "\ufeff")), "{}"))
	if !params.IsValid() || params.Kind() != '{' {
		return Result{}, invalid(`The parameters are not a JSON object. Write them as {"name": 1}.`)
	}
	result, err := c.Browser.CDP(ctx, strings.TrimSpace(in.Method), params)
	if err != nil {
		return Result{}, err
	}
	if most := c.Request.Options.maxOutput(); most > 0 && len(result) > most {
		path, err := c.save("", "cdp", ".json", []byte(c.Browser.Hider().Values(string(result))))
		return Result{Said: "The result is " + byteSize(float64(len(result))) + ", and is saved to " + path, Data: cdpData{Path: path}}, err
	}
	return Result{PageText: string(result), Data: cdpData{Result: result}}, nil
}
