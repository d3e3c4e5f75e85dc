package command

import (
	"context"

	"abrowse/browser"
	"abrowse/internal/session"
)

func init() {
	declare(Spec{Name: "session front", Group: groupSessions, Effect: Manages, Summary: "Bring the session's window to the front.", Example: "session front"}, bringToFront)
	declare(Spec{Name: "preview", Effect: Reads, Scope: OnDaemon, Summary: "Say which browser and profile the session has, or would get."},
		func(_ context.Context, c *Call, _ None) (Result, error) {
			preview, err := c.Sessions.Preview(c.Request.claim(Lookup("open")))
			return Result{ModelData: preview}, err
		})
}

func bringToFront(ctx context.Context, c *Call, _ None) (Result, error) {
	if info, _ := c.Sessions.Lookup(c.Session.Name); !info.Headed {
		return Result{}, browser.Errorf(browser.CodeUnsupported, "Session %q has no window. Close it, and open it again with --headed.", info.Name)
	}
	return browser.Use(ctx, c.Browser, "windows", func(ctx context.Context, window browser.Window) (Result, error) {
		return Result{Said: "The session's window is in front.", Data: sessionData{c.Session.Name}}, window.BringToFront(ctx)
	})
}

// checkSessionID keeps a command that was meant for a listed session from starting another, or reaching a successor.
func (c *Call) checkSessionID() error {
	options := c.Request.Options
	if options.SessionID == "" {
		return nil
	}
	c.Request.Existing = true
	if info, _ := c.Sessions.Lookup(options.Session); info.ID != options.SessionID {
		return browser.Errorf(session.CodeNoSession, "Session %q has ended since it was listed, so nothing was done. List the sessions again.", options.Session)
	}
	return nil
}

// IsForOneSession reports whether the request is about its session, and not about the namespace as a whole.
func (r Request) IsForOneSession() bool {
	command, input, err := r.decode()
	if closing, ok := input.(*Close); ok {
		return !closing.All
	}
	return err == nil && (command.Scope != OnDaemon || command.Name == "preview")
}
