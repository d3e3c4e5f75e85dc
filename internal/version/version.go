// Package version says which build this is. It touches nothing.
package version

// The release build sets these with the linker's -X.
var (
	// Number is the release.
	Number = "0.1.0"
	// Commit is the source that it was built from.
	Commit = "source build"
)

// String is the line that --version prints.
func String() string { return "abrowse " + Number + " (" + Commit + ")" }
