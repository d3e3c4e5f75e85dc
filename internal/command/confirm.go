package command

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// CodeConfirmationRequired marks an action that waits for `confirm` or `deny`.
const CodeConfirmationRequired browser.Code = "confirmation_required"

const (
	confirmationLife = time.Minute
	maxConfirmations = 100
)

// Confirmation is the input of confirm and deny.
type Confirmation struct {
	ID string `json:"id" arg:"" help:"The id that the action's reply gave."`
}

type (
	askedData struct {
		Required bool   `json:"confirmation_required"`
		ID       string `json:"confirmation_id"`
		Action   string `json:"action"`
	}
	confirmedData struct {
		Confirmed bool   `json:"confirmed"`
		Action    string `json:"action"`
		Result    struct {
			ID      string `json:"id"`
			Success bool   `json:"success"`
			Data    any    `json:"data"`
		} `json:"result"`
	}
	deniedData struct {
		Denied bool   `json:"denied"`
		Action string `json:"action"`
	}
)

// A pending is an action that has been held back. As an error it ends the command that asked for it.
type pending struct {
	failure    *browser.Error
	id, action string
	request    Request
	// address is the page on which it was asked for.
	address string
	release func()
}

func (p *pending) Error() string { return p.failure.Message }
func (p *pending) Unwrap() error { return p.failure }

var confirmations struct {
	sync.Mutex
	byID map[string]*pending
}

func init() {
	declare(Spec{Name: "confirm", Group: groupSessions, Effect: Manages, Scope: OnDaemon, Summary: "Run an action that waits for confirmation.", Example: "confirm c_8f3a1234"}, confirm)
	declare(Spec{Name: "deny", Group: groupSessions, Effect: Manages, Scope: OnDaemon, Summary: "Drop an action that waits for confirmation.", Example: "deny c_8f3a1234"},
		func(_ context.Context, _ *Call, in Confirmation) (Result, error) {
			held, err := takePending(in.ID)
			if err != nil {
				return Result{}, err
			}
			return Result{Said: "Denied: " + held.action + " was not run.", Data: deniedData{true, held.action}}, nil
		})
}

func (c *Call) askToConfirm(ctx context.Context, command *Command, input any) error {
	held := &pending{id: "c_" + strings.ToLower(rand.Text()[:8]), action: command.actionNames()[0], request: c.Request, address: c.currentAddress(ctx)}
	held.request.Step = NewStep(command.Name, input)
	if c.Session != nil {
		info, _ := c.Sessions.Lookup(c.Session.Name)
		held.request.Options.SessionID = info.ID
	}
	where := ""
	if namespace := c.Request.Options.Namespace; namespace != "default" {
		where = " --namespace " + namespace
	}
	held.failure = browser.Errorf(CodeConfirmationRequired, "Confirmation required: %s was not run. Within %d seconds, the person can allow it with `abrowse confirm %s%s`, or refuse it with `abrowse deny %[3]s%[4]s`.",
		command.Name, int(confirmationLife.Seconds()), held.id, where)

	confirmations.Lock()
	defer confirmations.Unlock()
	if len(confirmations.byID) >= maxConfirmations {
		return browser.Errorf(browser.CodeTooLarge, "%d actions wait for confirmation, which is the most. Confirm or deny them first.", maxConfirmations)
	}
	if confirmations.byID == nil {
		confirmations.byID = map[string]*pending{}
	}
	confirmations.byID[held.id] = held
	release, expiry := c.Sessions.Hold(), time.AfterFunc(confirmationLife, func() { _, _ = takePending(held.id) })
	held.release = func() { expiry.Stop(); release() }
	return held
}

// currentAddress asks the page, which may have moved on by itself. Behind a dialog, the last known one serves.
func (c *Call) currentAddress(ctx context.Context) string {
	if c.Browser == nil {
		return ""
	}
	_, _ = c.Browser.With(browser.Settings{Timeout: 2 * time.Second}).Page(ctx)
	return c.address(ctx)
}

// takePending gives each id out once.
func takePending(id string) (*pending, error) {
	confirmations.Lock()
	defer confirmations.Unlock()
	held := confirmations.byID[strings.ToLower(strings.TrimSpace(id))]
	if held == nil {
		return nil, browser.Errorf(browser.CodeNotFound, "No action waits under %.40q: it was answered, or its minute has passed. Ask for the action again.", id)
	}
	delete(confirmations.byID, held.id)
	held.release()
	return held, nil
}

func confirm(ctx context.Context, c *Call, in Confirmation) (Result, error) {
	if c.Request.Format == boundary.Model {
		return Result{}, browser.Errorf(browser.CodePermission, "Only the person can confirm an action, at a terminal.")
	}
	held, err := takePending(in.ID)
	if err != nil {
		return Result{}, err
	}
	// The action keeps its own flags and limits, and a model's keeps those that come with its format.
	action := &Call{Request: held.request, Sessions: c.Sessions, confirmed: held, rules: c.rules}
	if action.Request.Phrases = c.Request.Phrases; held.request.Format != boundary.Model {
		action.Request.Format = c.Request.Format
	}
	result, err := action.execute(ctx)
	c.warnings = append(c.warnings, action.warnings...)
	result = action.spelledOut(result)
	data := confirmedData{Confirmed: true, Action: held.action}
	data.Result.ID, data.Result.Success, data.Result.Data = held.id, true, result.Data
	result.Data = data
	return result, err
}

// stillHolds is asked once, just before the confirmed action runs.
func (p *pending) stillHolds(ctx context.Context, c *Call) error {
	if c.currentAddress(ctx) == p.address {
		return nil
	}
	return browser.Errorf(codeNotAsDescribed, "The session is on another page than when the action was asked for, so it was not run. Look at the page, then ask again.")
}

// question turns a held-back command into agent-browser's reply, which is a success. A model, and
// a step within a longer command, get the failure, so that nobody goes on as if the action had run.
func (c *Call) question(err error) (_ boundary.Draft, ok bool) {
	held, ok := errors.AsType[*pending](err)
	if !ok || c.Request.Format == boundary.Model {
		return boundary.Draft{}, false
	}
	return boundary.Draft{Said: held.failure.Message, Pending: held.id, Data: askedData{true, held.id, held.action}}, true
}
