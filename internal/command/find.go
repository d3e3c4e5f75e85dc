package command

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"abrowse/browser"
)

// Find is the input of find.
type Find struct {
	Locator string   `json:"locator" arg:"" oneof:"role,text,label,placeholder,alt,title,testid,first,last,nth" help:"role, text, label, placeholder, alt, title, testid, first, last or nth."`
	Words   []string `json:"words" arg:"" name:"value-action-text" sep:"none" help:"What to look for (for nth: an index from 0, then a selector); then click, fill, type, check, uncheck, hover, focus or text; then any text."`
	Name    string   `json:"name,omitzero" placeholder:"NAME" help:"With role, the accessible name."`
	Exact   bool     `json:"exact,omitzero" help:"Match the whole text, in its letter case."`
}

func init() {
	declare(Spec{
		Name: "find", Group: groupAct, Effect: Interacts,
		Summary: "Find an element by what it says, and act on it.", Example: "find role button click --name Save",
	}, find)
}

func find(ctx context.Context, c *Call, in Find) (Result, error) {
	target, rest, err := in.parse()
	if err != nil {
		return Result{}, err
	}
	action := findAction{Name: "click"}
	if len(rest) > 0 {
		action.Name, rest = rest[0], rest[1:]
	}
	if err := CheckValues(&action); err != nil {
		return Result{}, err
	}
	if takesText := action.Name == "fill" || action.Name == "type"; takesText != (len(rest) > 0) {
		return Result{}, invalid("After fill and type comes the text; after the other actions, nothing.")
	}
	element, err := c.Browser.Describe(ctx, target)
	if err != nil {
		return Result{}, err
	}
	on := On{"@" + element.Ref}
	step := NewStep(cmp.Or(map[string]string{"text": "get text"}[action.Name], action.Name), on)
	if len(rest) > 0 {
		step = NewStep(action.Name, Enter{On: on, Text: strings.Join(rest, " ")})
	}
	return c.run(ctx, step)
}

type findAction struct {
	Name string `json:"action" oneof:"click,fill,type,check,uncheck,hover,focus,text"`
}

func (in Find) parse() (target browser.Target, rest []string, _ error) {
	rest = in.Words
	nth := map[string]int{"last": -1}[in.Locator]
	if in.Locator == "nth" && len(rest) > 0 {
		var err error
		if nth, err = strconv.Atoi(rest[0]); err != nil {
			return target, nil, invalid("nth takes an index from 0, then a selector.")
		}
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return target, nil, invalid("find %s needs something to look for.", in.Locator)
	}
	target = browser.Target{By: in.Locator, Value: rest[0], Name: in.Name, Exact: in.Exact}
	if in.Locator == "first" || in.Locator == "last" || in.Locator == "nth" {
		target = browser.Select(rest[0])
		target.Nth = &nth
	}
	return target, rest[1:], nil
}
