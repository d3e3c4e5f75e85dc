package standin

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/go-json-experiment/json"
)

// Serve runs one osascript for a process that called Relay. The desktop is in
// a process of its own so that, as on a Mac, ending osascript closes no tab.
func (d *Desktop) Serve(conn net.Conn) {
	defer conn.Close()
	input := bufio.NewReader(conn)
	line, err := input.ReadBytes('\n')
	var args []string
	if err != nil || json.Unmarshal(line, &args) != nil {
		return
	}
	if err := d.Osascript(args, input, conn); err != nil {
		_, _ = fmt.Fprintln(conn, err) // The process may have been ended.
	}
}

// Relay makes this process an osascript of the desktop at the other end of conn.
func Relay(conn *net.UnixConn, args []string) error {
	line, err := json.Marshal(args)
	if err != nil {
		return err
	}
	if _, err := conn.Write(append(line, '\n')); err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(conn, os.Stdin)
		_ = conn.CloseWrite()
	}()
	_, err = io.Copy(os.Stdout, conn)
	return err
}

// Dial connects to a desktop's socket.
func Dial(socket string) (*net.UnixConn, error) {
	return net.DialUnix("unix", nil, &net.UnixAddr{Name: socket, Net: "unix"})
}
