//go:build typescript

package mcp

import (
	"os/exec"
	"path/filepath"
	"testing"

	"abrowse/internal/browsertest"
)

// TestTypeScriptClient needs Node and the built client, so `make check-mcp` runs it.
func TestTypeScriptClient(t *testing.T) {
	sandbox, site := browsertest.NewSandbox(t), browsertest.NewSite(t)
	script, err := filepath.Abs("../../evals/ui/mcp/dist/client.js")
	must(t, err)
	node := exec.CommandContext(t.Context(), "node", script, sandbox.Binary, site.Page("/", form))
	node.Env, node.Dir = sandbox.Env, sandbox.Home
	if output, err := node.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if left := sessionsOf(sandbox); len(left) > 0 {
		t.Errorf("the client left %v", left)
	}
}
