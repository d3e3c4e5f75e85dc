package browser_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/browsertest"
)

// outsider is a loopback server under the name localhost. It counts all that arrives, HTTP or not.
func outsider(t *testing.T) (host string, arrivals *atomic.Int64) {
	tcp, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tcp.Close() })
	arrivals = new(atomic.Int64)
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			arrivals.Add(1)
			_ = conn.Close()
		}
	}()
	return fmt.Sprint("localhost:", tcp.Addr().(*net.TCPAddr).Port), arrivals
}

func confined(t *testing.T, list string) *page {
	if !has(devTools) || !has(ownBrowser) {
		t.Skip("it starts a browser of its own, so one round is enough")
	}
	b := chromium.Launch(browsertest.Options(t), browser.Settings{AllowedDomains: mustDomains(t, list)})
	t.Cleanup(func() { _ = b.Close(context.Background()) })
	return &page{T: t, Browser: b, site: browsertest.NewSite(t)}
}

// Each way out resolves once its request has ended, so nothing is still on its way when the test looks.
const waysOut = `const ended = (target, ...events) => new Promise(done => events.forEach(name => target.addEventListener(name, done)))
const element = (name, more) => ended(document.body.appendChild(Object.assign(document.createElement(name), more)), 'load', 'error')
window.ways = host => ({
	fetch: () => fetch('http://' + host).catch(() => {}),
	redirect: () => fetch('/hop?to=' + host).catch(() => {}),
	image: () => element('img', { src: 'http://' + host }),
	frame: () => element('iframe', { src: 'http://' + host }),
	prefetch: () => element('link', { rel: 'prefetch', href: 'http://' + host }),
	events: () => { const source = new EventSource('http://' + host); return ended(source, 'error').then(() => source.close()) },
	socket: () => ended(new WebSocket('ws://' + host), 'close'),
	worker: () => ended(new Worker('/worker.js?' + host), 'message'),
	shared: () => { const { port } = new SharedWorker('/worker.js?' + host); port.start(); return ended(port, 'message') },
	service: async () => { await navigator.serviceWorker.register('/worker.js?' + host); await navigator.serviceWorker.ready },
})`

const worker = `const host = location.search.slice(1)
const tried = Promise.all([fetch('http://' + host).catch(() => {}), new Promise(done => new WebSocket('ws://' + host).onclose = done)])
tried.then(() => self.postMessage?.(1))
self.onconnect = ({ ports }) => tried.then(() => ports[0].postMessage(1))
self.oninstall = event => event.waitUntil(tried)`

func (p *page) showWaysOut(more string) {
	p.site.Route("/hop", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://"+r.FormValue("to"), http.StatusFound)
	})
	p.site.Route("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, worker)
	})
	p.show("<h1>Inside</h1>" + more + "<script>" + waysOut + "</script>")
}

func TestAllowedDomainsHoldEveryWayOut(t *testing.T) {
	t.Parallel()
	free, held := newPage(t, devTools), confined(t, "127.0.0.1,*.example.com")
	free.showWaysOut("")
	held.showWaysOut("")
	for way := range strings.FieldsSeq("fetch redirect image frame prefetch events socket worker shared service") {
		for p, wanted := range map[*page]bool{free: true, held: false} {
			host, arrivals := outsider(t)
			p.js(fmt.Sprintf("ways(%q).%s().then(() => 0)", host, way))
			if got := arrivals.Load() > 0; got != wanted {
				t.Errorf("%s: got out: %t, want %t", way, got, wanted)
			}
		}
	}
	host, arrivals := outsider(t)
	held.js(fmt.Sprintf("ways(%q).socket().then(() => 0)", strings.Replace(host, "localhost", "127.0.0.1", 1)))
	if arrivals.Load() == 0 {
		t.Error("a WebSocket to an allowed host was stopped")
	}
	held.expect(`typeof RTCPeerConnection + typeof document.body.appendChild(document.createElement('iframe')).contentWindow.webkitRTCPeerConnection`, `"undefinedundefined"`)
}

func TestAllowedDomainsHoldNavigationsAndSaySo(t *testing.T) {
	t.Parallel()
	p := confined(t, "localhost")
	host, arrivals := outsider(t)
	// The other way round: a bare address must not get past a list of names.
	host = strings.Replace(host, "localhost", "127.0.0.1", 1)
	p.site.Origin = p.site.Other
	p.showWaysOut(`<link rel=preconnect href="http://` + host + `"><a id=link href="http://` + host + `">Out</a> <a id=popup target=_blank href="http://` + host + `">Out</a>`)
	blocked := browser.Notice{Kind: "blocked, outside the allowed domains", Text: "http://" + host}
	if outcome := p.did(p.click(at("#link"))); !slices.Contains(outcome.Notices, blocked) || outcome.Navigated {
		t.Errorf("the link: %+v", outcome)
	}
	p.did(p.click(at("#popup")))
	p.js(fmt.Sprintf("ways(%q).socket().then(() => 0)", host))
	for _, address := range []string{host, p.site.Origin + "/hop?to=" + host, "file:///", "chrome://version"} {
		p.refused(browser.CodeDomainBlocked)(p.With(browser.Settings{}).Open(p.Context(), address))
		p.refused(browser.CodeDomainBlocked)(p.OpenTab(p.Context(), address))
	}
	p.holds(p.text(), "Inside")
	if arrivals.Load() > 0 {
		t.Errorf("%d connections got out", arrivals.Load())
	}
}

type bareDriver struct {
	browser.Driver
	closed bool
}

func (d *bareDriver) Close(context.Context) error {
	d.closed = true
	return nil
}

func TestAllowedDomainsAreRefusedWhereTheyCannotHold(t *testing.T) {
	settings, bare := browser.Settings{AllowedDomains: mustDomains(t, "localhost")}, new(bareDriver)
	for name, b := range map[string]*browser.Browser{
		"another engine": browser.New(func(context.Context) (browser.Driver, error) { return bare, nil }, settings),
		"a proxy":        chromium.Launch(chromium.Options{Args: []string{"--proxy-server=proxy.invalid"}}, settings),
	} {
		if err := b.Start(t.Context()); browser.CodeOf(err) != browser.CodeUnsupported {
			t.Errorf("%s: %v", name, err)
		}
	}
	if !bare.closed {
		t.Error("the refused driver was left open")
	}
}
