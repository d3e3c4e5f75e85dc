package command

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/paths"
	"abrowse/internal/session"
)

// Execute runs a request. Every reply, a failure too, leaves through the boundary here.
func Execute(ctx context.Context, sessions *session.Manager, request Request) boundary.Reply {
	call := &Call{Request: request, Sessions: sessions, rules: new(request.Rules())}
	result, err := call.execute(ctx)
	draft, asked := call.question(err)
	switch {
	case asked:
	case err != nil:
		draft = call.failure(err)
	default:
		draft = call.draft(result)
	}
	draft.Warning = boundary.Lines(append(call.warnings, draft.Warning)...)
	return boundary.Seal(draft, *call.rules)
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
	return cmp.Or(r.Options.CheckGuards(r.Options.Session), r.Preferences.CheckGuards(r.Options.Session), CheckValues(&r.Options), CheckValues(&r.Preferences))
}

func (c *Call) execute(ctx context.Context) (result Result, _ error) {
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
	c.rulebook = c.readRulebook()
	c.warnings = append(c.warnings, c.rulebook.warning())
	// A command that is denied must not start a session.
	if _, err := c.rulebook.judge(command, input); err != nil {
		return result, err
	}
	if command.scopeFor(input) == OnDaemon {
		result, err = c.invoke(ctx, command, input)
		c.rules.Address = cmp.Or(c.source, c.rules.Address)
		return result, err
	}
	err = c.Sessions.Use(ctx, c.Request.claim(command), func(s *session.Session) (err error) {
		c.Session, c.Browser = s, s.Browser.With(c.Request.settings())
		if mode := c.Request.Options.InputMode; mode != "" {
			c.Browser.SetInputMode(mode)
		}
		if err = c.applyColorScheme(ctx); err == nil {
			result, err = c.invokeInSession(ctx, command, input)
		}
		return err
	})
	return result, err
}

func (c *Call) invokeInSession(ctx context.Context, command *Command, input any) (Result, error) {
	s := c.Session
	ctx, stop := s.Interruptible(ctx)
	defer stop()
	// The command may have waited for its turn behind the one that opened the session, with its limits.
	c.rulebook = c.readRulebook()
	if _, looksItself := input.(*Eval); !looksItself && slices.Contains(command.effects(input), Scripts) {
		// A script may read a field and then empty it.
		s.Browser.FindSecrets(ctx, time.Now())
	}
	began := time.Now()
	result, err := c.invoke(ctx, command, input)
	if err != nil {
		err = cmp.Or(s.Interrupted(), err)
	}
	if result.PageText != "" || browser.CodeOf(err) == browser.CodeScript {
		s.Browser.FindSecrets(ctx, began)
	}
	c.warnings = append(c.warnings, s.TakeWarnings(ctx))
	c.rules.Address = cmp.Or(c.source, s.Browser.LastPage(ctx).URL)
	c.rules.Secrets, c.rules.GivenSecrets = s.Browser.Secrets(), s.Browser.GivenSecrets()
	return result, err
}

// invoke is the one way into a handler, for a request and for each step of a batch.
func (c *Call) invoke(ctx context.Context, command *Command, input any) (Result, error) {
	if err := c.confine(command, input); err != nil {
		return Result{}, err
	}
	if err := c.permit(ctx, command, input); err != nil {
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
	claim := session.Claim{Name: r.Options.Session, Need: session.Unlost, Binding: r.Options.Anchored(r.Dir), Preferences: r.Preferences.Anchored(r.Dir), Idle: idle, StateKey: r.StateKey}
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
