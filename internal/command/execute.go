package command

import (
	"cmp"
	"context"
	"reflect"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/paths"
	"abrowse/internal/session"
)

// Execute runs a request. Every reply, a failure too, leaves through the boundary here.
func Execute(ctx context.Context, sessions *session.Manager, request Request) boundary.Reply {
	call := &Call{Request: request, Sessions: sessions}
	rules := request.Rules()
	result, err := call.execute(ctx, &rules)
	if err != nil {
		return boundary.Seal(call.failure(err), rules)
	}
	return boundary.Seal(call.draft(result), rules)
}

// Rules returns how the request's reply is sealed, as far as the request says.
func (r Request) Rules() boundary.Rules {
	fenced := r.Options.ContentBoundaries
	return boundary.Rules{Format: r.Format, Unfenced: fenced != nil && !*fenced, MaxOutput: max(r.Options.maxOutput(), 0)}
}

// Check refuses a request that could never run, so that a front end need not start a daemon for it.
func (r *Request) Check() (err error) {
	if r.Options.Session, err = paths.CheckName("session", r.Options.Session); err != nil {
		return err
	}
	if r.Options.Namespace, err = paths.CheckName("namespace", r.Options.Namespace); err != nil {
		return err
	}
	if _, err := r.Options.idle(); err != nil {
		return err
	}
	return CheckValues(&r.Options)
}

func (c *Call) execute(ctx context.Context, rules *boundary.Rules) (result Result, _ error) {
	if err := c.Request.Check(); err != nil {
		return result, err
	}
	command, input, err := c.Request.decode()
	if err != nil {
		return result, err
	}
	if err := c.checkSessionID(); err != nil {
		return result, err
	}
	if command.scopeFor(input) == OnDaemon {
		result, err = c.invoke(ctx, command, input)
		rules.Address = c.source
		return result, err
	}
	err = c.Sessions.Use(ctx, c.Request.claim(command), func(s *session.Session) (err error) {
		c.Session, c.Browser = s, s.Browser.With(c.Request.settings())
		if err = c.applyColorScheme(ctx); err == nil {
			result, err = c.invoke(ctx, command, input)
		}
		rules.Address, rules.Secrets = cmp.Or(c.source, s.Browser.LastPage(ctx).URL), s.Browser.Secrets()
		return err
	})
	return result, err
}

// invoke is the one way into a handler, for a request and for each step of a batch.
func (c *Call) invoke(ctx context.Context, command *Command, input any) (Result, error) {
	if err := c.confine(command, input); err != nil {
		return Result{}, err
	}
	return c.watched(ctx, command, input)
}

func (s Step) decode() (*Command, any, error) {
	command := Lookup(s.Command)
	if command == nil {
		return nil, nil, browser.Errorf(browser.CodeUnsupported, "The running daemon has no command %.60q: it is from another version. Run `abrowse close --all`, then try again.", s.Command)
	}
	input := reflect.New(command.Input).Interface()
	return command, input, Decode(s.Input, input)
}

func (r Request) claim(command *Command) session.Claim {
	idle, _ := r.Options.idle()
	claim := session.Claim{Name: r.Options.Session, Need: session.Unlost, Binding: r.Options.Anchored(r.Dir), Preferences: r.Preferences.Anchored(r.Dir), Idle: idle}
	if r.beginsWithPersonsTabs() && r.Options.SessionID == "" {
		claim.Need = session.Attached
	} else if r.Existing {
		claim.Need = session.Existing
	} else if command.Scope == OpensPage {
		claim.Need = session.Any
	}
	return claim
}

func (c *Call) failure(err error) boundary.Draft {
	draft := boundary.Failure(err)
	if draft.Code == browser.CodeDialogOpen {
		draft.Said += " " + c.Request.Phrases.AnswerDialog
	}
	return draft
}
