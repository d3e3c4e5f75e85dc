// Package promises holds only tests: those of docs/security.md that need the
// whole program. Each runs the built binary in a sandbox of its own.
package promises
