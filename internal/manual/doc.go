// Package manual holds only tests: they run the examples of the README and of
// docs/ with the built program, in a sandbox, and follow their links.
package manual
