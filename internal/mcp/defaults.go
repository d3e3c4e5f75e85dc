package mcp

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"abrowse/internal/command"
)

// defaults are in every client's context at every turn, so a test holds their definitions to 8,000 characters.
func defaults() []tool {
	viewport := narrowed("browser_set_viewport", "Set the viewport's size.", "set viewport", "width", "height", "scale")
	viewport.effect = adjusts
	return []tool{
		composed("browser_navigate", "Open an address. Answers with the settled page, with refs to act on.", command.Navigates, navigateInput.steps, "open"),
		narrowed("browser_snapshot", "Show the page, with refs. Rarely needed after an action.", "snapshot", "interactive", "urls", "selector", "find", "after"),
		composed("browser_click", "Click an element. Like every action, it waits for the page and answers with what changed.", command.Interacts, clickInput.steps, "click"),
		composed("browser_type", "Replace a field's text.", command.Interacts, typeInput.steps, "fill", "type"),
		narrowed("browser_select", "Choose options of a list or a combobox.", "select", "target", "values"),
		narrowed("browser_press", "Press a key or a chord.", "press", "key", "target"),
		scrolling(),
		composed("browser_wait_for", "Wait for one thing that comes late. Actions wait by themselves.", command.Reads, waitInput.steps),
		narrowed("browser_screenshot", "Take a picture. To act, use a snapshot's refs.", "screenshot", "target", "full"),
		composed("browser_evaluate", "Run JavaScript in the page.", command.Scripts, evaluateInput.steps, "eval"),
		narrowed("browser_get_state", "Show the address, title, focus, open dialog and tabs.", "overview"),
		composed("browser_get_logs", "Show the latest console lines and uncaught errors.", command.Reads, logsInput.steps),
		viewport,
		narrowed("browser_go_back", "Go back a page.", "back"),
		narrowed("browser_go_forward", "Go forward a page.", "forward"),
		narrowed("browser_reload", "Reload the page.", "reload"),
		composed("browser_tabs", "List, open, switch or close tabs.", command.Interacts, tabsInput.steps, "tab", "tab list", "tab close"),
		composed("browser_dialog", "Answer the open confirm or prompt.", command.Interacts, dialogInput.steps, "dialog accept", "dialog dismiss"),
	}
}

func scrolling() tool {
	t := narrowed("browser_scroll", "Scroll the page or a container.", "scroll", "direction", "pixels", "selector")
	t.effect = adjusts
	return t
}

type navigateInput struct {
	URL string `json:"url" help:"http or https; a bare host will do."`
}

func (in navigateInput) steps() ([]command.Step, error) {
	if strings.TrimSpace(in.URL) == "" {
		return nil, invalid("url is empty. Give an address such as https://example.com.")
	}
	return one("open", command.Open{URL: in.URL})
}

type clickInput struct {
	command.Click
	Action string `json:"action,omitzero" oneof:"click,double-click,hover"`
}

func (in clickInput) steps() ([]command.Step, error) {
	switch in.Action {
	case "double-click":
		return one("dblclick", in.Click)
	case "hover":
		return one("hover", in.Click)
	}
	return one("click", in.Click)
}

type typeInput struct {
	command.On
	Text   string `json:"text"`
	Append bool   `json:"append,omitzero" help:"Type key by key, after what it holds."`
	Submit bool   `json:"submit,omitzero" help:"Press Enter afterwards."`
}

func (in typeInput) steps() ([]command.Step, error) {
	name := "fill"
	if in.Append {
		name = "type"
	}
	steps := []command.Step{command.NewStep(name, command.Enter{On: in.On, Text: in.Text})}
	if !in.Submit {
		return steps, nil
	}
	// Enter goes to the focus, since typing may have made the page replace the field.
	return one("steps", command.Steps{Steps: append(steps, command.NewStep("press", command.Press{Key: "Enter"}))})
}

type waitInput struct {
	Text   string `json:"text,omitzero" help:"Text to appear."`
	Target string `json:"target,omitzero" help:"An element."`
	State  string `json:"state,omitzero" oneof:"visible,hidden" help:"The target's."`
	URL    string `json:"url,omitzero" help:"A part of the address."`
	Ms     *int   `json:"ms,omitzero" range:"0,60000" help:"A time."`
}

func (in waitInput) steps() ([]command.Step, error) {
	conditions := 0
	for _, given := range []bool{in.Text != "", in.Target != "", in.URL != "", in.Ms != nil} {
		if given {
			conditions++
		}
	}
	if conditions != 1 || (in.State != "" && in.Target == "") {
		return nil, invalid("Give exactly one of text, target (with state), url and ms.")
	}
	if in.Ms != nil {
		in.Target = strconv.Itoa(*in.Ms)
	}
	return one("wait", command.Wait{Text: in.Text, Target: in.Target, State: in.State, URL: in.URL})
}

type evaluateInput struct {
	Script string `json:"script" help:"Its last value is the result; await works."`
}

var functionStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(async\s*)?(\(\s*\)\s*=>|function\s*\(\s*\))`)
})

func (in evaluateInput) steps() ([]command.Step, error) {
	// Other servers take a function, so models send one. Left uncalled it would do nothing, and succeed.
	if functionStart().MatchString(in.Script) {
		in.Script = "(" + strings.TrimRight(in.Script, "; \t\r\n") + "\n)()"
	}
	return one("eval", command.Eval{Script: []string{in.Script}})
}

type logsInput struct {
	Only string `json:"only,omitzero" oneof:"console,errors"`
}

func (in logsInput) steps() ([]command.Step, error) {
	if in.Only != "" {
		return one(in.Only, command.None{})
	}
	return []command.Step{command.NewStep("console", command.None{}), command.NewStep("errors", command.None{})}, nil
}

type tabsInput struct {
	Action string `json:"action" oneof:"list,new,switch,close"`
	Tab    string `json:"tab,omitzero" help:"An id such as t2, to switch to or close."`
	URL    string `json:"url,omitzero" help:"For new."`
}

func (in tabsInput) steps() ([]command.Step, error) {
	switch {
	case in.Action == "list" && in.Tab+in.URL == "":
		return one("tab list", command.None{})
	case in.Action == "new" && in.Tab == "":
		return one("tab new", command.Open{URL: in.URL})
	case in.Action == "switch" && in.Tab != "" && in.URL == "":
		return one("tab", command.SwitchTab{Tab: in.Tab})
	case in.Action == "close" && in.URL == "":
		return one("tab close", command.Tab{Tab: in.Tab})
	}
	return nil, invalid("switch needs tab, close may have tab, new may have url, and list takes neither.")
}

type dialogInput struct {
	Action string  `json:"action" oneof:"accept,dismiss"`
	Text   *string `json:"text,omitzero" help:"A prompt's answer."`
}

func (in dialogInput) steps() ([]command.Step, error) {
	if in.Action == "dismiss" {
		return one("dialog dismiss", command.None{})
	}
	return one("dialog accept", command.Accept{Text: in.Text})
}
