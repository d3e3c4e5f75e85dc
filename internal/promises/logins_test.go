package promises

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"abrowse/internal/browsertest"
)

// keepBrowser holds a session open, which spares each of the others a browser's start.
func (u *user) keepBrowser() { u.OK("--session", "keeper", "open") }

func (u *user) statePath(name string) string {
	return filepath.Join(u.Home, ".local/state/abrowse/states/default", name)
}

func TestStateFilesCarryALogin(t *testing.T) {
	u := newUser(t)
	u.OK("open", u.login("ada"))
	u.OK("state", "save", "auth.json")
	u.expectSignedIn("ada", "--session", "flag", "--state", "auth.json")
	u.fails("bad_state", "--session", "damaged", "--state", u.write("cut.json", read(filepath.Join(u.Home, "auth.json"))[:90]), "open", u.account())

	// The daemon is running already, so this shows that the key is the caller's.
	u.Env = append(u.Env, "AGENT_BROWSER_ENCRYPTION_KEY="+strings.Repeat("ab", 32))
	if sealed := u.OK("state", "save", "sealed.json")["path"].(string); read(sealed) == "" || strings.Contains(read(sealed), "127.0.0.1") {
		t.Errorf("%s is not encrypted", sealed)
	}
	u.expectSignedIn("", "--session", "load")
	u.OK("--session", "load", "state", "load", "sealed.json")
	u.expectSignedIn("ada", "--session", "load")
	if shown := u.run("state", "show", "sealed.json", "--json").Stdout; !strings.Contains(shown, "1 cookies, 1 origins") || strings.Contains(shown, `"ada"`) {
		t.Error(shown)
	}
}

func TestRestoreNeverOverwritesGoodStateWithDoubtful(t *testing.T) {
	u := newUser(t)
	u.keepBrowser()
	path := u.statePath("default.json")
	u.OK("--restore", "open", u.login("ada"))
	u.OK("close")
	good := read(path)
	u.holds(good, "ada")

	for _, flags := range [][]string{{"--restore-check-text", "stored=bob"}, {"--restore-save", "never"}} {
		reply := u.expectSignedIn("ada", append(flags, "--restore", "default")...)
		if failed := strings.Contains(reply.Warning, flags[0]); failed != (flags[1] != "never") {
			t.Errorf("%v: %q", flags, reply.Warning)
		}
		u.OK("open", u.login("eve"))
		if u.OK("close"); read(path) != good {
			t.Fatalf("%v: the state was overwritten", flags)
		}
	}

	checks := []string{"--restore", "--restore-check-url", "**/account", "--restore-check-text", "STORED=", "--restore-check-fn", "localStorage.user === 'bob';"}
	u.holds(u.expectSignedIn("ada", checks...).Warning, "--restore-check-fn")
	// Signing in again makes the checks pass, and saving resumes.
	u.OK("open", u.login("bob"))
	u.expectSignedIn("bob")
	if closed := u.OK("close"); closed["saveStatus"] != "saved" || !strings.Contains(read(path), "bob") {
		t.Errorf("%v", closed)
	}

	damaged := u.write(path, good[:len(good)-20])
	u.holds(u.expectSignedIn("", "--restore").Warning, damaged, "signed out")
	if u.holds(u.Call("close").Warning, "not saved"); read(path) != good[:len(good)-20] {
		t.Error("the damaged file was overwritten")
	}
	u.holds(u.run("doctor", "--quick").Stdout, "state clear default.json")
	u.OK("--restore", "--restore-save", "always", "open", u.login("eve"))
	u.OK("close")
	files := u.OK("state", "list")["files"].([]any)
	if len(files) != 2 || !strings.Contains(read(path), "eve") || read(files[1].(map[string]any)["path"].(string)) != good[:len(good)-20] {
		t.Errorf("always must save, and keep the old file: %v", files)
	}

	if err := os.Chmod(path, 0o644); err != nil {
		t.Fatal(err)
	}
	u.fails("check_failed", "doctor", "--quick")
	u.OK("doctor", "--fix")
	u.OK("state", "rename", "default", "shop")
	u.fails("invalid_input", "state", "clear")
	if u.OK("state", "clean", "--older-than", "1")["cleaned"] != 0.0 || u.OK("state", "clear", "shop")["deleted"] != 1.0 || u.OK("state", "clear", "--all")["deleted"] != 1.0 {
		t.Error("the wrong states were deleted")
	}
}

func TestAutosavedLoginsSurviveKills(t *testing.T) {
	u := newUser(t)
	u.Env = append(u.Env, "AGENT_BROWSER_RESTORE=shop", "AGENT_BROWSER_AUTOSAVE_INTERVAL_MS=100")
	u.OK("open", u.login("ada"))
	awaitSaved := func(text string, times int) {
		browsertest.Eventually(t, "the autosave of "+text, func() bool { return strings.Count(read(u.statePath("shop.json")), text) == times })
	}
	awaitSaved(`"ada"`, 2)
	u.signal(-u.browser(), syscall.SIGKILL)
	u.awaitNoBrowser()
	u.expectSignedIn("ada")
	u.OK("eval", "localStorage.later = 'refreshed'")
	awaitSaved("refreshed", 1)
	u.signal(u.daemon(), syscall.SIGKILL)
	u.awaitNoBrowser()
	u.expectSignedIn("ada")
	u.expect("refreshed", "localStorage.later")
}
