package session_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"abrowse/internal/browsertest"
)

func copiesIn(sandbox *browsertest.Sandbox) (copies []string) {
	_ = filepath.WalkDir(sandbox.Home, func(path string, _ os.DirEntry, _ error) error {
		if strings.HasPrefix(filepath.Base(path), "profile-") {
			copies = append(copies, path)
		}
		return nil
	})
	return copies
}

func TestProfiles(t *testing.T) {
	sandbox, site := browsertest.NewSandbox(t), browsertest.NewSite(t)
	page := site.Page("/", "<h1>Mail</h1>")
	who := func(flags ...string) string {
		t.Helper()
		sandbox.OK(append(flags, "open", page)...)
		return fmt.Sprint(sandbox.OK("eval", "document.cookie + ' ' + localStorage.user")["result"])
	}
	signIn := func(user string) {
		sandbox.OK("eval", fmt.Sprintf("document.cookie = 'user=%s; Max-Age=9999'; localStorage.user = %[1]q", user))
	}
	wantCode := func(code string, args ...string) {
		t.Helper()
		if reply := sandbox.Call(args...); reply.Code != code {
			t.Errorf("%v: got %+v, want %s", args, reply, code)
		}
	}

	// A persistent profile keeps its login, and then stands in for the person's own.
	who("--profile", "./mine")
	signIn("ida")
	wantCode("profile_busy", "--session", "second", "--profile", "~/mine", "open", page)
	sandbox.OK("close")
	if got := who("--profile", "~/mine"); got != "user=ida ida" {
		t.Fatalf("the persistent profile has %q", got)
	}
	sandbox.OK("close")
	own := filepath.Join(sandbox.Home, ".config", "chromium")
	if runtime.GOOS == "darwin" {
		own = filepath.Join(sandbox.Home, "Library", "Application Support", "Chromium")
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(own), 0o700), os.RemoveAll(own), os.Rename(filepath.Join(sandbox.Home, "mine"), own)); err != nil {
		t.Fatal(err)
	}

	if listed := sandbox.Run("profiles").Stdout; !strings.Contains(listed, "chromium:Default") {
		t.Errorf("profiles lists %q", listed)
	}
	wantCode("invalid_input", "--profile", own, "open", page)
	wantCode("no_profile", "--profile", "Wrok", "open", page)
	wantCode("unsupported", "--browser", "/Applications/Arc.app", "open", page)
	for _, path := range []string{own, "~", ".", " .. "} {
		if reply := sandbox.Tool("open-browser", fmt.Sprintf(`{"url":%q,"profile":%q}`, page, path)); reply.Code != "invalid_input" {
			t.Errorf("a tool took the path %q: %+v", path, reply)
		}
	}

	if got := who("--profile", "default"); got != "user=ida ida" || len(copiesIn(sandbox)) != 1 {
		t.Errorf("the copy has %q, in %v", got, copiesIn(sandbox))
	}
	signIn("somebody-else")
	sandbox.OK("--profile", "chromium:Default", "--browser", "chromium", "get", "title")
	wantCode("session_conflict", "--profile", "Other", "get", "title")
	sandbox.OK("close")
	if left := copiesIn(sandbox); left != nil {
		t.Errorf("close left %v", left)
	}

	if got := who("--profile", "Default", "--data-dir", own); got != "user=ida ida" {
		t.Errorf("the original now has %q", got)
	}
	sandbox.OK("--idle-timeout", "1", "get", "title")
	browsertest.Eventually(t, "the idle session's copy is removed", func() bool { return copiesIn(sandbox) == nil })
}

func TestClosingAllOfRaycastSparesTheTerminal(t *testing.T) {
	sandbox := browsertest.NewSandbox(t)
	sandbox.OK("open")
	sandbox.OK("--namespace", "raycast", "close", "--all")
	if got := fmt.Sprint(sandbox.OK("session", "list")["sessions"]); got != "[default]" {
		t.Errorf("the default namespace has %s", got)
	}
}
