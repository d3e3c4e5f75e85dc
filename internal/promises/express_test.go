package promises

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"abrowse/internal/browsertest"
)

var packageStart = regexp.MustCompile(`(?m)^init (\S+) @.*\n`)

// traced runs the program with more variables, and tells the packages that started.
func (u *user) traced(variables []string, stdin string, args ...string) (run browsertest.Run, started []string) {
	sandbox := *u.Sandbox
	sandbox.Env = slices.Concat(sandbox.Env, variables, []string{"GODEBUG=inittrace=1"})
	run = sandbox.RunWith(stdin, args...)
	for _, found := range packageStart.FindAllStringSubmatch(run.Stderr, -1) {
		started = append(started, found[1])
	}
	run.Stdout, run.Stderr = nonce.ReplaceAllString(run.Stdout, ""), nonce.ReplaceAllString(packageStart.ReplaceAllString(run.Stderr, ""), "")
	return run, started
}

var nonce = regexp.MustCompile(`[0-9a-f]{32}`)

func TestTheDaemonRunsALineAsTheClientWould(t *testing.T) {
	u := newUser(t)
	// The daemon keeps the environment of the call that started it.
	u.traced([]string{"AGENT_BROWSER_JSON=1", "AGENT_BROWSER_SESSION=other"}, "", "open", u.site.Page("/other", "<title>Other</title>"))
	u.OK("open", u.site.Page("/", "<title>Draft</title><h1>Hello</h1>"))
	config := "AGENT_BROWSER_CONFIG=" + u.write("empty.json", "{}")
	for _, test := range []struct {
		line, variable, stdin, want string
		ownProcess                  bool
	}{
		{line: "get title", want: "---\nDraft\n"},
		{line: "get title", variable: "AGENT_BROWSER_SESSION=other", want: "Other"},
		{line: "--json get text h1", want: `"text":"Hello"`},
		{line: "get title --headers {}", want: "warning: --headers has no effect"},
		{line: "get text @e999", want: "error ("},
		{line: "eval --stdin", stdin: "6 * 7", want: "42"},
		{line: "screenshot ./shot.png", want: filepath.Join(u.Home, "shot.png")},
		{line: "tool inspect-page", stdin: `{"session": "default", "operation": "get-title"}`, want: "Draft"},
		{line: "tool inspect-page", stdin: `{"operation": "nothing"}`, want: `cannot be \"nothing\"`, ownProcess: true},
		{line: "get titel", want: "Did you mean `get title`?", ownProcess: true},
		{line: "batch", stdin: `[["get", "title"]]`, want: "Draft", ownProcess: true},
	} {
		args := strings.Fields(test.line)
		got, started := u.traced([]string{test.variable}, test.stdin, args...)
		want, all := u.traced([]string{test.variable, config}, test.stdin, args...)
		if u.holds(got.Stdout+got.Stderr, test.want); got != want {
			t.Errorf("%s gave %+v, and in the client %+v", test.line, got, want)
		}
		// These start early in a whole run, and take a while.
		for _, slow := range []string{"encoding/gob", "golang.org/x/net/html", "net", "abrowse/internal/cli"} {
			if !slices.Contains(all, slow) || slices.Contains(started, slow) != test.ownProcess {
				t.Errorf("%s, as to %s: started %v", test.line, slow, started)
			}
		}
	}
}

func TestALineRunsOnlyInItsOwnNamespaceAndUnderItsConfig(t *testing.T) {
	u := newUser(t)
	t.Cleanup(func() { u.run("--namespace", "work", "close", "--all") })
	u.OK("open", u.site.Page("/", "<title>Home</title>"))
	u.OK("--namespace", "work", "open", u.site.Page("/work", "<title>Work</title>"))
	// Without the grammar, the script passes for a flag.
	u.holds(u.run("eval", "--", "document.title //", "--namespace=work").Stdout, "Home")
	if err := os.Mkdir(filepath.Join(u.Home, ".agent-browser"), 0o700); err != nil {
		t.Fatal(err)
	}
	config := u.write(".agent-browser/config.json", `{"namespace": "work"}`)
	u.expect("Work", "document.title")
	if err := os.Remove(config); err != nil {
		t.Fatal(err)
	}
}

func TestAFrozenDaemonHoldsUpNoLineThatNeedsNone(t *testing.T) {
	u := newUser(t)
	u.OK("open", u.site.Page("/", "<title>Draft</title>"))
	u.signal(u.daemon(), syscall.SIGSTOP)
	doctor := u.run("doctor", "--quick")
	u.signal(u.daemon(), syscall.SIGCONT)
	u.holds(doctor.Stdout, "does not answer")
	u.expect("Draft", "document.title")
}
