package mcp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"abrowse/internal/browsertest"
)

const form = `<title>Order</title>
<form onsubmit="out.textContent = 'Sent ' + note.value; return false"><input id="note" aria-label="Note"></form>
<select id="size" aria-label="Size"><option>S<option>M</select> <input id="secret" type="password">
<button id="twice" ondblclick="out.textContent = 'Twice'" onmouseover="this.textContent = 'Near'">Far</button>
<button id="ask" onclick="out.textContent = prompt('Name?')">Ask</button> <button id="idle">Idle</button>
<button id="slow" onclick="setTimeout(() => out.textContent = 'Late', 700)">Slow</button>
<input id="file" type="file" onchange="out.textContent = this.files[0].name"> <a id="get" href="data:,fetched" download="got.txt">Get</a>
<p id="out"></p><div style="height: 3000px"></div>
<script>console.log('hello'); throw new Error('planted')</script>`

func sessionsOf(sandbox *browsertest.Sandbox) []any {
	sessions, _ := sandbox.OK("session", "list")["sessions"].([]any)
	return sessions
}

// The subtests share one daemon, and so one browser process.
func TestServer(t *testing.T) {
	t.Parallel()
	sandbox, site := browsertest.NewSandbox(t), browsertest.NewSite(t)
	page := site.Page("/", form)
	sandbox.OK("open")

	t.Run("every default tool", func(t *testing.T) {
		c := connect(t, sandbox, "shop")
		c.open(page, "AGENT_BROWSER_PAGE_CONTENT nonce=", `textbox "Note" [ref=e1]`)
		c.ok("type", "{'target':'e1','text':'Ring'}")
		c.ok("type", "{'target':'@e1','text':' twice','append':true,'submit':true}", "Sent Ring twice")
		t.Log(c.ok("get_state", "{}", "title: Order", `focus: textbox "Note"`, "(current) t1").text)
		c.ok("press", "{'key':'Backspace','target':'e1'}", "Ring twic")
		c.ok("select", "{'target':'#size','values':['M']}", "M")
		c.ok("click", "{'target':'#twice','action':'hover'}", "Near")
		c.ok("click", "{'target':'#twice','action':'double-click'}", "Twice")
		c.ok("click", "{'target':'#ask'}", "Name?", "browser_dialog")
		c.ok("get_state", "null", "Name?")
		c.ok("dialog", "{'action':'accept','text':'Ida'}", "Ida")
		c.ok("click", "{'target':'#slow'}")
		c.ok("wait_for", "{'text':'Late'}")
		if scoped := c.ok("snapshot", "{'target':'#out'}", "Late"); strings.Contains(scoped.text, "Note") {
			t.Errorf("the snapshot is not scoped:\n%s", scoped.text)
		}
		c.ok("scroll", "{'direction':'down','pixels':500}", "500 px")
		c.ok("set_viewport", "{'width':400,'height':300}")
		c.ok("evaluate", "{'script':'innerWidth'}", "\n400\n")
		c.ok("evaluate", "{'script':'async () => { return innerHeight };'}", "\n300\n")
		c.ok("get_logs", "{}", "hello", "planted")
		if shot := c.ok("screenshot", "{}"); len(shot.pictures) != 1 || shot.pictures[0].MIMEType != "image/png" {
			t.Errorf("got %+v", shot)
		}
		c.open(site.Page("/next", "<title>Next</title>"))
		t.Log(c.ok("get_state", "{}").text)
		c.ok("go_back", "{}", "title: Order")
		c.ok("go_forward", "{}", "title: Next")
		c.ok("reload", "{}", "title: Next")
		c.ok("tabs", "{'action':'new','url':'"+page+"'}", "t2")
		c.ok("tabs", "{'action':'switch','tab':'t1'}", "title: Next")
		c.ok("tabs", "{'action':'close','tab':'t1'}")
		c.ok("tabs", "{'action':'list'}", "(current) t2")

		c.fails("click", "{'target':'e999'}", "stale_ref")
		c.fails("click", "{'ref':'e1'}", "invalid_input")
		c.fails("type", "{'target':'#secret','text':'plum'}", "sensitive")
		c.fails("type", "{'target':'#secret','text':'plum','allowSensitive':true}", "invalid_input")
		c.fails("navigate", "{'url':'file://"+sandbox.Home+"'}", "invalid_input")
		c.fails("evaluate", "{'script':'missing()'}", "script_error")
	})

	t.Run("a cancelled call frees the session", func(t *testing.T) {
		c := connect(t, sandbox, "shop", "--timeout", "3600000")
		c.open(page)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			browsertest.Eventually(t, "the script runs", func() bool { return slices.Contains(site.Hits(), "127.0.0.1/never") })
			cancel()
		}()
		if _, err := c.CallTool(ctx, &sdk.CallToolParams{Name: "browser_evaluate", Arguments: jsontext.Value(`{"script":"fetch('/never')"}`)}); err == nil {
			t.Error("the call outlived its context")
		}
		c.ok("get_state", "{}", "title: Order")
	})

	t.Run("screenshots follow changes", func(t *testing.T) {
		c := connect(t, sandbox, "shop", "--screenshots")
		artifacts := func() []string {
			cache, _ := filepath.Glob(filepath.Join(sandbox.Home, "*", "abrowse", "artifacts", "*"))
			return cache
		}
		before := artifacts()
		var counts []int
		for _, got := range []answer{c.open(page), c.ok("type", "{'target':'#note','text':'a'}"), c.ok("snapshot", "{}"), c.ok("press", "{'key':'Shift'}"), c.ok("click", "{'target':'#ask'}")} {
			counts = append(counts, len(got.pictures))
		}
		if !slices.Equal(counts, []int{1, 1, 0, 0, 0}) || !slices.Equal(artifacts(), before) {
			t.Errorf("got %v pictures, and the files %v", counts, artifacts())
		}
	})

	t.Run("files stay in the project", func(t *testing.T) {
		c := connect(t, sandbox, "files", "--tools", "all")
		project := filepath.Join(sandbox.Home, "files")
		for _, name := range []string{"private.txt", "files/notes.txt", "files/.env"} {
			must(t, os.WriteFile(filepath.Join(sandbox.Home, name), []byte("kept"), 0o600))
		}
		must(t, os.Symlink(sandbox.Home, filepath.Join(project, "up")))
		must(t, os.Symlink("../planted.png", filepath.Join(project, "dangling.png")))
		c.open(page)
		for _, path := range []string{"../private.txt", "~/private.txt", sandbox.Home + "/private.txt", "up/private.txt", "dangling.png", "../files2/a.png", ".env", ".git/hooks/a.png"} {
			c.fails("upload", "{'target':'#file','files':['"+path+"']}", "outside_project")
			c.fails("screenshot", "{'path':'"+path+"'}", "outside_project")
		}
		c.fails("download", "{'target':'#get','path':'../private.txt'}", "outside_project")
		if kept, _ := os.ReadFile(filepath.Join(sandbox.Home, "private.txt")); string(kept) != "kept" {
			t.Errorf("the file outside now holds %q", kept)
		}
		c.ok("upload", "{'target':'#file','files':['notes.txt']}", "notes.txt")
		c.ok("download", "{'target':'#get','path':'new/'}", filepath.Join("files", "new"))
		_, artifact, _ := strings.Cut(strings.TrimSpace(c.ok("screenshot", "{}").text), "saved to ")
		c.ok("upload", "{'target':'#file','files':['"+artifact+"']}", filepath.Base(artifact))
		c.fails("close", "{'all':true}", "permission_denied")

		// The home folder is no project.
		connect(t, sandbox, ".", "--tools", "upload").fails("upload", "{'target':'#file','files':['~/private.txt']}", "outside_project")
	})

	t.Run("a flow replays under the same limits", func(t *testing.T) {
		c := connect(t, sandbox, "flows", "--tools", "watch")
		c.open(page)
		c.ok("type", "{'target':'#note','text':'hi','submit':true}")
		c.ok("journal_export", "{'path':'order.flow'}")
		c.ok("replay", "{'file':'order.flow'}", "Pass.")
		c.fails("replay", "{'file':'../order.flow'}", "outside_project")

		path := filepath.Join(sandbox.Home, "flows", "order.flow")
		recorded, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, []byte(strings.Replace(string(recorded), page, "file://"+path, 1)), 0o600))
		if got := c.call("replay", "{'file':'order.flow'}"); !got.failed || !strings.Contains(got.text, "http or https") {
			t.Errorf("a flow that opens a file gave %s", got.text)
		}
	})

	t.Run("restore keeps each project's logins apart", func(t *testing.T) {
		for _, visit := range []struct{ folder, finds string }{{"a/app", `""`}, {"b/app", `""`}, {"a/app", `"user=a/app"`}} {
			c := connect(t, sandbox, visit.folder, "--restore")
			c.open(page)
			c.ok("evaluate", "{'script':'const before = document.cookie; document.cookie = `user="+visit.folder+"`; before'}", "\n"+visit.finds+"\n")
			must(t, c.Close())
		}
		connect(t, sandbox, "a/app", "--restore=work").fails("evaluate", "{'script':'document.cookie'}", "own_logins")
	})

	t.Run("each client has a session, which ends with it", func(t *testing.T) {
		leaves, stopped, killed, named := connect(t, sandbox, "shop"), connect(t, sandbox, "shop"), connect(t, sandbox, "shop"), connect(t, sandbox, "shop", "--session", "mine")
		for i, c := range []client{leaves, stopped, killed, named} {
			c.open(page)
			c.ok("evaluate", fmt.Sprintf("{'script':'document.cookie = `c%d=1`; document.cookie'}", i), fmt.Sprintf(`"c%d=1"`, i))
		}
		must(t, leaves.Close())
		must(t, named.Close())
		must(t, stopped.process.Process.Signal(syscall.SIGTERM))
		_ = stopped.Wait()
		if got := sessionsOf(sandbox); len(got) != 3 {
			t.Errorf("got the sessions %v", got)
		}
		must(t, killed.process.Process.Kill())
		_ = killed.Close()
		browsertest.Eventually(t, "the killed client's session ends", func() bool { return fmt.Sprint(sessionsOf(sandbox)) == "[default mine]" })
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOwnLogins(t *testing.T) {
	t.Parallel()
	sandbox, site := browsertest.NewSandbox(t), browsertest.NewSite(t)
	sandbox.OK("--session", "mine", "--profile", "./profile", "open", site.Page("/", form))

	// The rule follows the session, whatever the server's own flags say of a profile.
	c := connect(t, sandbox, "shop", "--session", "mine", "--tools", "all")
	c.fails("evaluate", "{'script':'log.push(1)'}", "own_logins")
	c.fails("wait", "{'fn':'log.push(2)'}", "own_logins")
	for tool, arguments := range map[string]string{
		"cookies_get": "{}", "storage_local_get": "{}", "state_save": "{'path':'a.json'}", "cdp": "{'method':'Network.getCookies'}", "network_reveal": "{'requestId':'1'}",
	} {
		c.fails(tool, arguments, "own_logins")
	}
	c.ok("wait", "{'text':'Ask'}")
	c.ok("type", "{'target':'#note','text':'hi','submit':true}", "Sent hi")

	connect(t, sandbox, "shop", "--session", "mine", "--allow-scripts").ok("evaluate", "{'script':'log.length'}", "\n0\n")
}

func TestBadFlagsFailAtTheStart(t *testing.T) {
	t.Parallel()
	sandbox := browsertest.NewSandbox(t)
	for flag, want := range map[string]string{"--tools=netwrok": "debug", "--project=missing": "not a folder", "--session=a/b": "not a valid session", "--restore": "no project", "--tools=confirm": "has no"} {
		if run := sandbox.Run("mcp", "--json", flag); run.ExitCode != 1 || run.Stdout != "" || !strings.Contains(run.Stderr, want) {
			t.Errorf("%s: got %+v", flag, run)
		}
	}
}
