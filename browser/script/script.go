// Package script holds the built page script, whose source is in src. It
// touches nothing; `make script` rebuilds the bundles.
package script

import (
	"crypto/rand"
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

var (
	//go:embed bundle/engine.js
	engine string
	//go:embed bundle/probe.js
	probe string
)

// The name is new in each process, so that a page cannot prepare for it and a
// script left by an earlier process is never taken for this one's.
var quotedName = sync.OnceValue(func() string { return strconv.Quote("_" + rand.Text()) })

// Global is the expression for the installed engine.
func Global() string { return "globalThis[" + quotedName() + "]" }

// Install is an expression that installs the engine unless it is there.
var Install = sync.OnceValue(func() string {
	return "(function(){if(!" + Global() + "){" + named(engine) + "}})()"
})

// Probe is the script for the page's own world, to run before the page's own.
var Probe = sync.OnceValue(func() string { return named(probe) })

func named(bundle string) string { return strings.ReplaceAll(bundle, "__CHANNEL__", quotedName()) }
