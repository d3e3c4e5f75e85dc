package cdp_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"abrowse/chromium/cdp"
)

// A trickle hands out its bytes a few at a time.
type trickle struct {
	io.Reader
	most int
}

func (t trickle) Read(into []byte) (int, error) { return t.Reader.Read(into[:min(len(into), t.most)]) }

type sink struct{ bytes.Buffer }

func (*sink) Close() error { return nil }

func FuzzPipe(f *testing.F) {
	f.Add([]byte("one\x00\x00two\x00cut off"), uint16(0))
	f.Add([]byte("{}\x00{}\x00"), uint16(3))
	f.Add(append(bytes.Repeat([]byte("x"), 300<<10), "\x00next\x00"...), uint16(60_000))
	f.Fuzz(func(t *testing.T, wire []byte, step uint16) {
		var copied sink
		pipe := cdp.Pipe(io.NopCloser(trickle{bytes.NewReader(wire), int(step) + 1}), &copied)
		for {
			message, err := pipe.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil || bytes.IndexByte(message, 0) >= 0 || pipe.Write(bytes.Clone(message)) != nil {
				t.Fatalf("read %q (%v)", message, err)
			}
		}
		// A message that was cut off is no message.
		if whole := wire[:bytes.LastIndexByte(wire, 0)+1]; !bytes.Equal(copied.Bytes(), whole) {
			t.Fatalf("%q came through as %q", whole, copied.Bytes())
		}
	})
}

func dial(t *testing.T, ping time.Duration, serve func(*websocket.Conn)) *cdp.Conn {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			defer conn.Close()
			serve(conn)
		}
	}))
	t.Cleanup(server.Close)
	socket, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http"), nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	conn := cdp.New(cdp.WebSocket(socket, ping))
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func TestWebSocketCarriesALargeMessage(t *testing.T) {
	conn := dial(t, 0, func(browser *websocket.Conn) {
		kind, command, _ := browser.ReadMessage()
		if kind == websocket.TextMessage {
			_ = browser.WriteMessage(kind, bytes.Replace(command, []byte(`"method":"Test.echo","params"`), []byte(`"result"`), 1))
		}
	})
	sent := strings.Repeat("é", 1<<20)
	if got, err := cdp.Call(t.Context(), conn.Browser(), echo, text{sent}); got.Text != sent {
		t.Errorf("%d bytes came back (%v)", len(got.Text), err)
	}
}

func TestWebSocketThatBreaksEndsItsCalls(t *testing.T) {
	for name, last := range map[string]string{
		"within a frame": "\x81\x20{\"id\":1,",
		"over the limit": "\x81\x7f\x00\x00\x01\x00\x00\x00\x00\x00",
		"no frame":       "HTTP/1.1 502 Bad Gateway\r\n\r\n",
	} {
		conn := dial(t, 0, func(browser *websocket.Conn) {
			_, _, _ = browser.ReadMessage()
			_, _ = io.WriteString(browser.NetConn(), last)
		})
		if _, err := cdp.Call(t.Context(), conn.Browser(), echo, text{}); !errors.Is(err, cdp.ErrClosed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWebSocketPings(t *testing.T) {
	pinged := make(chan struct{})
	dial(t, time.Millisecond, func(browser *websocket.Conn) {
		browser.SetPingHandler(func(string) error {
			close(pinged)
			return io.EOF
		})
		_, _, _ = browser.ReadMessage()
	})
	<-pinged
}
