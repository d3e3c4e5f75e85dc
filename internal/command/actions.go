package command

import (
	"slices"
	"strings"
)

// A policy may call a command by its name, its aliases, its first word, its category, or agent-browser's inner name for it.

// categories are agent-browser's, by a command's name or else its first word. The rest follow from the effect.
var categories = map[string]string{
	"tab new": "navigate", "window new": "navigate", "pushstate": "navigate", "diff url": "navigate",
	"click": "click", "dblclick": "click", "tap": "click", "mouse down": "click", "mouse up": "click",
	"fill": "fill", "type": "fill", "keyboard": "fill", "select": "fill", "check": "fill", "uncheck": "fill",
	"download": "download", "upload": "upload",
	"snapshot": "snapshot", "screenshot": "snapshot", "checkpoint": "snapshot", "record": "snapshot", "pdf": "snapshot", "diff": "snapshot",
	"scroll": "scroll", "scrollintoview": "scroll", "mouse wheel": "scroll",
	"wait": "wait", "read": "read", "network": "network",
	// What find then does, and the page that the others open first, is judged by itself.
	"find": "get", "a11y": "get", "vitals": "get",
}

var effectCategories = map[Effect]string{Reads: "get", Navigates: "navigate", Interacts: "interact", Scripts: "eval", Credentials: "state"}

// innerNames are those of agent-browser's that differ from the command's by more than spaces. The first is the one that it reports.
var innerNames = map[string]string{
	"open": "navigate launch", "eval": "evaluate evalhandle", "get html": "innerhtml", "get value": "inputvalue", "get attr": "getattribute",
	"get title": "title", "get url": "url", "get count": "count", "get box": "boundingbox", "get styles": "styles",
	"find": "find getbyrole getbytext getbylabel getbyplaceholder getbyalttext getbytitle getbytestid nth",
	"wait": "wait waitforurl waitforloadstate", "tab": "tab_switch", "mouse wheel": "wheel", "network route": "route", "network unroute": "unroute",
	"network requests": "requests", "network har start": "har_start", "network har stop": "har_stop", "cookies": "cookies_get",
	"network har reveal": "har_stop", "set viewport": "viewport", "set geo": "geolocation", "set offline": "offline", "set headers": "headers", "set credentials": "credentials",
}

// unguarded commands do nothing of their own, or must stay possible. A policy holds for them only where it names them.
var unguarded = []string{"close", "confirm", "deny", "session", "steps", "describe", "preview", "overview", "daemon"}

func (c *Command) firstWord() string {
	word, _, _ := strings.Cut(c.Name, " ")
	return word
}

func (c *Command) isUnguarded() bool { return slices.Contains(unguarded, c.firstWord()) }

// actionNames are all that a policy may call the command.
func (c *Command) actionNames() []string {
	names := slices.Concat(strings.Fields(innerNames[c.Name]), []string{c.Name, c.firstWord()}, c.Aliases)
	switch {
	case c.isUnguarded():
		return names
	case categories[c.Name] != "":
		return append(names, categories[c.Name])
	case categories[c.firstWord()] != "":
		return append(names, categories[c.firstWord()])
	}
	return append(names, effectCategories[c.Effect])
}

// effects are the command's own and, with some inputs, a greater one.
func (c *Command) effects(input any) []Effect {
	if escalator, ok := input.(Escalator); ok {
		return []Effect{c.Effect, escalator.escalation()}
	}
	return []Effect{c.Effect}
}

// actions returns the names of each thing that a call would do. A policy must allow them all.
func (c *Command) actions(input any) [][]string {
	actions := [][]string{c.actionNames()}
	if slices.Contains(c.effects(input), Scripts) {
		// Whatever runs a script can do all that eval can.
		actions = append(actions, append(Lookup("eval").actionNames(), map[string]string{"wait": "waitforfunction"}[c.Name]))
	}
	if wait, ok := input.(*Wait); ok && wait.Download {
		actions = append(actions, []string{"download", "waitfordownload"})
	}
	return actions
}

func allActionNames() []string {
	// The last are agent-browser's, for commands that abrowse lacks.
	names := strings.Fields("waitforfunction waitfordownload addscript addinitscript addstyle expose setcontent dispatch")
	for _, each := range declared {
		names = append(names, each.actionNames()...)
	}
	return names
}
