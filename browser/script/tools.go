package script

import (
	_ "embed"
	"strconv"
)

// A Tool is a bundle that a page gets only when it is used. The licences of
// the libraries in them are in bundle/licenses.
type Tool struct{ name, bundle string }

var (
	//go:embed bundle/audit.js
	audit string
	//go:embed bundle/vitals.js
	vitals string
	//go:embed bundle/react.js
	react string
)

// The tools.
var (
	Audit  = Tool{"audit", audit}
	Vitals = Tool{"vitals", vitals}
	React  = Tool{"react", react}
)

// Entry is the expression for the installed tool's function (see serve.ts).
func (t Tool) Entry() string {
	return "globalThis[Symbol.for(" + strconv.Quote("abrowse."+t.name) + ")]"
}

// Install is an expression that installs the tool. An AMD loader of the page's must not see its libraries.
func (t Tool) Install() string { return "(function(define){" + named(t.bundle) + "\n})()" }
