package promises

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"abrowse/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A user has the program and a site to point it at.
type user struct {
	*testing.T
	*browsertest.Sandbox
	site *browsertest.Site
}

func newUser(t *testing.T) *user {
	t.Parallel()
	return &user{t, browsertest.NewSandbox(t), browsertest.NewSite(t)}
}

func (u *user) run(args ...string) browsertest.Run { return u.Sandbox.Run(args...) }

func (u *user) fails(code string, args ...string) browsertest.Envelope {
	u.Helper()
	reply := u.Call(args...)
	if reply.Success || reply.Code != code {
		u.Fatalf("%v: got %+v, want a failure with %s", args, reply, code)
	}
	return reply
}

func (u *user) expect(want any, expression string, flags ...string) {
	u.Helper()
	if got := u.OK(append(flags, "eval", expression)...)["result"]; got != want {
		u.Errorf("%s = %v, want %v", expression, got, want)
	}
}

func (u *user) holds(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

func (u *user) write(name, content string) string {
	u.Helper()
	if !filepath.IsAbs(name) {
		name = filepath.Join(u.Home, name)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		u.Fatal(err)
	}
	return name
}

func read(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func (u *user) awaitHit(path string) {
	u.Helper()
	browsertest.Eventually(u, "a request for "+path, func() bool { return slices.Contains(u.site.Hits(), "127.0.0.1"+path) })
}

// login is a page that signs in with an HttpOnly cookie and local storage. account shows who is signed in.
func (u *user) login(name string) string {
	return u.site.Route("/login/"+name, func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: name, Path: "/", HttpOnly: true})
		_, _ = fmt.Fprintf(w, "<!doctype html><script>localStorage.user = %q</script>Welcome", name)
	})
}

func (u *user) account() string {
	return u.site.Route("/account", func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, "<!doctype html><body><script>document.write(document.title = %q + ' stored=' + localStorage.user)</script>", "cookie:"+r.Header.Get("Cookie"))
	})
}

func (u *user) expectSignedIn(name string, flags ...string) browsertest.Envelope {
	u.Helper()
	want := "cookie:user=" + name + " stored=" + name
	if name == "" {
		want = "cookie: stored=undefined"
	}
	reply := u.Call(append(flags, "open", u.account())...)
	if reply.Data["title"] != want {
		u.Fatalf("want %q: %+v", want, reply)
	}
	return reply
}

func (u *user) daemon() int {
	u.Helper()
	pid, err := strconv.Atoi(read(filepath.Join(u.Home, "abrowse/run/default.lock")))
	if err != nil {
		u.Fatal(err)
	}
	return pid
}

// processes are the live ones whose command line names the sandbox's home and holds the text.
func (u *user) processes(text string) (pids []int) {
	listed, err := exec.Command("ps", "-ww", "-eo", "pid=,args=").Output()
	if err != nil {
		u.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		if strings.Contains(line, u.Home+"/") && strings.Contains(line, text) {
			pid, _ := strconv.Atoi(strings.Fields(line)[0])
			pids = append(pids, pid)
		}
	}
	return pids
}

// browser is the main process of the sandbox's only browser, which leads its group.
func (u *user) browser() int {
	u.Helper()
	for _, pid := range u.processes("--user-data-dir") {
		if group, _ := syscall.Getpgid(pid); group == pid {
			return pid
		}
	}
	u.Fatal("no browser is running")
	return 0
}

func (u *user) signal(pid int, signal syscall.Signal) {
	u.Helper()
	if err := syscall.Kill(pid, signal); err != nil {
		u.Fatal(err)
	}
}

func (u *user) awaitNoBrowser() {
	u.Helper()
	browsertest.Eventually(u, "the end of the browser", func() bool { return len(u.processes("--user-data-dir")) == 0 })
}

// leftovers are the sockets and the browser profiles in the sandbox.
func (u *user) leftovers() (paths []string) {
	_ = filepath.WalkDir(u.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Type() == fs.ModeSocket || strings.HasPrefix(entry.Name(), "abrowse-") || strings.HasPrefix(entry.Name(), "Singleton")) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func (u *user) awaitNothingLeft() {
	u.Helper()
	u.awaitNoBrowser()
	browsertest.Eventually(u, "the removal of sockets and profiles", func() bool { return len(u.leftovers()) == 0 })
}
