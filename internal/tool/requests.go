package tool

import (
	"cmp"
	"strconv"
	"strings"

	"abrowse/browser"
	"abrowse/fakehome"
	"abrowse/internal/command"
)

const (
	maxSteps = 50
	// A model scrolls to see more, so it gets most of a screen.
	defaultScroll = 600
)

func invalid(format string, args ...any) error {
	return browser.Errorf(browser.CodeInvalidInput, format, args...)
}

func (in *OpenBrowser) fill(request *command.Request) error {
	if _, err := browser.Address(in.URL, true); err != nil {
		return err
	}
	if fakehome.IsPath(in.Profile) {
		return invalid("profile takes a profile's or a space's name, not a path.")
	}
	request.Step, request.Existing = command.NewStep("open", command.Open{URL: in.URL}), false
	request.Options.Profile = strings.TrimSpace(in.Profile)
	return nil
}

func (*CloseBrowser) fill(request *command.Request) error {
	request.Step = command.NewStep("close", command.Close{})
	return nil
}

func (in *InspectPage) fill(request *command.Request) (err error) {
	if in.Milliseconds != nil && strings.HasPrefix(in.Operation, "wait-") && in.Operation != "wait-for-time" {
		request.Options.Timeout = in.Milliseconds
	}
	request.Step, err = in.step()
	return err
}

func (in *InspectPage) step() (command.Step, error) {
	step := func(name string, input any) (command.Step, error) { return command.NewStep(name, input), nil }
	switch in.Operation {
	case "snapshot":
		return step("snapshot", command.Snapshot{Interactive: in.InteractiveOnly, URLs: in.IncludeURLs, Selector: in.Target, Find: in.Find, After: in.After})
	case "screenshot":
		return step("screenshot", command.Screenshot{Target: in.Target})
	case "read", "back", "forward", "reload", "console", "errors", "get-title", "get-url":
		return step(strings.Replace(in.Operation, "-", " ", 1), command.None{})
	case "tabs":
		return step("tab list", command.None{})
	case "wait-for-load":
		return step("wait", command.Wait{Load: cmp.Or(in.Target, "load")})
	case "wait-for-time":
		if in.Milliseconds == nil {
			return command.Step{}, invalid("wait-for-time needs milliseconds.")
		}
		return step("wait", command.Wait{Target: strconv.Itoa(*in.Milliseconds)})
	}
	if strings.TrimSpace(in.Target) == "" {
		return command.Step{}, invalid("%s needs a target.", in.Operation)
	}
	switch on := (command.On{Target: in.Target}); in.Operation {
	case "wait-for-selector":
		return step("wait", command.Wait{Target: in.Target})
	case "wait-for-text":
		return step("wait", command.Wait{Text: in.Target})
	case "wait-for-url":
		return step("wait", command.Wait{URL: in.Target})
	case "get-attribute":
		if in.Attribute == "" {
			return command.Step{}, invalid("get-attribute needs an attribute, such as href.")
		}
		return step("get attr", command.Attribute{On: on, Name: in.Attribute})
	default:
		return step(strings.Replace(in.Operation, "-", " ", 1), on)
	}
}

func (in *InteractWithPage) fill(request *command.Request) error {
	actions := in.Steps
	switch {
	case len(actions) == 0:
		actions = []Step{in.Step}
	case in.Step != Step{}:
		return invalid("Give either action, with its target and value, or steps; not both.")
	case len(actions) > maxSteps:
		return invalid("steps takes at most %d steps. Send the rest in another call.", maxSteps)
	}
	steps := make([]command.Step, len(actions))
	for i, action := range actions {
		var err error
		if steps[i], err = action.step(); err != nil && len(actions) > 1 {
			return browser.Prefixed(err, "No step ran, because of step %d.", i+1)
		} else if err != nil {
			return err
		}
	}
	in.run(request, steps...)
	return nil
}

func (a Step) step() (command.Step, error) {
	on, value := command.On{Target: a.Target}, *cmp.Or(a.Value, new(""))
	var name string
	var input any
	needsTarget, needsValue := true, false
	switch a.Action {
	case "":
		return command.Step{}, invalid("action is required, or steps with an action each.")
	case "click", "hover", "focus", "check", "uncheck":
		name, input = a.Action, on
	case "double-click":
		name, input = "dblclick", on
	case "scroll-into-view":
		name, input = "scrollintoview", on
	case "fill", "type":
		name, input, needsValue = a.Action, command.Enter{On: on, Text: value}, true
		if a.Action == "type" && a.Target == "" {
			name, input, needsTarget = "keyboard type", command.Keys{Text: value}, false
		}
	case "select":
		name, input, needsValue = "select", command.Select{On: on, Values: strings.Split(strings.TrimSpace(value), "\n")}, true
	case "press":
		name, input, needsTarget, needsValue = "press", command.Press{Key: value, Target: a.Target}, false, true
	case "scroll":
		name, input, needsTarget = "scroll", command.Scroll{Direction: a.Direction, Pixels: cmp.Or(a.Pixels, new(defaultScroll)), Selector: a.Target}, false
	case "accept-dialog":
		name, input, needsTarget = "dialog accept", command.Accept{Text: a.Value}, false
	case "dismiss-dialog":
		name, input, needsTarget = "dialog dismiss", command.None{}, false
	case "switch-tab":
		name, input = "tab", command.SwitchTab{Tab: a.Target}
	case "close-tab":
		name, input, needsTarget = "tab close", command.Tab{Tab: a.Target}, false
	case "claim-tab":
		name, input, needsTarget = "tab claim", command.Claim{Tab: a.Target}, false
	}
	if needsTarget && strings.TrimSpace(a.Target) == "" {
		return command.Step{}, invalid("%s needs a target.", a.Action)
	}
	if needsValue && a.Value == nil {
		return command.Step{}, invalid("%s needs a value.", a.Action)
	}
	return command.NewStep(name, input), nil
}

func (in *TypeWithKeyboard) fill(request *command.Request) error {
	in.run(request, command.NewStep("keyboard virtual", command.VirtualKeys{Text: in.Text, Submit: in.Submit, SubmitLabel: in.SubmitLabel, KeyRefs: in.KeyRefs}))
	return nil
}

func (a Asking) run(request *command.Request, steps ...command.Step) {
	request.Step = command.NewStep("steps", command.Steps{Steps: steps})
	if a.WaitAfterMs != nil {
		request.Options.MinWait = *a.WaitAfterMs
	}
}
