// Package browser is the controller: it observes a page, acts on it, and waits
// until the page has settled. An action had its effect, or fails with an
// [Error] that names the cause and the next step.
//
// The package knows no engine. It reaches a browser only through [Driver], and
// a page only through the script in the script folder. The constructors that a
// program calls are in package chromium, and so are the examples.
package browser
