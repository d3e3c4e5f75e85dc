package session_test

import (
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/target"

	"abrowse/chromium/cdp"
	"abrowse/internal/browsertest"
)

// A visit is the program in a sandbox, beside a person's running browser.
type visit struct {
	*testing.T
	*browsertest.Sandbox
	running *browsertest.Running
	site    *browsertest.Site
}

func newVisit(t *testing.T) *visit {
	d := &visit{t, browsertest.NewSandbox(t), browsertest.SharedRunning(t), browsertest.NewSite(t)}
	d.must(errors.Join(os.MkdirAll(d.runtime(""), 0o700), os.Symlink(d.running.RelayDir, d.runtime("relays"))))
	return d
}

func (d *visit) runtime(name string) string { return filepath.Join(d.Home, "abrowse", "run", name) }

func (d *visit) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *visit) refused(code string, args ...string) browsertest.Envelope {
	d.Helper()
	reply := d.Call(args...)
	if reply.Code != code {
		d.Fatalf("%v: got %+v, want %s", args, reply, code)
	}
	return reply
}

func (d *visit) holds(got any, part string) {
	d.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		d.Fatalf("%q is missing from %v", part, got)
	}
}

func (d *visit) personOpens(path, html string) string {
	address := d.site.Page(path, html+`<script>fetch(location.pathname + "/ready")</script>`)
	made, err := cdp.Call(d.Context(), d.running.Person, target.CreateTarget, target.CreateTargetParams{URL: address})
	d.must(err)
	d.Cleanup(func() { d.personCloses(string(made.TargetID)) })
	browsertest.Eventually(d.T, "the person's page loads", func() bool { return strings.Contains(fmt.Sprint(d.site.Hits()), path+"/ready") })
	return string(made.TargetID)
}

func (d *visit) personCloses(id string) {
	cdp.Post(d.running.Person, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(id)})
}

func (d *visit) isOpen(id string) bool {
	_, err := cdp.Call(d.Context(), d.running.Person, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: target.ID(id)})
	return err == nil
}

func (d *visit) awaitClosed(id string) {
	browsertest.Eventually(d.T, "the tab closes", func() bool { return !d.isOpen(id) })
}

func (d *visit) firstTab() string {
	return d.OK("tab", "list")["tabs"].([]any)[0].(map[string]any)["targetId"].(string)
}

func TestServiceBehindTLS(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("SSL_CERT_FILE cannot make macOS trust the test's certificate")
	}
	t.Parallel()
	d := newVisit(t)
	service := newGateway(t, d.running, func(r *http.Request) int {
		if r.FormValue("token") != "hush-query" || r.Header.Get("Authorization") != "Bearer hush-header" {
			return http.StatusUnauthorized
		}
		return 0
	})
	service.delay = 25 * time.Millisecond
	service.StartTLS()
	authority := filepath.Join(d.Home, "authority.pem")
	d.must(os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: service.Certificate().Raw}), 0o600))
	d.Env = append(d.Env, "SSL_CERT_FILE="+authority)
	address, headers := "wss"+strings.TrimPrefix(service.URL, "https")+"?token=hush-query", `--cdp-headers={"Authorization":"Bearer hush-header"}`

	shown := []any{
		d.refused("permission_denied", "connect", address),
		d.refused("invalid_input", "connect", address, `--cdp-headers=Authorization: Bearer hush-header`),
		d.OK("connect", address, headers),
		d.refused("session_conflict", "--cdp", strings.Replace(address, "query", "QUERY", 1), "get", "url"),
	}
	page := d.site.Page("/", `<input id=name><button onclick="this.textContent = 'Saved'">Save</button>
		<input id=file type=file><p id=pick onclick="file.click()">Pick</p><a href="data:,figures" download>Report</a>`)
	for _, step := range []struct {
		most int
		args []string
	}{
		{30, []string{"open", page}}, {2, []string{"snapshot"}}, {5, []string{"click", "button"}},
		{10, []string{"fill", "#name", "Ida"}}, {90, []string{"type", "#name", strings.Repeat(" and more.", 10)}},
	} {
		// A busy machine makes settling ask again, so the page's own time is left out, except from a load.
		count := service.roundTrips(func() { d.OK(append(step.args, "--settle", "0")...) })
		if t.Logf("%s: %d round trips", step.args[0], count); count > step.most {
			t.Errorf("%s took %d round trips, and may take %d", step.args[0], count, step.most)
		}
	}

	// The browser is taken to be on another machine, where these paths mean nothing.
	for _, field := range []string{"#file", "#pick"} {
		d.must(os.WriteFile(filepath.Join(d.Home, "cv.txt"), []byte(field), 0o600))
		d.OK("upload", field, "cv.txt")
		d.must(os.Remove(filepath.Join(d.Home, "cv.txt")))
		d.holds(d.OK("eval", "file.files[0].text().then(text => [file.files[0].name, file.files[0].type, text].join())"), "cv.txt,text/plain,"+field)
	}
	d.refused("unsupported", "download", "a", "report.txt")

	// At a service, a connection is a browser, so sessions share none.
	d.OK("--session", "second", "connect", address, headers)
	if service.admitted() != 2 {
		t.Errorf("%d connections for two sessions", service.admitted())
	}
	d.KillDaemon()
	shown = append(shown, d.refused("session_lost", "get", "url"))
	d.holds(d.OK("--cdp", address, headers, "get", "value", "#name"), "Ida"+strings.Repeat(" and more.", 10))

	shown = append(shown, d.OK("session", "list"), d.OK("tab", "claims"), d.Sandbox.Run("sessions"), d.Sandbox.Run("journal"), d.Sandbox.Run("--cdp", address, headers, "doctor", "--quick"))
	d.must(filepath.WalkDir(d.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content, _ := os.ReadFile(path)
			shown = append(shown, path+": "+string(content))
		}
		return nil
	}))
	for _, each := range shown {
		if strings.Contains(fmt.Sprint(each), "hush") {
			t.Errorf("a token shows in %.500v", each)
		}
	}
}

func TestApprovalIsAskedOnce(t *testing.T) {
	t.Parallel()
	d := newVisit(t)
	var allowed atomic.Bool
	prompt := newGateway(t, d.running, func(r *http.Request) int {
		switch {
		case !strings.HasPrefix(r.URL.Path, "/devtools/browser"):
			return http.StatusNotFound
		case !allowed.Load():
			return http.StatusForbidden
		}
		return 0
	})
	prompt.Start()
	port := prompt.URL[strings.LastIndex(prompt.URL, ":")+1:]
	// Naming the browser keeps the search away from port 9222, where the developer's own may be.
	find := []string{"--auto-connect", "--browser", "brave"}
	d.holds(d.refused("no_browser", append(find, "open")...).Error, "chrome://inspect")
	dataDir := filepath.Join(d.Home, ".config", "BraveSoftware", "Brave-Browser")
	if runtime.GOOS == "darwin" {
		dataDir = filepath.Join(d.Home, "Library", "Application Support", "BraveSoftware", "Brave-Browser")
	}
	d.must(errors.Join(os.MkdirAll(dataDir, 0o700), os.WriteFile(filepath.Join(dataDir, "DevToolsActivePort"), []byte(port+"\r\n/devtools/browser/id"), 0o600)))
	d.holds(d.refused("permission_denied", append(find, "open")...).Error, "Allow")

	allowed.Store(true)
	var opening sync.WaitGroup
	for name, way := range map[string][]string{"a": find, "b": find, "default": {"--cdp", port}} {
		opening.Go(func() {
			if reply := d.Call(append([]string{"--session", name, "open", d.site.Page("/"+name, "")}, way...)...); !reply.Success {
				t.Errorf("session %s: %s", name, reply.Error)
			}
		})
	}
	opening.Wait()
	d.OK("--session", "a", "close")
	d.holds(d.OK("--cdp", "ws://localhost:"+port+"/devtools/browser/id", "get", "url"), "/default")
	if prompt.admitted() != 1 {
		t.Errorf("the person was asked %d times", prompt.admitted())
	}

	prompt.hangUp()
	// This call may still meet the broken connection.
	d.Call("get", "url")
	d.holds(d.OK("get", "url"), "/default")
	d.holds(d.OK("--session", "b", "get", "url"), "/b")
	if prompt.admitted() != 2 {
		t.Errorf("the person was asked %d times, with one broken connection", prompt.admitted())
	}
}

func TestBindingSurvivesTheDaemon(t *testing.T) {
	t.Parallel()
	for name, way := range map[string]func(*visit) string{
		"cdp":       func(d *visit) string { return "--cdp=" + d.running.Port },
		"extension": func(*visit) string { return "--browser=extension" },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newVisit(t)
			page := d.site.Page("/draft", "<input>")
			d.OK(way(d), "--pin-tab", "open", page+"?key=hush")
			d.OK("fill", "input", "unsent")
			first := d.firstTab()
			d.KillDaemon()
			d.holds(d.OK("get", "value", "input"), "unsent")
			d.holds(d.OK("session", "list"), "ownLogins:true")

			d.KillDaemon()
			d.personCloses(first)
			d.awaitClosed(first)
			if data := d.refused("tab_gone", "snapshot").Data; data["targetId"] != first || data["lastUrl"] != page {
				t.Errorf("the vanished tab is %v", data)
			}
			d.OK("open", page)
			second := d.firstTab()
			d.KillDaemon()
			d.OK("close")
			d.awaitClosed(second)
			d.holds(d.OK("tab", "claims"), "claims:[]")
		})
	}
}

func TestTabHasOneOwnerAcrossNamespaces(t *testing.T) {
	t.Parallel()
	d := newVisit(t)
	theirs := d.personOpens("/shared", "<h1>Shared</h1>")
	other := []string{"--namespace", "other", "--browser", "extension"}
	defer d.Call(append(other, "close")...)
	d.refused("unsupported", "tab", "claim")
	d.holds(d.OK("--cdp", d.running.Port, "tab", "claimable"), theirs)
	d.holds(d.OK("tab", "claim", d.site.Origin+"/shared"), "Shared")
	d.holds(d.refused("tab_owned", append(other, "tab", "claim", theirs)...).Error, `Session "default" of namespace "default"`)
	d.holds(d.Sandbox.Run(append(other, "tab", "claims")...).Stdout, theirs+`": claimed by session default`)

	// A claim outlasts its daemon, but only for five minutes.
	d.KillDaemon()
	d.refused("tab_owned", append(other, "tab", "claim", theirs)...)
	d.must(os.Chtimes(d.runtime("claims/"+theirs), time.Time{}, time.Now().Add(-5*time.Minute)))
	d.OK(append(other, "tab", "claim", theirs)...)
	d.holds(d.refused("tab_gone", "snapshot").Error, "lapsed")

	d.OK(append(other, "tab", "release")...)
	d.OK("tab", "claim", theirs)
	if d.OK("close"); !d.isOpen(theirs) {
		t.Error("the claimed tab was closed")
	}
}

func TestLoginsAreSavedFromAClaimedTab(t *testing.T) {
	t.Parallel()
	d := newVisit(t)
	theirs := d.personOpens("/mail", `<script>document.cookie = "mail=ida"; localStorage.folder = "inbox"</script>`)
	for _, way := range []string{"--cdp=" + d.running.Port, "--browser=extension"} {
		d.OK(way, "tab", "claim", theirs)
		d.OK("state", "save", "logins.json")
		d.OK("close")
		saved, err := os.ReadFile(filepath.Join(d.Home, "logins.json"))
		d.must(errors.Join(err, os.Remove(filepath.Join(d.Home, "logins.json"))))
		d.holds(string(saved), `"ida"`)
		d.holds(string(saved), `"inbox"`)
	}
}

func TestRaycastClaimsWhatThePersonConfirmed(t *testing.T) {
	d := newVisit(t)
	const claim = `{"action":"claim-tab","permissionLevel":"interactive"}`
	d.holds(d.Tool("interact-with-page", claim, "--describe").Error, "Use My Running Browser")
	article := d.personOpens("/article", "<title>Tides</title><h1>Article</h1>")
	asked := d.Tool("interact-with-page", claim, "--describe", "--browser", "extension").Data
	d.holds(asked["steps"], `Take over tab "Tides" on 127.0.0.1`)
	d.holds(asked["permissionLevel"], "consequential")
	d.holds(d.OK("tab", "claims"), "claims:[]")

	d.personOpens("/bank", "<title>Bank</title><h1>Balance</h1>")
	if reply := d.Tool("interact-with-page", claim, "--browser", "extension"); reply.Code != "not_as_described" || strings.Contains(reply.Error, "Bank") {
		t.Fatalf("after the person changed tabs: %+v", reply)
	}
	d.Tool("interact-with-page", claim, "--describe", "--browser", "extension")
	d.holds(d.Tool("interact-with-page", claim, "--browser", "extension").Data["text"], "Balance")
	if claims := fmt.Sprint(d.OK("tab", "claims")); strings.Contains(claims, article) {
		t.Errorf("the first tab was claimed too: %s", claims)
	}
}

func TestOptionsThatCannotHoldAreRefused(t *testing.T) {
	t.Parallel()
	d := newVisit(t)
	page := d.site.Page("/", "")
	for _, way := range [][]string{{"--cdp", d.running.Port}, {"--browser", "extension"}, {"--auto-connect", "--data-dir", d.running.DataDir}} {
		d.holds(d.refused("unsupported", append(way, "--allowed-domains", "127.0.0.1", "open", page)...).Error, "cannot be enforced")
		d.refused("invalid_input", append(way, "--profile", "Work", "open", page)...)
	}
	d.refused("invalid_input", "--cdp", d.running.Port, "--browser", "extension", "open", page)
	if hits := d.site.Hits(); hits != nil {
		t.Errorf("the page was opened anyway: %v", hits)
	}
}

func TestExtensionInstallsAndUninstalls(t *testing.T) {
	t.Parallel()
	d := newVisit(t)
	checkup := func(flags ...string) (findings string) {
		checks, _ := d.Call(append([]string{"--browser", "extension", "doctor"}, flags...)...).Data["checks"].([]any)
		for _, each := range checks {
			findings += fmt.Sprint(each.(map[string]any)["id"], "=", each.(map[string]any)["status"], " ")
		}
		return findings
	}
	d.holds(checkup("--quick"), "extension.files=fail")
	installed := d.OK("extension", "install")
	written := append(installed["manifests"].([]any), filepath.Join(installed["path"].(string), "worker.js"))
	for _, name := range []string{"hrome/Native", "hromium/Native", "Brave-Browser/Native", "dge/Native", "Arc/User Data/Native"} {
		d.holds(written, name)
	}
	d.holds(checkup(), "extension.files=pass extension.works=pass")
	d.must(os.Remove(d.runtime("relays")))
	d.holds(checkup(), "extension.works=fail")

	d.OK("extension", "uninstall")
	for _, path := range written {
		if _, err := os.Stat(path.(string)); err == nil {
			t.Errorf("%s was left", path)
		}
	}
}
