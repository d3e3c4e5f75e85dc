package dashboard

import (
	"context"
	"encoding/binary"
	"math"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gorilla/websocket"

	"abrowse/browser"
	"abrowse/internal/person"
)

// The types in this file are mirrored in src/wire.ts.

// A request is one message from the page. Its Type says which other fields count.
type request struct {
	Type    string             `json:"type"`
	Session string             `json:"session"`
	Hidden  bool               `json:"hidden"`
	Mouse   browser.MouseEvent `json:"mouse"`
	Key     browser.KeyEvent   `json:"key"`
	Point   browser.Point      `json:"point"`
	Text    string             `json:"text"`
	Accept  bool               `json:"accept"`
	Number  int                `json:"number"`
}

// An update is one message to the page, with one field set. A picture is a binary message.
type update struct {
	State   *state           `json:"state,omitzero"`
	Journal *journalUpdate   `json:"journal,omitzero"`
	Hovered *browser.Pointed `json:"hovered,omitzero"`
	Picked  *browser.Pointed `json:"picked,omitzero"`
	Noted   bool             `json:"noted,omitzero"`
	Problem string           `json:"problem,omitzero"`
}

type state struct {
	Sessions []listed `json:"sessions"`
	// Chosen is nil unless the session that the page asked for is open.
	Chosen *chosen `json:"chosen"`
}

type listed struct {
	Name    string `json:"name"`
	Browser string `json:"browser"`
	Profile string `json:"profile"`
	Held    bool   `json:"held"`
	// IdleMinutes is -1 for a session that is at work.
	IdleMinutes int64 `json:"idleMinutes"`
}

type chosen struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	browser.Page
	// Control is agent, waiting (for the agent's command to end), you or other.
	Control string `json:"control"`
	// NoPicture says why there is none.
	NoPicture string          `json:"noPicture"`
	Dialog    *browser.Dialog `json:"dialog"`
	// Tabs are listed during a take-over.
	Tabs  []shownTab    `json:"tabs"`
	Notes []person.Note `json:"notes"`
}

type shownTab struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Shown bool   `json:"shown"`
}

type journalUpdate struct {
	// First is the oldest entry that the page should keep.
	First   int          `json:"first"`
	Entries []shownEntry `json:"entries"`
}

type shownEntry struct {
	Number  int       `json:"number"`
	At      time.Time `json:"at"`
	Command string    `json:"command"`
	Action  string    `json:"action"`
	Error   string    `json:"error"`
	Lines   []string  `json:"lines"`
}

const (
	maxRequestBytes = 1 << 20
	maxWaiting      = 256
	writeLimit      = 10 * time.Second
)

// A wire is the connection to one page. A failure to write ends it.
type wire struct {
	conn *websocket.Conn
	mu   sync.Mutex
}

func (w *wire) write(kind int, message []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_ = w.conn.SetWriteDeadline(time.Now().Add(writeLimit))
	if w.conn.WriteMessage(kind, message) != nil {
		_ = w.conn.Close()
	}
}

func (w *wire) send(message update) {
	// An update holds nothing that JSON cannot.
	encoded, _ := json.Marshal(message, jsontext.AllowInvalidUTF8(true))
	w.write(websocket.TextMessage, encoded)
}

// sendPicture sends the viewport's width and height as two float32, then the JPEG.
func (w *wire) sendPicture(picture browser.Picture) {
	message := binary.BigEndian.AppendUint32(nil, math.Float32bits(float32(picture.Width)))
	message = binary.BigEndian.AppendUint32(message, math.Float32bits(float32(picture.Height)))
	w.write(websocket.BinaryMessage, append(message, picture.JPEG...))
}

// read passes the page's requests on, until the connection ends or sends what no page of ours would.
func (w *wire) read(ctx context.Context, requests chan<- request) {
	w.conn.SetReadLimit(maxRequestBytes)
	for {
		var next request
		if _, message, err := w.conn.ReadMessage(); err != nil || json.Unmarshal(message, &next, jsontext.AllowInvalidUTF8(true)) != nil {
			return
		}
		select {
		case requests <- next:
		case <-ctx.Done():
			return
		}
	}
}

// merged makes one request of each run of moves, turns of the wheel and hovers, so that a slow page does not fall behind the hand.
func merged(requests []request) (kept []request) {
	for _, next := range requests {
		last := len(kept) - 1
		passing := next.Type == "hover" || (next.Type == "mouse" && (next.Mouse.Type == "move" || next.Mouse.Type == "wheel"))
		if !passing || last < 0 || kept[last].Type != next.Type || kept[last].Mouse.Type != next.Mouse.Type {
			kept = append(kept, next)
			continue
		}
		next.Mouse.Wheel.X += kept[last].Mouse.Wheel.X
		next.Mouse.Wheel.Y += kept[last].Mouse.Wheel.Y
		kept[last] = next
	}
	return kept
}
