package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"abrowse/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A user runs the program in a session of their own.
type user struct {
	*testing.T
	browsertest.Sandbox
	site *browsertest.Site
	name string
}

// exits runs a command, and checks its exit code and what it prints.
func (u *user) exits(code int, holds string, args ...string) string {
	u.Helper()
	run := u.Sandbox.Run(append([]string{"--session", u.name}, args...)...)
	output := run.Stdout + run.Stderr
	for part := range strings.SplitSeq(holds, "…") {
		if run.ExitCode != code || !strings.Contains(output, part) {
			u.Fatalf("%v: want exit code %d and %q, got %d:\n%s", args, code, part, run.ExitCode, output)
		}
	}
	return output
}

func (u *user) do(args ...string) string {
	u.Helper()
	return u.exits(0, "", args...)
}

func (u *user) export() (path, text string) {
	u.Helper()
	path = filepath.Join(u.TempDir(), "a.flow")
	u.do("journal", "export", path)
	content, err := os.ReadFile(path)
	if err != nil {
		u.Fatal(err)
	}
	return path, string(content)
}

func (u *user) write(steps string, args ...any) string {
	path := filepath.Join(u.TempDir(), "b.flow")
	if err := os.WriteFile(path, fmt.Appendf([]byte("abrowse flow 1\n"), steps, args...), 0o600); err != nil {
		u.Fatal(err)
	}
	return path
}

func TestReplay(t *testing.T) {
	sandbox := browsertest.NewSandbox(t)
	for name, test := range map[string]func(*user){
		"verdicts": passesAndFails, "secrets": keepsSecretsOut, "tabs": followsTabsAndDialogs, "guards": meetsTheGuards, "doubt": saysWhenItCannotTell, "tools": journalsToolCalls,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(&user{t, *sandbox, browsertest.NewSite(t), name})
		})
	}
}

const shop = `<title>Shop</title><h1>Goods</h1><ul id=goods></ul><p role=status id=said></p><script>
	for (const name of ["Ink", "Pens"]) {
		goods.insertAdjacentHTML("beforeend", "<li>" + name + " <button>Buy</button>");
		goods.lastChild.lastChild.onclick = () => said.textContent = "Bought " + name + " as order " + (1e6 + performance.timeOrigin % 1e6 | 0);
	}</script>`

func passesAndFails(u *user) {
	u.do("open", u.site.Page("/", shop))
	u.do("click", "@e2")
	u.exits(1, "stale_ref", "click", "@e99")
	u.do("snapshot")
	u.exits(0, `2. …click [button "Buy" in "Pens"]…+ status: Bought Pens…failed (stale_ref)`, "journal")
	path, text := u.export()
	if !strings.HasSuffix(text, "click [button \"Buy\" in \"Pens\"]\n  expect status: Bought Pens as order *\n") {
		u.Fatalf("the flow is:\n%s", text)
	}

	next := browsertest.NewSite(u)
	next.Page("/", strings.Replace(shop, `"Ink", "Pens"`, `"Pens", "Glue", "Ink"`, 1))
	u.exits(0, "Pass. Steps run: 2. Expectations held: 4.", "replay", path, "--base-url", next.Origin)
	u.exits(0, next.Origin, "get", "url")

	u.site.Page("/", strings.Replace(shop, `"Bought " + name`, `"Bought Ink"`, 1))
	u.exits(1, "replay_failed…Step 2, on line 8…expected: status: Bought Pens as order *…seen:     status: Bought Ink", "replay", path)
	u.site.Page("/", strings.Replace(shop, ">Buy<", ">Order<", 1))
	u.exits(1, `"verdict":"fail"…"step":2…"cause":"not_found"…"seen":["button \"Order\""]`, "replay", path, "--json")
}

func keepsSecretsOut(u *user) {
	u.site.Page("/home", "<h1>Welcome</h1>")
	u.do("open", u.site.Page("/", `<form action=/home><input name=u aria-label=User><input name=p type=password aria-label=Password><input type=submit></form>`))
	u.exits(1, "sensitive", "fill", "@e2", "refused horse")
	u.do("type", "@e1", "ida\t4821", "--allow-sensitive")
	u.do("fill", "@e2", "right horse", "--allow-sensitive")
	u.do("press", "Enter")
	path, text := u.export()
	if all := text + u.do("journal", "--json"); strings.Contains(all, "horse") || strings.Contains(all, "4821") {
		u.Fatalf("a secret is in:\n%s", all)
	}

	u.exits(2, "replay_inconclusive…no step ran…ABROWSE_SECRET_USER", "replay", path)
	u.Env = append(slices.Clone(u.Env), "ABROWSE_SECRET_USER=someone", "ABROWSE_SECRET_PASSWORD=other horse")
	u.exits(2, "Step 3…nothing was entered…--allow-sensitive", "replay", path)
	u.exits(0, "Pass.", "replay", path, "--allow-sensitive")
	if !slices.Contains(u.site.Hits(), "127.0.0.1/home?u=someone&p=other+horse") {
		u.Errorf("the secret never arrived: %v", u.site.Hits())
	}
}

func followsTabsAndDialogs(u *user) {
	u.site.Page("/help", `<h1>Help</h1><button onclick="if (confirm('Sure?')) this.remove()">Hide</button>`)
	u.do("open", u.site.Page("/", `<h1>Home</h1><a href=/help target=_blank>Help</a>`))
	for _, step := range []string{"click @e1", "tab t2", "find role button click", "dialog accept", "tab t1"} {
		u.do(strings.Fields(step)...)
	}
	path, text := u.export()
	if !strings.Contains(text, "click [button \"Hide\"]\n  expect confirm: Sure?\n\ndialog accept\n  expect no button \"Hide\"") {
		u.Fatalf("the flow is:\n%s", text)
	}
	// The session still has t2, whose button is gone, so the flow's t2 must be t3.
	u.exits(0, "Pass.", "replay", path)
}

func meetsTheGuards(u *user) {
	address := u.site.Page("/", "<h1>Home</h1><input type=password>")
	u.do("open", address, "--allowed-domains", "127.0.0.1")
	u.exits(2, "Step 1", "replay", u.write("open %q\nexpect *Home*", u.site.Other))
	u.exits(2, "Step 2…unknown flag --allow-sensitive", "replay", u.write("open %q\nfill input x --allow-sensitive", address))
	u.exits(2, "Step 2…does not begin with a command", "replay", u.write("open %q\ndashboard start", address))
	u.name = "confirming"
	u.exits(2, `"cause":"confirmation_required"`, "replay", "--json", "--confirm-actions", "navigate", u.write("open %q\nexpect no *Home*", address))
	if hits := slices.DeleteFunc(u.site.Hits(), func(hit string) bool { return strings.HasSuffix(hit, ".ico") }); len(hits) != 1 {
		u.Errorf("a refused flow reached the site: %v", hits)
	}
}

func saysWhenItCannotTell(u *user) {
	address := u.site.Page("/", `<h1>Home</h1><button>Go</button><button>Go</button><input type=checkbox onclick="return false">`)
	u.exits(2, "could not be read", "replay", "missing.flow")
	u.exits(2, "--base-url takes an origin", "replay", u.write("back"), "--base-url", address+"path")
	u.exits(2, "expects nothing", "replay", u.write("Open %s", address))
	u.exits(2, "Several elements fit", "replay", u.write(`click [button "Go"]`))
	u.exits(1, "replay_failed", "replay", u.write("check [checkbox]"))
	u.exits(2, "may be a skipped step", "replay", u.write("skipped \"a person took over\"\ncheck [checkbox]"))
	u.exits(0, "Pass.", "replay", u.write("hover h1\nexpect *Home*\nexpect no heading \"Away\""))
	u.exits(2, `"cause":"navigation_failed"`, "replay", "--json", u.write("open http://no-such-host.test/\nexpect *"))
	u.do("journal", "clear")
	u.exits(1, "no action to export", "journal", "export", "empty.flow")
}

func journalsToolCalls(u *user) {
	u.do("open", u.site.Page("/", `<input aria-label=Name><button>Save</button>`))
	input := `{"session": "tools", "permissionLevel": "interactive", "action": "fill", "target": "@e1", "value": "Ida"}`
	for _, flags := range [][]string{{"--describe"}, nil} {
		if reply := u.Tool("interact-with-page", input, flags...); !reply.Success {
			u.Fatal(reply.Error)
		}
	}
	if entries := u.exits(0, `2. …fill [textbox "Name"] "Ida"`, "journal"); strings.Contains(entries, "\n3. ") {
		u.Errorf("a rehearsal or a batch has an entry of its own:\n%s", entries)
	}
}
