package promises

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"
	"github.com/go-json-experiment/json"

	"abrowse/chromium/cdp"
	"abrowse/internal/browsertest"
)

const longWait = "(window.asked ||= fetch('/waiting')) && false"

// inBackground starts a command, and returns a function that waits for its reply.
func (u *user) inBackground(args ...string) func() browsertest.Envelope {
	replies := make(chan browsertest.Envelope, 1)
	go func() { replies <- u.Call(args...) }()
	return func() browsertest.Envelope { return <-replies }
}

func TestKilledDaemon(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", "<h1>Draft</h1>")
	u.OK("open", page, "--allowed-domains", "127.0.0.1", "--confirm-actions", "click")
	waiting := u.inBackground("wait", "--fn", longWait)
	u.awaitHit("/waiting")
	u.signal(u.daemon(), syscall.SIGKILL)
	if reply := waiting(); reply.Code != "daemon_gone" {
		t.Errorf("the command that was running: %+v", reply)
	}
	u.awaitNoBrowser()
	u.holds(u.run("doctor", "--quick").Stdout, "left its socket", "left temporary profiles", "doctor --fix")
	if fixed := u.OK("doctor", "--quick", "--fix")["fixed"].([]any); len(fixed) != 2 || len(u.leftovers()) > 0 {
		t.Errorf("fixed %v, left %v", fixed, u.leftovers())
	}

	u.fails("session_lost", "snapshot")
	u.OK("open", page)
	// The session has come back with its limits.
	u.fails("domain_blocked", "open", u.site.Other)
	u.OK("deny", u.OK("click", "h1")["confirmation_id"].(string))
	u.signal(-u.browser(), syscall.SIGKILL)
	u.signal(u.daemon(), syscall.SIGKILL)
	u.awaitNoBrowser()
	u.OK("close")
	u.awaitNothingLeft()
}

func TestKilledClientRendererAndBrowser(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", "<title>Draft</title>")
	u.OK("open", page)
	client := u.Command("wait", "--fn", longWait, "--timeout", "600000")
	if err := client.Start(); err != nil {
		t.Fatal(err)
	}
	u.awaitHit("/waiting")
	u.signal(client.Process.Pid, syscall.SIGKILL)
	_ = client.Wait()
	u.expect(true, "!!window.asked")

	for _, renderer := range u.processes("--type=renderer") {
		// One that was only starting may have gone by itself.
		_ = syscall.Kill(renderer, syscall.SIGKILL)
	}
	u.fails("page_crashed", "snapshot")
	u.OK("open", page)
	u.OK("--session", "other", "open", page)

	u.signal(-u.browser(), syscall.SIGKILL)
	u.fails("browser_gone", "snapshot")
	u.holds(u.run("open", page).Stdout, "browser restarted")
	u.fails("browser_gone", "--session", "other", "get", "title")
	u.OK("close", "--all")
	u.awaitNothingLeft()
}

func TestAStuckSessionHoldsUpOnlyItself(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"default", "spins", "hangs"} {
		u.OK("--session", name, "open", u.site.Page("/", "<title>Fine</title>"))
	}
	stuck := []func() browsertest.Envelope{
		u.inBackground("--session", "hangs", "--timeout", "600000", "open", u.site.Origin+"/never"),
		u.inBackground("--session", "spins", "--timeout", "600000", "eval", "const r = new XMLHttpRequest; r.open('GET', '/spin', false); r.send(); for (;;);"),
	}
	u.awaitHit("/never")
	u.awaitHit("/spin")
	u.expect("Fine", "document.title")
	u.OK("close", "--all")
	for _, reply := range stuck {
		if got := reply(); got.Code != "session_closed" {
			t.Errorf("%+v", got)
		}
	}
	u.awaitNothingLeft()
}

func TestAFrozenBrowserIsReplaced(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", "")
	u.OK("open", page)
	u.OK("--session", "other", "open", page)
	u.signal(u.browser(), syscall.SIGSTOP)
	u.fails("timeout", "snapshot", "--timeout", "200")
	u.OK("close")
	u.OK("open", page)
	u.fails("browser_gone", "--session", "other", "snapshot")
}

func TestFiftyFirstCallsStartOneDaemon(t *testing.T) {
	u := newUser(t)
	var calls sync.WaitGroup
	for range 50 {
		calls.Go(func() {
			if reply := u.Call("eval", "window.calls = (window.calls ?? 0) + 1"); !reply.Success {
				t.Errorf("%+v", reply)
			}
		})
	}
	calls.Wait()
	// A second daemon would have had a session, and a page, of its own.
	u.expect(50.0, "calls")
}

func TestAnIdleSessionExpires(t *testing.T) {
	u := newUser(t)
	// A running command is no idleness.
	u.OK("wait", "600", "--idle-timeout", "300ms")
	u.awaitNothingLeft()
	u.fails("session_lost", "snapshot")
}

func TestAWindowThatAPersonUsesDoesNotExpire(t *testing.T) {
	u := newUser(t)
	running, err := browsertest.StartRunning()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Stop)
	// The page's own events go on throughout, and must not count.
	page := u.site.Page("/", `<script>setInterval(() => dispatchEvent(new KeyboardEvent('keydown')), 50)</script>`)
	u.OK("--cdp", running.Port, "open", page)
	tab := u.OK("tab", "list")["tabs"].([]any)[0].(map[string]any)["targetId"].(string)
	attached, err := cdp.Call(t.Context(), running.Person, target.AttachToTarget, target.AttachToTargetParams{TargetID: target.ID(tab), Flatten: new(true)})
	if err != nil {
		t.Fatal(err)
	}
	const idle = 2 * time.Second
	person, began := running.Person.Child(string(attached.SessionID)), time.Now()
	u.OK("get", "title", "--idle-timeout", idle.String())
	browsertest.Eventually(t, "twice the idle limit passes", func() bool {
		_, err = cdp.Call(t.Context(), person, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Shift"})
		return err != nil || time.Since(began) > 2*idle
	})
	if err != nil {
		t.Fatal("the tab was closed under the person's hands: ", err)
	}
	browsertest.Eventually(t, "the tab closes once it is left alone", func() bool { return person.Err() != nil })
	u.fails("session_lost", "get", "title")
}

// send speaks the daemon's protocol, as a client of any build.
func (u *user) send(message string) (reply browsertest.Envelope) {
	conn, err := net.Dial("unix", filepath.Join(u.Home, "abrowse/run/default.sock"))
	if err == nil {
		defer conn.Close()
		if _, err = conn.Write([]byte(message)); err == nil {
			err = json.UnmarshalRead(bufio.NewReader(conn), &reply)
		}
	}
	if err != nil {
		u.Error(err)
	}
	return reply
}

func request(session, command, input, more string) string {
	return fmt.Sprintf(`{"command": %q, "input": %s, "format": "json", "options": {"session": %q, "namespace": "default"%s}}`, command, input, session, more)
}

func TestANewerBuildLosesNoSession(t *testing.T) {
	u := newUser(t)
	u.OK("open", u.site.Page("/", "<title>Draft</title>"))
	newer := func(command, options string) browsertest.Envelope {
		return u.send(strings.Replace(request("default", command, "{}", options), "{", `{"build": "abrowse 99", `, 1))
	}
	if reply := newer("get title", ""); reply.Data["title"] != "Draft" || !strings.Contains(reply.Warning, "abrowse 99") {
		t.Errorf("what it understands: %+v", reply)
	}
	for _, reply := range []browsertest.Envelope{newer("get title", `, "newGuard": true`), newer("new command", "")} {
		if reply.Code != "version_mismatch" {
			t.Errorf("what it does not: %+v", reply)
		}
	}
	u.expect("Draft", "document.title")

	// The same program under another number is a real client of another build.
	number, old := strings.Fields(u.run("--version").Stdout)[1], u.daemon()
	patched := filepath.Join(u.Home, "newer")
	if err := os.WriteFile(patched, []byte(strings.ReplaceAll(read(u.Binary), number, "9"+number[1:])), 0o700); err != nil {
		t.Fatal(err)
	}
	u.Binary = patched
	u.holds(u.Call("get", "title").Warning, "stays until its sessions are closed")
	u.OK("close")
	if reply := u.Call("session", "list"); !reply.Success || reply.Warning != "" || u.daemon() == old {
		t.Errorf("a daemon without sessions did not make way: %+v", reply)
	}
}
