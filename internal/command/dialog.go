package command

import (
	"context"

	"abrowse/browser"
)

// Accept is the input of dialog accept.
type Accept struct {
	Text *string `json:"text,omitzero" arg:"" optional:"" help:"The answer to a prompt."`
}

type (
	dialogData struct {
		HasDialog bool `json:"hasDialog"`
		*browser.Dialog
	}
	answerData struct {
		Handled  bool `json:"handled"`
		Accepted bool `json:"accepted"`
	}
)

func init() {
	declare(Spec{Name: "dialog accept", Group: groupTabs, Effect: Interacts, Summary: "Answer the open confirm or prompt with OK.", Example: "dialog accept"},
		func(ctx context.Context, c *Call, in Accept) (Result, error) {
			outcome, err := c.Browser.AnswerDialog(ctx, true, in.Text)
			return acted("Accepted.", answerData{true, true}, outcome, err)
		})
	declare(Spec{Name: "dialog dismiss", Group: groupTabs, Effect: Interacts, Summary: "Answer the open confirm or prompt with Cancel.", Example: "dialog dismiss"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			outcome, err := c.Browser.AnswerDialog(ctx, false, nil)
			return acted("Dismissed.", answerData{true, false}, outcome, err)
		})
	declare(Spec{Name: "dialog status", Group: groupTabs, Effect: Reads, Summary: "Show the dialog that blocks the page, if any.", Example: "dialog status"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			dialog, err := c.Browser.Dialog(ctx)
			if dialog == nil {
				return Result{Said: "No dialog is open.", Data: dialogData{}}, err
			}
			return Result{PageText: dialog.String(), Notes: []string{c.Request.Phrases.AnswerDialog}, Data: dialogData{true, dialog}}, err
		})
}
