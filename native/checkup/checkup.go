// Package checkup tries what abrowse assumes about Dia and Safari on the real
// apps. It opens one tab, on pages that it serves itself on this machine, and
// closes it again. Its findings name nothing of the person's.
package checkup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"abrowse/browser"
	"abrowse/native"
)

// A Finding is the answer to one question about an app.
type Finding struct {
	Question string
	Answer   string
	// Failed is set when abrowse cannot work with the answer.
	Failed bool
}

// ErrNotInstalled is the result for an app that is not there to be checked.
var ErrNotInstalled = errors.New("not installed")

// A visit is the checkup's own tab.
type visit struct {
	dictionary native.Dictionary
	app        *native.Client
	driver     *native.Driver
	tab        browser.Tab
	place      native.Place
	port       int
}

// Run checks one app, and starts it if it is not running.
func Run(ctx context.Context, worker *native.Worker, dictionary native.Dictionary) ([]Finding, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	server := http.Server{Handler: http.HandlerFunc(servePage), ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // It ends with Close.
	defer server.Close()

	v := &visit{dictionary: dictionary, app: native.NewClient(worker, dictionary.Product(), ""), port: listener.Addr().(*net.TCPAddr).Port}
	if path, err := v.app.Locate(ctx); err == nil && path == "" {
		return nil, ErrNotInstalled
	}
	v.driver = native.NewDriver(worker, dictionary, native.Options{})

	var findings []Finding
	for _, question := range questions() {
		finding := question.ask(ctx, v)
		if findings = append(findings, finding); finding.Failed && question.vital {
			break
		}
	}
	if v.tab != nil {
		findings = append(findings, question{text: "Closes its tab", try: closeTab}.ask(context.WithoutCancel(ctx), v))
	}
	return findings, nil
}

func (q question) ask(ctx context.Context, v *visit) Finding {
	answer, err := q.try(ctx, v)
	if err == nil {
		return Finding{Question: q.text, Answer: answer}
	}
	answer = err.Error()
	if number := native.Number(err); number != 0 {
		answer += fmt.Sprintf(" (error %d)", number)
	}
	return Finding{Question: q.text, Answer: answer, Failed: true}
}

func (v *visit) url(host, path string) string {
	return fmt.Sprintf("http://%s:%d%s", host, v.port, path)
}

func servePage(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/strict" {
		w.Header().Set("Content-Security-Policy", "default-src 'none'")
	}
	_, _ = io.WriteString(w, `<!doctype html><meta charset="utf-8"><title>abrowse doctor</title>
<p>abrowse is checking this browser. The tab closes in a few seconds.</p>
<input id="field"><script>window.pageGlobal = true</script>`)
}
