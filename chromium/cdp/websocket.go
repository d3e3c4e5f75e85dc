package cdp

import (
	"time"

	"github.com/gorilla/websocket"
)

type socket struct{ *websocket.Conn }

// WebSocket is the transport of --remote-debugging-port. If ping is above zero it
// pings that often, so that a proxy does not take a quiet session for a dead one.
func WebSocket(conn *websocket.Conn, ping time.Duration) Transport {
	conn.SetReadLimit(maxMessage)
	if ping > 0 {
		go func() {
			for range time.Tick(ping) {
				if conn.WriteControl(websocket.PingMessage, nil, time.Time{}) != nil {
					return
				}
			}
		}()
	}
	return socket{conn}
}

func (s socket) Read() ([]byte, error) {
	_, message, err := s.ReadMessage()
	return message, err
}

func (s socket) Write(message []byte) error { return s.WriteMessage(websocket.TextMessage, message) }
