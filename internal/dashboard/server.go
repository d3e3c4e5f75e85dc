// Package dashboard is the live view: one page, served from the daemon on
// loopback, in which a person watches a namespace's sessions, takes one over,
// or points at an element. It listens on one port, and touches no file. The
// page's source is in src; `make dashboard` rebuilds its script.
package dashboard

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"abrowse/browser"
	"abrowse/internal/session"
)

//go:embed site
var site embed.FS

// codePortInUse is the failure of a start on a port that cannot be had.
const codePortInUse browser.Code = "port_in_use"

const (
	defaultPort = 4848
	maxViewers  = 16
	// unwatchedLimit keeps a forgotten dashboard from keeping the daemon for ever.
	unwatchedLimit = time.Hour
)

// A Server is a dashboard. Until somebody opens its page, it only listens.
type Server struct {
	Port     int
	token    string
	sessions *session.Manager
	// Stop ends it, and hands back every session that was taken over.
	Stop    func()
	stopped <-chan struct{}

	mu        sync.Mutex
	viewers   int
	unwatched *time.Timer
	serving   sync.WaitGroup
}

// Start listens on the port. With 0 it takes the usual one or, as each namespace has its own dashboard, any that is free.
func Start(sessions *session.Manager, port int) (*Server, error) {
	listen := func(port int) (net.Listener, error) { return net.Listen("tcp4", "127.0.0.1:"+strconv.Itoa(port)) }
	listener, err := listen(cmp.Or(port, defaultPort))
	if err != nil && port == 0 {
		listener, err = listen(0)
	}
	if err != nil {
		return nil, browser.Errorf(codePortInUse, "The dashboard cannot listen there (%v). Choose another port, or leave --port out.", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{Port: listener.Addr().(*net.TCPAddr).Port, token: rand.Text(), sessions: sessions, stopped: ctx.Done()}
	web := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	leave := sessions.Hold()
	s.Stop = sync.OnceFunc(func() {
		s.mu.Lock()
		cancel()
		s.unwatched.Stop()
		s.mu.Unlock()
		_ = errors.Join(web.Close(), listener.Close())
		s.serving.Wait()
		leave()
	})
	s.unwatched = time.AfterFunc(unwatchedLimit, s.Stop)
	go func() { _ = web.Serve(listener) }()
	return s, nil
}

// URL is the page's address. The token is in its path, and no cookie is set, because every port of a host gets its cookies.
func (s *Server) URL() string {
	return "http://127.0.0.1:" + strconv.Itoa(s.Port) + "/" + s.token + "/"
}

// Renew reports whether the server is running, and if so puts off its end for lack of viewers.
func (s *Server) Renew() bool { return s.count(0) }

// count notes a viewer's coming or going, and reports whether the server could take it.
func (s *Server) count(change int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.stopped:
		if change >= 0 {
			return false
		}
	default:
		if s.viewers+change > maxViewers {
			return false
		}
		if s.unwatched.Stop(); s.viewers+change == 0 {
			s.unwatched.Reset(unwatchedLimit)
		}
	}
	s.viewers += change
	s.serving.Add(change)
	return true
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")

	port := ":" + strconv.Itoa(s.Port)
	// A browser leaves the default port out.
	host := strings.TrimSuffix(strings.ToLower(r.Host), port)
	ownHost := (host == "127.0.0.1" || host == "localhost") && (strings.HasSuffix(r.Host, port) || s.Port == 80)
	origin := r.Header.Get("Origin")
	token, file, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !ownHost || ((origin != "" || file == "live") && origin != "http://"+r.Host):
		http.Error(w, "The dashboard answers only its own page, at its own address.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, "This address lacks the dashboard's token. Run `abrowse dashboard` for the right one.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "Only GET is served.", http.StatusMethodNotAllowed)
	case !inside:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	case file == "live":
		s.serveViewer(w, r)
	default:
		files, _ := fs.Sub(site, "site")
		http.StripPrefix("/"+s.token, http.FileServerFS(files)).ServeHTTP(w, r)
	}
}

func (s *Server) serveViewer(w http.ResponseWriter, r *http.Request) {
	if !s.count(1) {
		http.Error(w, "Too many windows show the dashboard. Close one.", http.StatusServiceUnavailable)
		return
	}
	defer s.count(-1)
	if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
		watch(r.Context(), s.sessions, conn)
	}
}
