package command

import (
	"context"

	"abrowse/browser"
)

// Press is the input of press.
type Press struct {
	Key    string `json:"key" arg:"" help:"A key or a chord: Enter, esc, cmd+k."`
	Target string `json:"target,omitzero" placeholder:"TARGET" help:"Focus this element first."`
}

func (p Press) target() browser.Target {
	if p.Target == "" {
		return browser.Focused()
	}
	return browser.Select(p.Target)
}

// Keys is the input of keyboard type and keyboard inserttext.
type Keys struct {
	Text string `json:"text" arg:"" rest:"" help:"The text."`
}

func (Keys) target() browser.Target { return browser.Focused() }

// VirtualKeys is the input of keyboard virtual.
type VirtualKeys struct {
	Text        string   `json:"text" arg:"" help:"The text, at most 1000 characters."`
	Submit      bool     `json:"submit,omitzero" help:"Press the submit key afterwards."`
	SubmitLabel string   `json:"submitLabel,omitzero" placeholder:"LABEL" help:"The submit key's label (default Enter)."`
	KeyRefs     []string `json:"keyRefs,omitzero" placeholder:"REF" help:"The key that is expected for each character; checked, not needed."`
}

// heldKeyInput is the input of keydown and keyup.
type heldKeyInput struct {
	Key string `json:"key" arg:"" help:"A key, such as Shift."`
}

func (heldKeyInput) target() browser.Target { return browser.Focused() }

type (
	heldKeyData struct {
		Down string `json:"keydown,omitzero"`
		Up   string `json:"keyup,omitzero"`
	}
	typeData struct {
		Typed string `json:"typed"`
	}
	pressData struct {
		Pressed string `json:"pressed"`
	}
	insertData struct {
		Inserted bool `json:"inserted"`
	}
)

func typed(text string, outcome browser.Outcome, err error) (Result, error) {
	return acted("Typed.", typeData{echo(text, outcome)}, outcome, err)
}

func echo(text string, outcome browser.Outcome) string {
	if outcome.Element.Secret {
		return browser.HiddenValue
	}
	return text
}

func init() {
	declare(Spec{Name: "press", Aliases: []string{"key"}, Group: groupAct, Effect: Interacts, Summary: "Press a key or a chord.", Example: "press Enter"},
		func(ctx context.Context, c *Call, in Press) (Result, error) {
			outcome, err := c.Browser.Press(ctx, in.target(), in.Key)
			return acted("Pressed.", pressData{echo(in.Key, outcome)}, outcome, err)
		})
	declare(Spec{Name: "keydown", Group: groupAct, Effect: Interacts, Summary: "Press a key, and hold it for the keys and clicks that follow.", Example: "keydown Shift"},
		func(ctx context.Context, c *Call, in heldKeyInput) (Result, error) {
			outcome, err := c.Browser.HoldKey(ctx, in.Key, true)
			return acted("The key is down.", heldKeyData{Down: echo(in.Key, outcome)}, outcome, err)
		})
	declare(Spec{Name: "keyup", Group: groupAct, Effect: Interacts, Summary: "Let go of a key.", Example: "keyup Shift"},
		func(ctx context.Context, c *Call, in heldKeyInput) (Result, error) {
			outcome, err := c.Browser.HoldKey(ctx, in.Key, false)
			return acted("The key is up.", heldKeyData{Up: echo(in.Key, outcome)}, outcome, err)
		})
	declare(Spec{Name: "keyboard type", Group: groupAct, Effect: Interacts, Summary: "Type key by key, wherever the focus is.", Example: `keyboard type "hello"`},
		func(ctx context.Context, c *Call, in Keys) (Result, error) {
			outcome, err := c.Browser.Type(ctx, in.target(), in.Text)
			return typed(in.Text, outcome, err)
		})
	declare(Spec{Name: "keyboard inserttext", Group: groupAct, Effect: Interacts, Summary: "Enter text at the focus in one piece, without key events.", Example: `keyboard inserttext "hello"`},
		func(ctx context.Context, c *Call, in Keys) (Result, error) {
			outcome, err := c.Browser.InsertText(ctx, in.Text)
			return acted("Inserted.", insertData{true}, outcome, err)
		})
	declare(Spec{Name: "keyboard virtual", Group: groupAct, Effect: Interacts, Summary: "Type on the page's on-screen keyboard, and show the page.", Example: "keyboard virtual THROW --submit"},
		func(ctx context.Context, c *Call, in VirtualKeys) (Result, error) {
			outcome, err := c.Browser.TypeVirtual(ctx, in.Text, browser.VirtualOptions{Submit: in.Submit, SubmitLabel: in.SubmitLabel, KeyRefs: in.KeyRefs})
			said := "Pressed every key. Check the result in the page below."
			if in.Submit {
				said = "Pressed every key, then the submit key. Check the result in the page below."
			}
			return acted(said, typeData{echo(in.Text, outcome)}, outcome, err)
		})
}
