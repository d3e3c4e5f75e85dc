// Package differential holds abrowse against the real agent-browser. It has only
// tests, which run both programs in homes of their own, on a loopback site.
package differential
