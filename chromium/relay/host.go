// Package relay is the browser extension, and the native messaging host that
// joins it to the daemons. To a daemon, the host's socket is a browser's debugging pipe.
//
// It touches the extension's folder, one manifest in each browser's data folder, and its socket.
package relay

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"abrowse/chromium/cdp"
)

// stallLimit is how long a client that does not read may hold up the others.
const stallLimit = 10 * time.Second

type host struct {
	out     io.Writer
	clients sync.Map
}

// Serve is the host, which a browser starts for the extension. It listens in
// socketDir, a private folder, until the browser closes in. Several goroutines write to out.
func Serve(in io.Reader, out io.Writer, socketDir string) error {
	frames := bufio.NewReaderSize(in, 64<<10)
	first, err := readFrame(frames)
	if err != nil || len(first.Hello) != 8 || strings.Trim(first.Hello, "0123456789abcdef") != "" {
		return errors.Join(errors.New("the relay is started by the browser's extension, not by hand"), err)
	}
	socket := filepath.Join(socketDir, first.Hello)
	listener, stop, err := listen(socket)
	if err != nil {
		return err
	}
	defer stop()
	h := &host{out: out}
	defer h.hangUp()
	go h.accept(listener)
	for {
		f, err := readFrame(frames)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case f.Focused:
			// Of several browsers, a new session takes the one whose socket was touched last.
			_ = os.Chtimes(socket, time.Time{}, time.Now())
		default:
			h.deliver(f)
		}
	}
}

// listen takes the place of an earlier host, which may still be leaving. So stop removes no socket but its own.
func listen(socket string) (_ net.Listener, stop func(), _ error) {
	_ = os.Remove(socket)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: socket})
	if err != nil {
		return nil, nil, err
	}
	listener.SetUnlinkOnClose(false)
	own, _ := os.Stat(socket)
	return listener, func() {
		if now, err := os.Stat(socket); err == nil && os.SameFile(own, now) {
			_ = os.Remove(socket)
		}
		_ = listener.Close()
	}, os.Chmod(socket, 0o600)
}

func (h *host) accept(listener net.Listener) {
	for client := 1; ; client++ {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		h.clients.Store(client, conn)
		go h.forward(client, conn)
	}
}

func (h *host) forward(client int, conn net.Conn) {
	messages := cdp.Pipe(conn, conn)
	for {
		message, err := messages.Read()
		if err != nil || writeMessage(h.out, client, message) != nil {
			break
		}
	}
	h.clients.Delete(client)
	_ = conn.Close()
	// If this fails the browser has gone, and Serve is about to end.
	_ = writeFrame(h.out, frame{Client: client, Closed: true})
}

func (h *host) deliver(f frame) {
	found, _ := h.clients.Load(f.Client)
	conn, connected := found.(net.Conn)
	if !connected {
		return
	}
	if !f.More {
		f.Text += "\x00"
	}
	_ = conn.SetWriteDeadline(time.Now().Add(stallLimit))
	if _, err := io.WriteString(conn, f.Text); err != nil {
		_ = conn.Close()
	}
}

func (h *host) hangUp() {
	for _, conn := range h.clients.Range {
		_ = conn.(net.Conn).Close()
	}
}
