// Package debugtest holds only tests: they run the built program's debugging
// commands against pages with planted faults, on a loopback site of their own.
package debugtest
