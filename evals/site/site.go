// Package site serves the pages of the evaluations on a loopback port. It only
// reads: the checkout, and the Python manual that Debian ships.
//
//	/docs/...     the Python manual
//	/pages/...    testdata/pages
//	/ui/NAME      the page built from evals/ui/src/NAME.tsx
//	/bench/NAME   a Page, with a counter before it and a last line after it
//	/delay/MS     an empty answer after so many milliseconds
package site

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// Manual is where Debian's python3.11-doc puts its pages.
const Manual = "/usr/share/doc/python3.11/html"

// Serve starts the site for the checkout at root.
func Serve(root string) *httptest.Server {
	bundles := filepath.Join(root, "evals", "ui", "dist")
	mux := http.NewServeMux()
	for prefix, dir := range map[string]string{
		"/docs/": Manual, "/pages/": filepath.Join(root, "testdata", "pages"), "/bundles/": bundles,
	} {
		mux.Handle(prefix, http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
	}
	mux.HandleFunc("/ui/{name}", func(w http.ResponseWriter, r *http.Request) {
		name := html.EscapeString(filepath.Base(r.PathValue("name")))
		styles := ""
		if _, err := os.Stat(filepath.Join(bundles, name+".css")); err == nil {
			styles = `<link rel="stylesheet" href="/bundles/` + name + `.css">`
		}
		send(w, document(name, styles+`<main id="app"></main><script src="/bundles/`+name+`.js"></script>`))
	})
	mux.HandleFunc("/bench/{name}", servePage)
	mux.HandleFunc("/frame/{number}", func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("number"))
		send(w, document("Frame", sections(number*10, 10)))
	})
	mux.HandleFunc("/delay/{ms}", func(_ http.ResponseWriter, r *http.Request) {
		ms, _ := strconv.Atoi(r.PathValue("ms"))
		time.Sleep(time.Duration(ms) * time.Millisecond)
	})
	mux.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	return httptest.NewServer(mux)
}

func document(title, body string) string {
	return fmt.Sprintf(`<!doctype html><html lang="en"><meta charset="utf-8"><title>%s</title><body>%s</body></html>`, title, body)
}

func send(w http.ResponseWriter, page string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write([]byte(page)) // The browser may have gone.
}
