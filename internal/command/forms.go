package command

import (
	"context"

	"abrowse/browser"
)

// Enter is the input of fill and type.
type Enter struct {
	On
	Text  string `json:"text" arg:"" optional:"" rest:"" help:"The text."`
	Clear bool   `json:"clear,omitzero" help:"Empty the field first, as fill always does."`
	Delay int    `json:"delay,omitzero" range:"0,5000" placeholder:"MS" help:"Type key by key, with this pause between keys."`
}

// Select is the input of select.
type Select struct {
	On
	Values []string `json:"values" arg:"" sep:"none" help:"The options, by value or label."`
}

type (
	fillData struct {
		Filled string `json:"filled"`
	}
	focusData struct {
		Focused string `json:"focused"`
	}
	selectData struct {
		Selected []string `json:"selected"`
	}
	checkData struct {
		Checked   string `json:"checked,omitzero"`
		Unchecked string `json:"unchecked,omitzero"`
	}
)

func init() {
	declare(Spec{Name: "fill", Group: groupAct, Effect: Interacts, Summary: "Replace a field's text, and read it back.", Example: `fill @e3 "ida@example.com"`},
		func(ctx context.Context, c *Call, in Enter) (Result, error) {
			if in.Clear = true; in.Delay > 0 {
				return typeInto(ctx, c, in)
			}
			outcome, err := c.Browser.Fill(ctx, in.target(), in.Text)
			return acted("Filled.", fillData{in.Target}, outcome, err)
		})
	declare(Spec{Name: "type", Group: groupAct, Effect: Interacts, Summary: "Type key by key, after what a field holds.", Example: `type @e3 "hello"`}, typeInto)
	declare(Spec{Name: "focus", Group: groupAct, Effect: Interacts, Summary: "Give an element the keyboard focus.", Example: "focus @e3"},
		func(ctx context.Context, c *Call, in On) (Result, error) {
			outcome, err := c.Browser.Focus(ctx, in.target())
			return acted("Focused.", focusData{in.Target}, outcome, err)
		})
	declare(Spec{Name: "select", Group: groupAct, Effect: Interacts, Summary: "Choose options of a list or a combobox.", Example: "select @e4 Medium"},
		func(ctx context.Context, c *Call, in Select) (Result, error) {
			outcome, err := c.Browser.Choose(ctx, in.target(), in.Values...)
			return acted("Selected.", selectData{in.Values}, outcome, err)
		})
	declare(Spec{Name: "check", Group: groupAct, Effect: Interacts, Summary: "Turn a checkbox, radio button or switch on.", Example: "check @e5"},
		func(ctx context.Context, c *Call, in On) (Result, error) {
			outcome, err := c.Browser.SetChecked(ctx, in.target(), true)
			return acted("It is checked.", checkData{Checked: in.Target}, outcome, err)
		})
	declare(Spec{Name: "uncheck", Group: groupAct, Effect: Interacts, Summary: "Turn a checkbox or switch off.", Example: "uncheck @e5"},
		func(ctx context.Context, c *Call, in On) (Result, error) {
			outcome, err := c.Browser.SetChecked(ctx, in.target(), false)
			return acted("It is unchecked.", checkData{Unchecked: in.Target}, outcome, err)
		})
}

func typeInto(ctx context.Context, c *Call, in Enter) (Result, error) {
	outcome, err := c.Browser.Typing(browser.TypingStyle{Clear: in.Clear, Pause: milliseconds(in.Delay)}).Type(ctx, in.target(), in.Text)
	return typed(in.Text, outcome, err)
}
