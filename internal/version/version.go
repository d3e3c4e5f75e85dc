// Package version says which build this is. It touches nothing.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Number is the release. CHANGELOG.md has a heading for it.
var Number = "0.1.0"

// String is the line that --version prints.
func String() string {
	return fmt.Sprintf("abrowse %s (%s, %s/%s)", Number, commit(), runtime.GOOS, runtime.GOARCH)
}

// commit is what the Go tool recorded of the checkout.
func commit() string {
	revision, modified := "no commit recorded", ""
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			switch {
			case setting.Key == "vcs.revision":
				revision = fmt.Sprintf("commit %.12s", setting.Value)
			case setting.Key == "vcs.modified" && setting.Value == "true":
				modified = " with changes"
			}
		}
	}
	return revision + modified
}
