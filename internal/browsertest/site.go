package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// A Site is a loopback server. Origin and Other are two different sites to a browser.
//
// It answers /late?ms=N&text=T after N milliseconds, and /never not at all.
type Site struct {
	Origin, Other string

	mu     sync.Mutex
	routes map[string]http.HandlerFunc
	hits   []string
}

// NewSite starts a site, which stops with the test.
func NewSite(t testing.TB) *Site {
	site := &Site{routes: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(http.HandlerFunc(site.serve))
	site.Origin, site.Other = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	stopped := make(chan struct{})
	t.Cleanup(func() {
		close(stopped)
		server.CloseClientConnections()
		server.Close()
	})
	site.Route("/never", func(http.ResponseWriter, *http.Request) { <-stopped })
	site.Route("/late", func(w http.ResponseWriter, r *http.Request) {
		ms, _ := strconv.Atoi(r.FormValue("ms"))
		select {
		case <-time.After(time.Duration(ms) * time.Millisecond):
		case <-stopped:
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, r.FormValue("text"))
	})
	return site
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	host, _, _ := strings.Cut(r.Host, ":")
	s.mu.Lock()
	s.hits = append(s.hits, host+r.URL.RequestURI())
	route := s.routes[r.URL.Path]
	s.mu.Unlock()
	if route == nil {
		route = http.NotFound
	}
	route(w, r)
}

// Route serves a path and returns its address.
func (s *Site) Route(path string, handle http.HandlerFunc) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[path] = handle
	return s.Origin + path
}

// Page serves HTML, with an empty array `log` for its scripts, and returns its address.
func (s *Site) Page(path, html string) string {
	return s.Route(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html><script>window.log = []</script>"+html)
	})
}

// Hits lists the requests so far, each as its host name and path: "localhost/a?b".
func (s *Site) Hits() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hits)
}

// Eventually waits for a condition that nothing signals, and fails the test if it never holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(30 * time.Second); !holds(); <-poll.C {
		if time.Now().After(deadline) {
			t.Fatal("never happened: " + what)
		}
	}
}
