package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/session"
)

const groupReact = "React"

// ReactTree is the input of react tree.
type ReactTree struct {
	Find string `json:"find,omitzero" placeholder:"TEXT" help:"Only the components whose name holds this."`
}

// ReactInspect is the input of react inspect.
type ReactInspect struct {
	ID string `json:"id" arg:"" help:"A component's id from the tree, or its name."`
}

// ReactSuspense is the input of react suspense.
type ReactSuspense struct {
	OnlyDynamic bool `json:"onlyDynamic,omitzero" help:"Only the boundaries that are still waiting."`
}

type (
	treeData struct {
		Tree string `json:"tree"`
	}
	recordingData struct {
		Recording bool `json:"recording"`
	}
	rendersData struct {
		Report string `json:"report"`
		browser.Renders
	}
	suspenseData struct {
		Report     string             `json:"report"`
		Boundaries []browser.Boundary `json:"boundaries"`
	}
)

type rendersState struct {
	stop func(context.Context) (browser.Renders, error)
}

const maxShownComponents = 25

func init() {
	declare(Spec{Name: "react tree", Group: groupReact, Effect: Reads, Summary: "Show the page's React components.", Example: "react tree"},
		func(ctx context.Context, c *Call, in ReactTree) (Result, error) {
			tree, err := c.Browser.ReactTree(ctx, strings.TrimSpace(in.Find))
			return Result{Said: ifEmpty(tree, "No component matches."), PageText: tree, Data: treeData{tree}}, err
		})
	// State can hold a token under any name, so this is as strong as a script.
	declare(Spec{Name: "react inspect", Group: groupReact, Effect: Scripts, Summary: "Show a component's props, state, hooks and source.", Example: "react inspect 3"},
		func(ctx context.Context, c *Call, in ReactInspect) (Result, error) {
			component, err := c.Browser.ReactInspect(ctx, strings.Trim(in.ID, "# "))
			exchanges, _ := c.exchanges(ctx, false)
			component.Text = c.Browser.Hider(exchanges...).Text(component.Text)
			return Result{PageText: component.Text, Data: component}, err
		})
	declare(Spec{Name: "react renders start", Group: groupReact, Effect: Manages, Summary: "Begin to count renders.", Example: "react renders start"}, startRenders)
	declare(Spec{Name: "react renders stop", Group: groupReact, Effect: Manages, Summary: "Show which components rendered, how often and why.", Example: "react renders stop"}, stopRenders)
	declare(Spec{Name: "react suspense", Group: groupReact, Effect: Reads, Summary: "List the Suspense boundaries, and what each waits for.", Example: "react suspense"}, reactSuspense)
}

func startRenders(ctx context.Context, c *Call, _ None) (Result, error) {
	state := session.State[rendersState](c.Session)
	if state.stop != nil {
		return Result{}, alreadyRecording("react renders")
	}
	stop, err := c.Browser.RecordRenders(ctx)
	if err == nil {
		state.stop = stop
	}
	return Result{Said: "Counting the renders of this tab. A page load begins the count anew.", Data: recordingData{true}}, err
}

func stopRenders(ctx context.Context, c *Call, _ None) (Result, error) {
	state := session.State[rendersState](c.Session)
	if state.stop == nil {
		return Result{}, notRecording("react renders")
	}
	renders, err := state.stop(ctx)
	// The count is still in a page that is only busy.
	if code := browser.CodeOf(err); code != browser.CodeDialogOpen && code != browser.CodeTimeout {
		state.stop = nil
	}
	if err != nil {
		return Result{}, err
	}
	slices.SortStableFunc(renders.Components, func(a, b browser.RenderCount) int {
		return cmp.Or(b.Updates-a.Updates, cmp.Compare(b.Ms, a.Ms), b.Mounts-a.Mounts)
	})
	var lines []string
	for _, each := range renders.Components[:min(len(renders.Components), maxShownComponents)] {
		lines = append(lines, renderText(each))
	}
	if more := len(renders.Components) - maxShownComponents; more > 0 {
		lines = append(lines, fmt.Sprintf("… %d more components", more))
	}
	report := strings.Join(lines, "\n")
	return Result{Said: fmt.Sprintf("%s in %.1f s.", counted(renders.Commits, "commit"), renders.Ms/1000), PageText: report, Data: rendersData{report, renders}}, nil
}

func renderText(r browser.RenderCount) string {
	var facts []string
	for _, fact := range []struct {
		count int
		text  string
	}{
		{r.Mounts, counted(r.Mounts, "mount")}, {r.Updates, counted(r.Updates, "re-render")},
		{r.Avoidable, fmt.Sprintf("%d avoidable", r.Avoidable)}, {int(r.Ms * 10), fmt.Sprintf("%.1f ms", r.Ms)},
	} {
		if fact.count > 0 {
			facts = append(facts, fact.text)
		}
	}
	text := fmt.Sprintf("%s ×%d: %s", r.Name, r.Instances, strings.Join(facts, ", "))
	if len(r.Causes) > 0 {
		text += "; because of " + strings.Join(r.Causes, ", ")
	}
	return text
}

func reactSuspense(ctx context.Context, c *Call, in ReactSuspense) (Result, error) {
	all, err := c.Browser.ReactSuspense(ctx)
	waiting := slices.DeleteFunc(slices.Clone(all), func(b browser.Boundary) bool { return b.State == "resolved" })
	said := fmt.Sprintf("Suspense boundaries: %d, of which %d waiting.", len(all), len(waiting))
	if in.OnlyDynamic {
		all = waiting
	}
	lines := make([]string, len(all))
	for i, b := range all {
		lines[i] = fmt.Sprintf("#%d in %s: %s, around %s", b.ID, cmp.Or(b.Inside, "the root"), b.State, cmp.Or(strings.Join(b.Content, ", "), "no component"))
		if b.Fallback != "" {
			lines[i] += fmt.Sprintf("; shows %q", b.Fallback)
		}
	}
	report := strings.Join(lines, "\n")
	return Result{Said: said, PageText: report, Data: suspenseData{report, all}}, err
}
