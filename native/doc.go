// Package native drives the browsers that a person already has open on macOS,
// through Apple events.
//
// It holds what Dia and Safari share: the resident osascript [Worker], finding
// and starting an app, and a [Driver] that keeps hold of its own tabs. What
// differs between the apps is a [Dictionary].
//
// The package may start osascript and a browser app. It changes no tab that it
// did not open, and it never quits an app.
package native
