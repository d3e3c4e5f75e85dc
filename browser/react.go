package browser

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser/script"
)

// A Preloader is a Tab that can run a script before the own scripts of each page that it goes on to load.
type Preloader interface {
	Preload(ctx context.Context, script string) (stop func(), err error)
}

// A Component is a mounted React component. All of it is page text.
type Component struct {
	// Text has its props, state, hooks and contexts.
	Text string `json:"text"`
	// Source is the file, line and column that created it, or null in a production build.
	Source jsontext.Value `json:"source"`
}

// A Boundary is a Suspense element.
type Boundary struct {
	ID int `json:"id"`
	// State is suspended, resolved or "not hydrated".
	State string `json:"state"`
	// Inside is the component around it, and Content those that it waits for.
	Inside   string   `json:"inside"`
	Content  []string `json:"content"`
	Fallback string   `json:"fallback"`
}

// Renders is what React did during a recording.
type Renders struct {
	Ms         float64       `json:"ms"`
	Commits    int           `json:"commits"`
	Components []RenderCount `json:"components"`
}

// A RenderCount is the renders of all the components of one name.
type RenderCount struct {
	Name      string `json:"name"`
	Instances int    `json:"instances"`
	Mounts    int    `json:"mounts"`
	Updates   int    `json:"updates"`
	// Avoidable are the updates for which nothing had changed, or only the identity of a function.
	Avoidable int `json:"avoidable"`
	// Ms is the time in the component itself; 0 in a production build.
	Ms     float64  `json:"ms"`
	Causes []string `json:"causes"`
}

type reactRequest struct {
	Name string `json:"name"`
}

func callReact[T any](ctx context.Context, page Evaluator, function, name string) (T, error) {
	return callTool[T](ctx, func(ctx context.Context, expression string) (text string, _ error) {
		value, err := page.Evaluate(ctx, expression)
		// Anything but a string fails as the tool's answer.
		_ = json.Unmarshal(value.JSON, &text, lenient)
		return text, err
	}, script.React, function, reactRequest{name})
}

// A reactTab runs scripts in the page's own world, and waits for their promises.
type reactTab interface {
	Evaluator
	Preloader
}

func askReact[T any](ctx context.Context, b *Browser, function, name string) (T, error) {
	return Use(ctx, b, "React inspection", func(ctx context.Context, page reactTab) (T, error) {
		return callReact[T](ctx, page, function, name)
	})
}

// ReactTree lists the mounted components with their ids, or only those whose name holds the text.
func (b *Browser) ReactTree(ctx context.Context, name string) (string, error) {
	return askReact[string](ctx, b, "tree", name)
}

// ReactInspect describes the component with an id, or the first with a name.
func (b *Browser) ReactInspect(ctx context.Context, idOrName string) (Component, error) {
	return askReact[Component](ctx, b, "inspect", idOrName)
}

// ReactSuspense lists the Suspense boundaries.
func (b *Browser) ReactSuspense(ctx context.Context) ([]Boundary, error) {
	return askReact[[]Boundary](ctx, b, "suspense", "")
}

// RecordRenders begins to count the renders of the current tab. A new page begins the count anew.
func (b *Browser) RecordRenders(ctx context.Context) (stop func(context.Context) (Renders, error), _ error) {
	_, err := Use(ctx, b, "React inspection", func(ctx context.Context, page reactTab) (none struct{}, err error) {
		if _, err = callReact[struct{}](ctx, page, "start", ""); err != nil {
			return none, err
		}
		unload, err := page.Preload(ctx, "if(window===top){"+script.React.Install()+";"+script.React.Entry()+`("start")}`)
		stop = func(ctx context.Context) (Renders, error) {
			unload()
			return inTurn(ctx, b, func(ctx context.Context) (Renders, error) { return callReact[Renders](ctx, page, "stop", "") })
		}
		return none, err
	})
	return stop, err
}
