package debugtest

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestReactShowsWastedRendersAndAStuckBoundary(t *testing.T) {
	d := newDeveloper(t)
	d.show("plain")
	d.refused("not_found", "react", "tree")
	d.refused("not_recording", "react", "renders", "stop")

	for _, build := range []string{"react-18", "react-19", "react-19-production"} {
		t.Log(build)
		bundle := checkout + "evals/ui/dist/" + build + ".js"
		if _, err := os.Stat(bundle); err != nil {
			t.Fatal("run `make evals-pages` first: ", err)
		}
		d.Route("/"+build, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, bundle) })
		d.show(`<div id=app></div><script src="/` + build + `"></script>`)
		d.run("wait", "--text", "Loading reviews")

		tree := d.run("react", "tree")
		d.holds(tree, "- Shop #", "  - Theme.Provider", `key="spelt"`, "(suspended)", "      - Badge")
		d.holds(d.run("react", "inspect", "badge"), `"label": "new"`, `"seen": 7`, "inside: Shop")
		d.holds(d.run("react", "inspect", "Footer"), `Theme: "dark"`)
		login := d.run("react", "inspect", "Login")
		d.holds(login, `1. state "[hidden]"`, "2. ref <input>", "3. effect on")
		d.lacks(login, "planted")
		d.holds(d.run("react", "suspense"), "2, of which 1 waiting", `in Shop: suspended, around a lazy component whose code has not loaded; shows "Loading reviews"`, "resolved, around Badge")
		d.lacks(d.run("react", "suspense", "--only-dynamic"), "Badge")

		d.run("react", "renders", "start")
		d.run("click", "button")
		d.run("click", "button")
		renders := d.run("react", "renders", "stop")
		d.holds(renders, "Row", "×3: 6 re-renders, 6 avoidable", "new function in prop onPick", "Shop ×1: 2 re-renders", "state in hook 1")
		d.lacks(renders, "Footer")
		d.run("click", "button")
		d.holds(d.run("react", "inspect", d.find(tree, `Shop (#\d+)`)), "1. state 3")
		if !strings.HasSuffix(build, "production") {
			d.holds(login, "created at: ")
			d.holds(renders, " ms")
		}
	}

	d.run("react", "renders", "start")
	d.run("reload")
	d.run("wait", "--text", "Loading reviews")
	d.holds(d.run("react", "renders", "stop"), "×3: 3 mounts")
	d.refused("not_found", "react", "inspect", "999")
}
