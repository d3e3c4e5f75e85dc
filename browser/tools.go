package browser

import (
	"context"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser/script"
)

// A runner evaluates an expression whose value is a string, or a promise of one.
type runner func(ctx context.Context, expression string) (string, error)

// callTool calls a function of a tool, and sends the tool first if the document lacks it.
func callTool[T any](ctx context.Context, run runner, tool script.Tool, name string, argument any) (T, error) {
	var answer scriptAnswer[T]
	encoded, err := json.Marshal(argument, lenient, jsontext.EscapeForJS(true))
	if err != nil {
		return answer.Value, err
	}
	invoke := tool.Entry() + "(" + strconv.Quote(name) + "," + string(encoded) + ")"
	text, err := run(ctx, "("+tool.Entry()+"?"+invoke+":"+strconv.Quote(absent)+")")
	if err == nil && text == absent {
		text, err = run(ctx, "("+tool.Install()+","+invoke+")")
	}
	switch {
	case err != nil:
	case json.Unmarshal([]byte(text), &answer, lenient) != nil:
		err = Errorf(CodeScript, "The page interfered with the script that reads it. Reload the page.")
	case answer.Fault != nil:
		err = answer.Fault.asToolError()
	}
	return answer.Value, err
}

func (f *fault) asToolError() *Error {
	switch f.Reason {
	case "tag":
		return Errorf(CodeInvalidInput, "axe-core does not know one of those tags. The usual ones follow.").Quoting(f.Detail)
	case "noReact":
		return Errorf(CodeNotFound, "The page has no React root. Open a page that uses React 17 or later, and let it render.")
	case "noComponent":
		return Errorf(CodeNotFound, "No mounted component has that id or name. Show the React tree, and use one from it.")
	case "notRecording":
		return Errorf(CodeNotFound, "This page was not being recorded. Start again.")
	}
	return f.asError()
}

// refOf returns "" for an element that has gone since a tool named it.
func (d *document) refOf(ctx context.Context, selector string) string {
	element, _ := describeElement.call(ctx, d, targeted{Target{By: "css", Value: selector}})
	return element.Ref
}

// A Vital is one of Google's Web Vitals, in milliseconds except for CLS.
type Vital struct {
	Value float64 `json:"value"`
	// Rating is good, needs-improvement or poor.
	Rating string `json:"rating"`
	// Element is the selector of what was largest, shifted most or answered slowest.
	Element string `json:"element,omitzero"`
	Ref     string `json:"ref,omitzero"`
	// URL and Size are the largest paint's.
	URL   string  `json:"url,omitzero"`
	Size  float64 `json:"size,omitzero"`
	Parts []struct {
		Name string  `json:"name"`
		Ms   float64 `json:"ms"`
	} `json:"parts,omitzero"`
	Shifts []LayoutShift `json:"shifts,omitzero"`
}

// A LayoutShift is one unexpected move of the layout.
type LayoutShift struct {
	StartTime float64 `json:"startTime"`
	Value     float64 `json:"value"`
}

// Vitals returns TTFB, FCP, LCP, CLS and INP by name, as far as the current page has them.
func (b *Browser) Vitals(ctx context.Context) (map[string]Vital, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (map[string]Vital, error) {
		if _, err := capability[Awaiter](t.Tab, "Web Vitals"); err != nil {
			return nil, err
		}
		all, err := callTool[map[string]Vital](ctx, t.top.frame.Run, script.Vitals, "read", nil)
		for name, vital := range all {
			if vital.Element != "" {
				vital.Ref = t.top.refOf(ctx, vital.Element)
				all[name] = vital
			}
		}
		return all, err
	})
}
