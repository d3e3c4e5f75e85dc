package promises

import (
	"strings"
	"testing"

	"abrowse/internal/browsertest"
)

const counter = `<title>0</title><button onclick="document.title++">Add</button>`

func (u *user) expectCount(want string) {
	u.Helper()
	if got := u.OK("get", "title")["title"]; got != want {
		u.Errorf("the button was pressed %v times, want %s", got, want)
	}
}

func TestAPolicyHoldsOnEveryRoute(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", counter)
	u.fails("policy_denied", "--action-policy", "missing.json", "open", page)
	if len(u.site.Hits()) > 0 || len(u.processes("--user-data-dir")) > 0 {
		t.Error("a policy that cannot be read allowed something")
	}

	u.write("policy.json", `{"default": "deny", "allow": ["navigate", "snapshot", "wait", "get"]}`)
	u.OK("--action-policy", "policy.json", "open", page)
	u.write("lax.json", `{}`)
	for _, line := range []string{"click button", "find text Add click", "eval document.title++", "wait --fn ++document.title", "state save a.json", "click button --action-policy lax.json"} {
		u.fails("policy_denied", strings.Fields(line)...)
	}
	u.holds(u.run("batch", "click button").Stderr, "policy_denied")
	if reply := u.Tool("interact-with-page", `{"session": "default", "action": "click", "target": "button", "permissionLevel": "interactive"}`); reply.Code != "policy_denied" {
		t.Errorf("%+v", reply)
	}
	u.expectCount("0")

	u.write("policy.json", `{"deny": ["evl"]}`)
	u.holds(u.Call("click", "button").Warning, "evl")
	u.expectCount("1")
	u.write("policy.json", `{"deny": [`)
	u.fails("policy_denied", "get", "title")
	u.OK("close")
}

func TestAnActionWaitsForItsConfirmation(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", counter)
	u.OK("--confirm-actions", "Click, eval", "open", page)
	ask := func(args ...string) string {
		t.Helper()
		data := u.OK(args...)
		if data["confirmation_required"] != true {
			t.Fatalf("%v: %v", args, data)
		}
		return data["confirmation_id"].(string)
	}
	denied, confirmed := ask("click", "button"), ask("find", "text", "Add", "click")
	u.OK("deny", denied)
	u.fails("not_found", "confirm", denied)
	u.expectCount("0")
	u.holds(u.run("confirm", confirmed).Stdout, "Clicked")
	u.fails("not_found", "confirm", confirmed)
	u.expectCount("1")
	if result := u.OK("confirm", ask("eval", "6 * 7"))["result"].(map[string]any); result["data"].(map[string]any)["result"] != 42.0 {
		t.Errorf("%v", result)
	}

	// A model is told of a failure, so that it does not go on as if it had clicked.
	reply := u.Tool("interact-with-page", `{"session": "default", "action": "click", "target": "button", "permissionLevel": "interactive"}`)
	_, after, _ := strings.Cut(reply.Error, "abrowse confirm ")
	if reply.Success || reply.Code != "confirmation_required" {
		t.Fatalf("%+v", reply)
	}
	u.OK("confirm", after[:strings.IndexAny(after, " `")])
	u.expectCount("2")

	late := ask("click", "button")
	u.OK("open", u.site.Page("/other", counter))
	u.fails("not_as_described", "confirm", late)
	u.expectCount("0")
	late = ask("click", "button")
	u.OK("close")
	u.fails("no_session", "confirm", late)
}

func TestAllowedDomainsAreNeverDroppedInSilence(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", "")
	u.fails("invalid_input", "--allowed-domains", "example.com/path", "open", page)
	u.fails("unsupported", "--allowed-domains", "localhost", "--browser", "safari", "open", page)
	u.OK("open", page)
	u.fails("session_conflict", "--allowed-domains", "localhost", "get", "title")
	var reply browsertest.Envelope
	if reply = u.Tool("inspect-page", `{"session": "default", "operation": "snapshot"}`, "--allowed-domains", "localhost"); reply.Code != "session_conflict" {
		t.Errorf("as a preference: %+v", reply)
	}
}
