package command

import (
	"context"

	"abrowse/browser"
)

type clipboardData struct {
	Text    *string `json:"text,omitzero"`
	Written *string `json:"written,omitzero"`
	Copied  bool    `json:"copied,omitzero"`
	Pasted  bool    `json:"pasted,omitzero"`
}

// In a browser with a window the clipboard is the person's, and may hold a password: hence the effects.
func init() {
	declare(Spec{Name: "clipboard read", Aliases: []string{"clipboard"}, Group: groupStorage, Effect: Credentials, Summary: "Show the clipboard's text.", Example: "clipboard read"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			text, err := c.Browser.ReadClipboard(ctx)
			return c.quoted(text, clipboardData{Text: &text}, err)
		})
	declare(Spec{Name: "clipboard write", Group: groupStorage, Effect: Credentials, Summary: "Put text on the clipboard.", Example: `clipboard write "hello"`},
		func(ctx context.Context, c *Call, in Keys) (Result, error) {
			return Result{Said: "It is on the clipboard.", Data: clipboardData{Written: &in.Text}}, c.Browser.WriteClipboard(ctx, in.Text)
		})
	declare(Spec{Name: "clipboard copy", Group: groupStorage, Effect: Interacts, Summary: "Copy the selection.", Example: "clipboard copy"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			outcome, err := c.Browser.Press(ctx, browser.Focused(), "mod+c")
			return acted("Pressed the shortcut for copying.", clipboardData{Copied: true}, outcome, err)
		})
	declare(Spec{Name: "clipboard paste", Group: groupStorage, Effect: Interacts, Summary: "Paste at the focus.", Example: "clipboard paste"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			outcome, err := c.Browser.Press(ctx, browser.Focused(), "mod+v")
			return acted("Pressed the shortcut for pasting.", clipboardData{Pasted: true}, outcome, err)
		})
}
