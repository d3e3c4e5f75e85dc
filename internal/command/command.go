// Package command declares every command once: its input, its effect and its
// handler. The front ends build their flags, schemas and help from the
// declarations, and Execute runs them in the daemon.
//
// A handler touches a page only through its session's browser, and files only
// at the paths that Call resolves.
package command

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
)

// An Effect is the most that a command can do.
type Effect string

// The effects.
const (
	// Reads changes nothing.
	Reads Effect = "read"
	// Navigates changes which page is showing.
	Navigates Effect = "navigate"
	// Interacts does what a person could do on the page.
	Interacts Effect = "interact"
	// Scripts can do anything in the page, with its logins.
	Scripts Effect = "script"
	// Credentials reads or changes cookies, web storage or what else a login is made of.
	Credentials Effect = "credentials"
	// Manages changes a session or its settings.
	Manages Effect = "manage"
)

// A Scope is what a command works on.
type Scope int

// The scopes.
const (
	// OnPage works on the session's current page.
	OnPage Scope = iota
	// OpensPage also starts again where a session was lost.
	OpensPage
	// OnDaemon works on the sessions as a whole, and starts none.
	OnDaemon
)

// A Spec is what the front ends know about a command, beside its input.
type Spec struct {
	// Name is its words on the command line, such as "get text".
	Name    string
	Aliases []string
	// Group is its heading in the help; "" keeps it out of the help.
	Group   string
	Summary string
	// Example is a command line, without the program's name.
	Example string
	Effect  Effect
	Scope   Scope
}

// A Command is a declaration.
//
// Its input is a struct. The json tags name the fields, and a field without
// omitzero is required; kong's tags (arg, name, short, help) shape the command
// line; oneof and range (see Decode) constrain a value in every front end.
type Command struct {
	Spec
	Input reflect.Type
	run   func(ctx context.Context, call *Call, input any) (Result, error)
}

// A Call is what a handler works with.
type Call struct {
	Request  Request
	Sessions *session.Manager
	// Session and Browser are nil for a command whose scope is OnDaemon.
	Session *session.Session
	Browser *browser.Browser

	// saved are the files that the handler has written.
	saved []string
	// rules are how the reply will be sealed, and warnings go with it.
	rules    *boundary.Rules
	warnings []string

	rulebook rulebook
	// confirmed is the held-back action that this call runs. A rehearsal, which touches nothing, needs none.
	confirmed  *pending
	rehearsing bool
	// source is the address of the reply's page text, if that is not the current page.
	source string
}

var declared []*Command

func declare[Input any](spec Spec, run func(context.Context, *Call, Input) (Result, error)) {
	declared = append(declared, &Command{spec, reflect.TypeFor[Input](), func(ctx context.Context, call *Call, input any) (Result, error) {
		return run(ctx, call, *input.(*Input))
	}})
}

// All returns the commands by name.
func All() []*Command {
	return slices.SortedFunc(slices.Values(declared), func(a, b *Command) int { return strings.Compare(a.Name, b.Name) })
}

// Lookup returns the command with the name, or nil.
func Lookup(name string) *Command {
	for _, each := range declared {
		if each.Name == name {
			return each
		}
	}
	return nil
}

// The headings of the help.
const (
	groupNavigate = "Navigate"
	groupSee      = "See"
	groupAct      = "Act"
	groupWait     = "Wait"
	groupTabs     = "Tabs and dialogs"
	groupDebug    = "Debug"
	groupSessions = "Sessions"
)

// None is the input of a command that takes none.
type None struct{}
