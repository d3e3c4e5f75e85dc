package command

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/policy"
	"abrowse/internal/session"
)

// A rulebook is the policies that hold for one request: the session's and the request's own.
type rulebook struct {
	policies []policy.Policy
	// unreadable is the failure of a file, which allows nothing.
	unreadable error
}

// readRulebook reads the files anew for each request, so that a change takes effect at once.
func (c *Call) readRulebook() (book rulebook) {
	request := c.Request
	kept, err := c.Sessions.Guards(request.Options.Session)
	book.unreadable = err
	var files []string
	for _, source := range []session.Binding{kept, request.Options.Anchored(request.Dir), request.Preferences.Anchored(request.Dir)} {
		if source.ConfirmActions != "" {
			book.policies = append(book.policies, policy.Confirming(source.ConfirmActions))
		}
		if source.ActionPolicy == "" || slices.Contains(files, source.ActionPolicy) {
			continue
		}
		files = append(files, source.ActionPolicy)
		read, err := policy.Read(source.ActionPolicy)
		if book.policies = append(book.policies, read); err != nil {
			book.unreadable = err
		}
	}
	return book
}

// judge returns the strictest verdict, and for a denial the error.
func (book rulebook) judge(command *Command, input any) (verdict policy.Verdict, _ error) {
	if book.unreadable != nil && !command.isUnguarded() {
		return policy.Deny, book.unreadable
	}
	for _, each := range book.policies {
		judge := each.Judge
		if command.isUnguarded() {
			judge = each.JudgeNamed
		}
		for _, names := range command.actions(input) {
			if verdict = max(verdict, judge(names...)); verdict == policy.Deny {
				return verdict, browser.Errorf(policy.CodeDenied, "The action '%s' is denied by the policy, so nothing was done. Do without it, or ask the person to allow it.", names[0])
			}
		}
	}
	return verdict, nil
}

// warning tells of a misspelt name, which would otherwise guard nothing in silence.
func (book rulebook) warning() string {
	var strays []string
	for _, each := range book.policies {
		strays = append(strays, each.Strays(allActionNames())...)
	}
	if slices.Sort(strays); len(strays) == 0 {
		return ""
	}
	return fmt.Sprintf("No action is called %.200q, so denying or confirming it has no effect.", strings.Join(slices.Compact(strays), ", "))
}

// permit is the gate through which every command and every step passes.
func (c *Call) permit(ctx context.Context, command *Command, input any) error {
	verdict, err := c.rulebook.judge(command, input)
	if err != nil || verdict == policy.Allow || c.rehearsing {
		return err
	}
	confirmed := c.confirmed
	if confirmed == nil {
		return c.askToConfirm(ctx, command, input)
	}
	// A confirmation is for one action, and not for the steps within it.
	c.confirmed = nil
	return confirmed.stillHolds(ctx, c)
}
