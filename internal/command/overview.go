package command

import (
	"context"
	"fmt"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

func init() {
	declare(Spec{Name: "overview", Effect: Reads, Summary: "Say where the session stands: its page, focus, dialog and tabs."}, overview)
}

func overview(ctx context.Context, c *Call, _ None) (Result, error) {
	info, _ := c.Sessions.Lookup(c.Session.Name)
	result := Result{Said: fmt.Sprintf("Session %q runs in %s.", info.Name, info.Browser)}
	if c.onOwnLogins() {
		result.Said += " It has the person's own logins."
	}
	tabs, err := listTabs(ctx, c, None{})
	if err != nil || tabs.PageText == "" {
		return tabs, err
	}
	// A tab that cannot answer is when the list of the others matters most.
	var lines []string
	if dialog, _ := c.Browser.Dialog(ctx); dialog != nil {
		lines = []string{pageHeading(c.Browser.LastPage(ctx)), dialog.String()}
		result.Notes = []string{"A dialog is blocking the page. " + c.Request.Phrases.AnswerDialog}
	} else if page, err := c.Browser.Page(ctx); err != nil {
		result.Notes = []string{browser.AsError(err).Message}
	} else {
		lines = []string{pageHeading(page)}
		if focus, err := c.Browser.Describe(browser.AtOnce(ctx), browser.Focused()); err == nil && focus.Role != "body" {
			lines = append(lines, "focus: "+elementText(focus)+" [ref="+focus.Ref+"]")
		}
	}
	result.PageText = boundary.Lines(append(lines, "tabs:", tabs.PageText)...)
	return result, nil
}
