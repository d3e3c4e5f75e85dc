package dashboard_test

import (
	"net/http"
	"strings"

	"github.com/gorilla/websocket"

	"abrowse/browser"
	"abrowse/internal/command"
)

func keepsToWhatTheViewerMayHave(s *scene) {
	s.agent("open", command.Open{URL: s.site.Page("/", `<body onkeydown="log.push('key')" onmousedown="log.push('press')" style="height: 500px">`)})
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(s.server.URL(), "http")+"live", http.Header{"Origin": {browser.Origin(s.server.URL())}})
	if err != nil {
		s.Fatal(err)
	}
	defer func() { _, _ = response.Body.Close(), conn.Close() }()
	// exchange sends requests, reads until a message holds the text, and counts the pictures on the way.
	exchange := func(until string, requests ...string) (pictures int) {
		s.Helper()
		for _, request := range requests {
			if err := conn.WriteMessage(websocket.TextMessage, []byte(request)); err != nil {
				s.Fatal(err)
			}
		}
		for {
			kind, message, err := conn.ReadMessage()
			if err != nil {
				s.Fatal(err)
			}
			if kind == websocket.BinaryMessage {
				pictures++
			}
			if strings.Contains(string(message), until) {
				return pictures
			}
		}
	}
	const pick, jpeg = `{"type": "pick", "point": {"x": 20, "y": 20}}`, "\xff\xd8\xff"
	exchange(jpeg, `{"type": "watch", "session": "wire"}`)
	exchange(`"picked"`, `{"type": "key", "key": {"down": true, "key": "a", "text": "a"}}`, `{"type": "mouse", "mouse": {"type": "down", "x": 20, "y": 20, "button": "left"}}`, pick)
	s.holds(s.eval("log.length"), "\n0\n")

	exchange(`"picked"`, `{"type": "watch", "session": "wire", "hidden": true}`, pick)
	s.eval(`document.body.style.background = "red"; new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))`)
	if pictures := exchange(`"picked"`, pick); pictures > 0 {
		s.Errorf("a window that is out of sight got %d pictures", pictures)
	}
	exchange(jpeg, `{"type": "watch", "session": "wire"}`)
}
