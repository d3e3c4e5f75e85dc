package debugtest

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"abrowse/internal/browsertest"
)

func TestAnActionTellsOfItsFaultsAndARouteMendsThem(t *testing.T) {
	d := newDeveloper(t)
	d.lacks(d.run("open", d.Origin+"/bakery/"), "failed request", "uncaught")
	d.holds(d.run("click", "#check"), "failed request: 404 GET "+d.Origin+"/bakery/delivery.json", "uncaught error: TypeError", "'minutes'")
	failed := d.run("network", "requests", "--status", "failed")
	d.lacks(failed, "breads.json")
	d.holds(d.run("network", "request", d.find(failed, `\[(\S+)\] 404`)), "404 page not found", "timing", "Referer")

	d.run("network", "route", "**/delivery.json", "--body", `{"minutes": 25}`)
	mended := d.run("click", "#check")
	d.holds(mended, "25 minutes")
	d.lacks(mended, "failed request", "uncaught")
	d.run("network", "route", "DELIVERY", "--status", "503")
	d.holds(d.run("click", "#check"), "failed request: 503")
	d.run("network", "route", "/bakery/*", "--abort", "--resource-type", "fetch")
	d.holds(d.run("tab", "new", d.Origin+"/bakery/"), "failed request: net::ERR_FAILED GET "+d.Origin+"/bakery/breads.json")
	d.run("network", "unroute")
	d.holds(d.run("reload"), "Sourdough")

	const foreign = "fetch('%s/api', {method: 'PUT', headers: {'X-A': 'b'}}).then(r => r.text(), () => 'refused')"
	d.run("network", "route", "/api", "--body", "mocked", "--allow-origin", d.Origin)
	d.expect(fmt.Sprintf(foreign, d.Other), "mocked")
	d.run("network", "unroute", "/api")
	d.expect(fmt.Sprintf(foreign, d.Other), "refused")
	d.holds(d.run("network", "requests", "--method", "put", "--type", "fetch, xhr"), "CORS: ")

	d.show(`<button onclick="for (const n of [1, 2, 3, 4, 5, 5]) fetch('/gone' + n + '?token=planted')">Many</button>`)
	many := d.run("click", "button")
	if d.lacks(many, "planted"); strings.Count(many, "failed request: 404") != 3 || !strings.Contains(many, "and 2 more") {
		t.Error(many)
	}
	d.run("network", "requests", "--clear")
	d.holds(d.run("network", "requests"), "0 requests")
	d.refused("not_found", "network", "request", "1.1")
	d.refused("not_found", "network", "unroute", "never")
	d.refused("invalid_input", "network", "route", "x")
	d.refused("invalid_input", "network", "requests", "--status", "bad")
	d.refused("invalid_input", "network", "requests", "--type", "movie")
}

func TestAFailingPollIsNotBlamedOnAnAction(t *testing.T) {
	d := newDeveloper(t)
	d.show(`<button onclick="fetch('/late?ms=200')">Save</button>`)
	d.run("eval", "setInterval(() => { fetch('/poll').then(() => log.push(1)); throw Error('tick') }, 30)")
	d.run("wait", "--fn", "log.length > 1")
	d.expect("new Promise(done => setInterval(() => log.length > 2 + (window.seen ??= log.length) && done(), 10))", "undefined")
	d.lacks(d.run("click", "button"), "/poll", "tick")
}

func TestTrafficIsRecordedWithoutItsCredentials(t *testing.T) {
	d := newDeveloper(t)
	d.Route("/login", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "planted-cookie-0123", HttpOnly: true})
		http.Redirect(w, r, "/home?access_token=planted-query&odd=[|]%", http.StatusSeeOther)
	})
	d.Route("/api", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"user": "ann", "refreshToken": "planted-body", "echo": "planted-cookie-0123"}`)
	})
	d.Route("/pixel", func(w http.ResponseWriter, _ *http.Request) {
		gif, _ := base64.StdEncoding.DecodeString("R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=")
		_, _ = w.Write(gif)
	})
	d.Route("/socket", func(w http.ResponseWriter, r *http.Request) {
		if socket, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			defer socket.Close()
			_, _, _ = socket.ReadMessage()
			_ = socket.WriteMessage(websocket.BinaryMessage, []byte{0, 1, 255})
			_ = socket.WriteMessage(websocket.TextMessage, []byte("pong"))
		}
	})
	d.Page("/frame", "in the frame")
	d.Page("/home", `<img src=/pixel><iframe src="`+d.Other+`/frame"></iframe><script>
		fetch('/api', {method: 'POST', headers: {Authorization: 'Bearer planted-bearer'}, body: 'x'.repeat(100000)}).then(r => r.json());
		const socket = new WebSocket(origin.replace('http', 'ws') + '/socket');
		socket.onopen = () => socket.send(JSON.stringify({say: 'ping', token: 'planted-' + 'frame'}));
		socket.onmessage = ({data}) => log.push(data);
	</script>`)

	d.refused("not_recording", "network", "har", "stop")
	d.run("network", "har", "start", "--content", "all")
	d.refused("already_recording", "network", "har", "start")
	d.show(`<form method=post action=/login><input name=user value=ann><input type=password name=password value=planted-password><input name=n value="4242 4242 4242 4242"><button>In</button></form>`)
	d.run("click", "button")
	d.run("wait", "--fn", "log.includes('pong')")
	list := d.run("network", "requests")
	api, socket := d.find(list, `\[(\S+)\] 200 POST`), d.find(list, `\[(\S+)\] 101`)
	shown := d.run("network", "request", api) + d.run("network", "request", socket)
	d.holds(shown, `"user": "ann"`, "Bearer [hidden]", "sid=[hidden]", `"say":"ping"`, "3 B of binary data", "pong")
	d.lacks(list+shown+d.run("--json", "network", "requests"), "planted-")
	d.holds(d.run("network", "requests", "--filter", "planted-query"), "None")
	d.holds(d.run("network", "reveal", api), "planted-bearer", "planted-cookie-0123", "planted-body")

	browsertest.Eventually(t, "the frame's body", func() bool {
		return strings.Contains(d.run("network", "request", d.find(list, `\[(\S+)\] 200 GET \S+/frame`)), "in the frame")
	})
	d.run("open", "about:blank")
	d.refused("permission_denied", "network", "har", "stop", unwritable("a.har"))
	d.run("network", "har", "stop", "a.har")
	archive := d.file("a.har")
	d.holds(archive, `"status": 303`, `"httpOnly": true`, "user=ann&password=[hidden]&n=[hidden]", `\"user\": \"ann\"`, "R0lGODlh", "in the frame", `"data": "pong"`, strings.Repeat("x", 100000))
	d.lacks(archive, "planted-password", "planted-cookie", "planted-query", "planted-body", "planted-frame")
	d.validateHAR("a.har")

	d.run("network", "har", "start", "--content", "none")
	d.run("open", d.Origin+"/api")
	d.run("network", "har", "reveal", "b.har")
	d.holds(d.file("b.har"), "planted-cookie-0123")
	d.lacks(d.file("b.har"), "planted-body")
	d.validateHAR("b.har")
}

func (d *developer) validateHAR(name string) {
	d.Helper()
	const check = `require("har-validator").har(JSON.parse(fs.readFileSync(process.argv[1]))).catch(e => { console.log(e.errors); process.exit(1) })`
	command := exec.CommandContext(context.Background(), "node", "-e", check, d.path(name))
	command.Dir = checkout + "evals/ui"
	if output, err := command.CombinedOutput(); err != nil {
		d.Errorf("har-validator (`make evals-pages` installs it): %v\n%s", err, output)
	}
}
