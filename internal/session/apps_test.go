package session_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"abrowse/internal/browsertest"
	"abrowse/internal/standin"
	"abrowse/internal/standin/standintest"
)

// A desk is the built program on a stand-in Mac.
type desk struct {
	*testing.T
	*browsertest.Sandbox
	mac  *standintest.Mac
	site *browsertest.Site
}

func newDesk(t *testing.T) *desk {
	mac, err := standintest.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = mac.Close() })
	d := &desk{t, browsertest.NewSandbox(t), mac, browsertest.NewSite(t)}
	// osascript's parent is the sandbox's daemon.
	osascript := filepath.Join(d.Home, "osascript")
	if err := os.WriteFile(osascript, fmt.Appendf(nil, "#!/bin/sh\necho $PPID >\"$0.daemon\"\nexec '%s' \"$@\"\n", mac.Osascript), 0o700); err != nil {
		t.Fatal(err)
	}
	d.Env = append(d.Env, "ABROWSE_OSASCRIPT="+osascript)
	return d
}

func (d *desk) endDaemon(signal syscall.Signal) {
	noted, _ := os.ReadFile(filepath.Join(d.Home, "osascript.daemon"))
	pid, err := strconv.Atoi(strings.TrimSpace(string(noted)))
	if err != nil || syscall.Kill(pid, signal) != nil {
		d.Fatalf("the daemon %q could not be ended", noted)
	}
	socket := filepath.Join(d.Home, "abrowse", "run", "default.sock")
	browsertest.Eventually(d, "the daemon ends", func() bool {
		conn, err := standin.Dial(socket)
		if err == nil {
			_ = conn.Close()
		}
		return err != nil
	})
}

func (d *desk) says(got any, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			d.Errorf("no %q in %v", part, got)
		}
	}
}

func (d *desk) tool(name, input string, flags ...string) any {
	d.Helper()
	reply := d.Tool(name, input, flags...)
	if !reply.Success {
		d.Fatalf("%s: %+v", name, reply)
	}
	return reply.Data["text"]
}

func TestDiaAndSafari(t *testing.T) {
	for name, own := range map[string]func(*desk){"Dia": spacesAreChosen, "Safari": aProfileIsNotApplied} {
		t.Run(name, func(t *testing.T) {
			if name == "Safari" && runtime.GOOS != "linux" {
				t.Skip("the stand-in for Safari is WebKitGTK")
			}
			t.Parallel()
			d := newDesk(t)
			d.site.Page("/", `<button onclick="log.push(1)">Buy</button>`)
			for _, part := range []func(*desk, string){theWordGameIsPlayed, aSessionOutlivesItsDaemon, withoutScriptsTabsOpenAndClose} {
				part(d, name)
				if d.mac.HasTabs() {
					t.Fatal("a tab was left open")
				}
			}
			own(d)
		})
	}
}

func theWordGameIsPlayed(d *desk, app string) {
	game := d.site.Route("/game", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, "../../testdata/pages/wordgame.html")
	})
	d.tool("open-browser", `{"url":"`+game+`"}`, "--browser", "/Applications/"+app+".app")
	d.tool("type-with-keyboard", `{"text":"THROW","permissionLevel":"interactive"}`)
	d.says(d.tool("interact-with-page", `{"action":"click","target":"text=Enter","permissionLevel":"interactive"}`), "Tries left: 5")
	d.says(d.tool("inspect-page", `{"operation":"snapshot","target":"#board"}`), "T, ", "W, ")
	d.says(d.OK("--session", "raycast", "--browser", strings.ToLower(app), "get", "url"), "/game")
	d.OK("--session", "raycast", "session", "front")
	d.tool("close-browser", `{}`)
}

func aSessionOutlivesItsDaemon(d *desk, app string) {
	refIn := func(data map[string]any) string {
		return regexp.MustCompile(`e\d+`).FindString(fmt.Sprint(data["snapshot"]))
	}
	d.OK("--browser", app, "open", d.site.Page("/first", "<h1>First</h1>"))
	ref := refIn(d.OK("tab", "new", d.site.Origin))
	d.OK("click", ref)
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		d.endDaemon(signal)
		d.says(d.OK("session", "list"), "browser:"+app, "headed:true")
		d.says(d.Call("--browser", "chromium", "get", "title").Code, "session_conflict")
		earlier := ref
		if ref = refIn(d.OK("snapshot")); ref == earlier {
			d.Errorf("%s was given out again", ref)
		}
		d.says(d.Call("click", earlier).Code, "stale_ref")
		d.says(d.OK("click", ref), "settled:true")
	}
	d.says(d.OK("eval", "log")["result"], "[1 1 1]")
	d.says(d.OK("tab", "t1"), "First")
	d.endDaemon(syscall.SIGKILL)
	d.OK("close")
}

func withoutScriptsTabsOpenAndClose(d *desk, app string) {
	d.mac.SetQuirks(standin.ScriptsOff)
	defer d.mac.SetQuirks()
	remedy := map[string]string{"Dia": "quit Dia once", "Safari": "Allow JavaScript from Apple Events"}[app]
	d.says(d.tool("open-browser", `{"url":"`+d.site.Origin+`"}`, "--browser", app), remedy)
	d.says(d.Tool("inspect-page", `{"operation":"snapshot"}`), "permission_denied", remedy)
	d.tool("close-browser", `{}`)
}

func spacesAreChosen(d *desk) {
	d.says(d.Call("--browser", "dia", "--profile", "Wrok", "open", d.site.Origin).Error, `"Personal", "Work"`)
	d.says(d.Call("--browser", "dia", "--allowed-domains", "127.0.0.1", "open", d.site.Origin).Code, "unsupported")
	d.OK("--browser", "dia", "--confirm-actions", "eval", "--profile", " work", "open", d.site.Origin)
	d.says(d.mac.Dia.Tabs()[0].Space(), "Work")

	d.mac.Dia.Quit()
	d.says(d.Call("snapshot").Error, "Open the page again")
	d.says(d.OK("open", d.site.Origin), "Buy")
	d.says(d.mac.Dia.Tabs()[0].Space(), "Work")
	d.OK("close")
	d.says(d.Sandbox.Run("doctor", "--quick", "--native", "--browser", "dia").Stdout, "Dia\n", "pass  Runs scripts under a strict CSP: yes", "pass  Closes its tab")
}

func aProfileIsNotApplied(d *desk) {
	d.says(d.tool("open-browser", `{"url":"`+d.site.Origin+`","profile":"Work"}`, "--browser", "safari"), "The profile was not applied")
	d.mac.Safari.Tabs()[0].Close()
	d.says(d.Call("--session", "raycast", "click", "button").Code, "tab_gone")
}

func TestAStoredRecordIsResumed(t *testing.T) {
	d := newDesk(t)
	record, err := os.ReadFile("testdata/held-1.json")
	folder := filepath.Join(d.Home, "abrowse", "run", "default.sessions")
	if err != nil || os.MkdirAll(folder, 0o700) != nil || os.WriteFile(filepath.Join(folder, "default"), record, 0o600) != nil {
		t.Fatal("the record could not be put in place", err)
	}
	d.says(d.OK("session", "list"), "browser:Dia", "profile:Work")
	// Its Dia has quit since, so the next tab is a new one, with the binding and the counters carried on.
	d.says(d.OK("open", d.site.Page("/", `<button>Buy</button>`)), "ref=e41", "tabId:t3")
	d.says(d.mac.Dia.Tabs()[0].Space(), "Work")
}
