package debugtest

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
)

func TestAWorkersTrafficIsThePages(t *testing.T) {
	d := newDeveloper(t)
	var builds atomic.Int32
	d.Route("/build", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=600")
		fmt.Fprint(w, "build ", builds.Add(1))
	})
	d.Route("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `console.log('at work'); onmessage = ({data}) => fetch(data).then(r => r.text(), () => 'refused').then(postMessage)`)
	})
	d.run("open", "about:blank")
	d.run("network", "har", "start")
	d.show(`<script>const worker = new Worker('/worker.js'), ask = path => new Promise(done => { worker.onmessage = e => done(e.data); worker.postMessage(path) })</script>
		<button onclick="ask('/gone')">Load</button>`)
	d.expect("ask('/build')", "build 1")
	d.holds(d.run("click", "button"), "failed request: 404 GET "+d.Origin+"/gone")
	d.holds(d.run("console"), "at work")
	d.holds(d.run("network", "requests", "--status", "200"), "/worker.js", "/build")
	d.run("network", "har", "stop", "worker.har")
	d.holds(d.file("worker.har"), "build 1", "at work")

	d.run("network", "route", "/mocked", "--body", "made up")
	d.expect("ask('/mocked')", "made up")
	d.expect("ask('/build')", "build 1")
	d.run("set", "cache", "off")
	d.expect("ask('/build')", "build 2")
	d.run("reload")
	d.expect("ask('/build')", "build 3")
	d.run("set", "offline")
	d.expect("ask('/build')", "refused")
	d.run("set", "offline", "off")
	d.expect("ask('/build')", "build 4")
	d.Route("/echo", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("X-Stage")) })
	d.run("set", "headers", `{"X-Stage": "beta"}`)
	d.expect("ask('/echo')", "beta")

	// A worker that never comes to rest holds up no setting.
	d.run("eval", "new Promise(done => new Worker(URL.createObjectURL(new Blob(['postMessage(0); for (;;);']))).onmessage = () => done())")
	d.run("set", "cache", "on")
}
