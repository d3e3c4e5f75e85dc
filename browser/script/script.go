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
	//go:embed bundle/bare.js
	bare string
	//go:embed bundle/page-world.js
	pageWorld string
)

// SecretWords is the JSON from which the script knows a label that asks for a secret.
//
//go:embed src/aria/secret-words.json
var SecretWords []byte

// The name is new in each process, so that a page cannot prepare for it and a
// script left by an earlier process is never taken for this one's.
var quotedName = sync.OnceValue(func() string { return strconv.Quote("_" + rand.Text()) })

// Global is the expression for the installed engine.
func Global() string { return "globalThis[" + quotedName() + "]" }

// Install is an expression that installs the engine unless it is there.
var Install = sync.OnceValue(func() string { return installing(engine) })

// InstallBare is Install for a tab whose driver can do nothing but run a script.
var InstallBare = sync.OnceValue(func() string {
	return installing("var __PAGE_WORLD__=function(__WINDOW__,__WITH_PROBE__){" + pageWorld + "};" + bare)
})

func installing(bundle string) string {
	return "(function(){\"use strict\";if(!" + Global() + "){" + named(bundle) + "}})()"
}

// Probe is the script for the page's own world, to run before the page's own.
var Probe = sync.OnceValue(func() string { return named(probe) })

func named(bundle string) string { return strings.ReplaceAll(bundle, "__CHANNEL__", quotedName()) }
