package doctor

import (
	"context"
	"fmt"
	"os"

	"abrowse/internal/paths"
	"abrowse/internal/statefile"
)

// strongKey is the length of `openssl rand -hex 16`. A key is not stretched, so a shorter one could be guessed.
const strongKey = 32

func init() { register(50, "Saved logins", checkLogins) }

func stores() (all []statefile.Store) {
	namespaces, _ := os.ReadDir(paths.States())
	for _, namespace := range namespaces {
		all = append(all, statefile.StoreOf(namespace.Name()))
	}
	return all
}

func keptStates() (all []statefile.Entry) {
	for _, store := range stores() {
		// A folder that cannot be read is the permission check's to report.
		entries, _ := store.List()
		all = append(all, entries...)
	}
	return all
}

// checkLogins repairs nothing: a file that cannot be read may only lack its key.
func checkLogins(context.Context, Request) (findings []Finding) {
	key, states, plain := statefile.KeyFrom(os.Getenv), keptStates(), 0
	for _, state := range states {
		if _, err := statefile.Read(state.Path, key); err != nil {
			findings = append(findings, Finding{ID: "logins.readable", Status: Warn, Message: err.Error(), Remedy: "Set the key that it was saved with, or delete it with `abrowse state clear " + state.Filename + "`."})
		} else if !state.Encrypted {
			plain++
		}
	}
	newKey := "Set " + statefile.KeyVariable + " to the output of `openssl rand -hex 32`."
	switch {
	case key != "" && len(key) < strongKey:
		findings = append(findings, Finding{ID: "logins.key", Status: Warn, Message: "The encryption key is short enough to be guessed.", Remedy: newKey + " What the old key encrypted then has to be saved again."})
	case key == "" && plain > 0:
		findings = append(findings, Finding{ID: "logins.key", Status: Info, Message: fmt.Sprintf("%d saved state(s) are not encrypted.", plain), Remedy: newKey})
	case len(findings) == 0:
		findings = append(findings, Finding{ID: "logins.readable", Status: Pass, Message: fmt.Sprintf("%d saved state(s), all readable.", len(states))})
	}
	return findings
}
