package cli

import (
	"context"

	"abrowse/chromium"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
)

type installInput struct {
	WithDeps bool `help:"Accepted for agent-browser's scripts: Debian's package brings its libraries anyway."`
}

type installData struct {
	Path string `json:"path"`
}

func init() {
	program(command.Spec{Name: "install", Group: groupPrograms, Summary: "Install a browser, unless there is one.", Example: "install"},
		func(ctx context.Context, run *invocation, _ installInput) int {
			path, err := chromium.Find(run.ExecutablePath)
			if run.ExecutablePath == "" {
				path, err = chromium.EnsureInstalled(ctx, run.Err)
			}
			if err != nil {
				return run.fail(err)
			}
			return run.answer(boundary.Draft{Said: "Browser: " + path, Data: installData{path}})
		})
}
