package session_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"abrowse/internal/browsertest"
)

// A gateway stands before a running browser, as a service's proxy or the browser's own prompt does.
type gateway struct {
	*httptest.Server
	browser string
	// admit returns the status that refuses a request, or 0.
	admit func(*http.Request) int
	// delay is added in each direction.
	delay time.Duration

	mu          sync.Mutex
	connections []*websocket.Conn
	// toBrowser and toClient are the longest chains of round trips that have reached each side.
	toBrowser, toClient int
}

func newGateway(t *testing.T, running *browsertest.Running, admit func(*http.Request) int) *gateway {
	active, err := os.ReadFile(filepath.Join(running.DataDir, "DevToolsActivePort"))
	if err != nil {
		t.Fatal(err)
	}
	g := &gateway{browser: "ws://127.0.0.1:" + strings.Join(strings.Fields(string(active)), ""), admit: admit}
	g.Server = httptest.NewUnstartedServer(g)
	t.Cleanup(func() { g.hangUp(); g.Close() })
	return g
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if status := g.admit(r); status != 0 {
		http.Error(w, r.URL.String(), status)
		return
	}
	browser, response, err := websocket.DefaultDialer.Dial(g.browser, nil)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer response.Body.Close()
	defer browser.Close()
	client, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer client.Close()
	g.locked(func() { g.connections = append(g.connections, client) })
	go g.carry(browser, client, func() int { return g.toBrowser }, &g.toClient)
	g.carry(client, browser, func() int { return g.toClient + 1 }, &g.toBrowser)
}

// carry delays each message by itself, so that those sent together arrive together.
func (g *gateway) carry(from, to *websocket.Conn, depth func() int, reached *int) {
	type parcel struct {
		message []byte
		due     time.Time
		depth   int
	}
	wire := make(chan parcel, 4096)
	go func() {
		defer close(wire)
		for {
			_, message, err := from.ReadMessage()
			if err != nil {
				return
			}
			sent := parcel{message: message, due: time.Now().Add(g.delay)}
			g.locked(func() { sent.depth = depth() })
			wire <- sent
		}
	}()
	for each := range wire {
		<-time.After(time.Until(each.due))
		g.locked(func() { *reached = max(*reached, each.depth) })
		_ = to.WriteMessage(websocket.TextMessage, each.message)
	}
}

func (g *gateway) locked(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

// roundTrips counts those that had to follow one another.
func (g *gateway) roundTrips(during func()) (count int) {
	g.locked(func() { count = -g.toBrowser })
	during()
	g.locked(func() { count += g.toBrowser })
	return count
}

func (g *gateway) admitted() (count int) {
	g.locked(func() { count = len(g.connections) })
	return count
}

func (g *gateway) hangUp() {
	g.locked(func() {
		for _, conn := range g.connections {
			_ = conn.Close()
		}
	})
}
