package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"

	"abrowse/internal/boundary"
	"abrowse/internal/command"
)

type sessionIDInput struct {
	Scope  string `json:"scope" default:"worktree" oneof:"worktree,cwd,git-root" help:"What the name stands for: worktree, cwd or git-root."`
	Prefix string `placeholder:"TEXT" help:"A readable start for the name."`
}

type sessionIDData struct {
	Session string `json:"session"`
	Scope   string `json:"scope"`
	Path    string `json:"path"`
	Hash    string `json:"hash"`
}

func init() {
	program(command.Spec{Name: "session id", Group: "Sessions", Summary: "Make a session name that is stable for this folder or worktree.", Example: "session id --prefix shop"}, sessionID)
}

func sessionID(ctx context.Context, run *invocation, in sessionIDInput) int {
	path := run.around.dir
	if in.Scope != "cwd" {
		root, err := exec.CommandContext(ctx, "git", "rev-parse", "--show-toplevel").Output()
		if err == nil {
			path = strings.TrimSuffix(string(root), "\n")
		} else if in.Scope == "git-root" {
			return run.fail(invalid("This folder is not in a Git working tree. Use --scope cwd."))
		}
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	sum := sha256.Sum256([]byte(path))
	hash := hex.EncodeToString(sum[:6])
	words := strings.FieldsFunc(strings.ToLower(in.Prefix), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	name := strings.Join(append(words, hash), "-")
	return run.answer(boundary.Draft{Said: name, Data: sessionIDData{name, in.Scope, path, hash}})
}
