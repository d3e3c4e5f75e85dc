// Package standintest gives a test or a benchmark a stand-in desktop in its own
// process, where it can act as the person and count Apple events.
package standintest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"abrowse/internal/standin"
)

// The name under which this binary acts as osascript.
const programName = "osascript-of-test"

// A Mac is a desktop, and an osascript that reaches it.
type Mac struct {
	*standin.Desktop
	// Osascript is the path for native.NewWorker or ABROWSE_OSASCRIPT.
	Osascript string

	listener net.Listener
}

// The osascript is the importing binary itself, so nothing has to be built.
func init() {
	if filepath.Base(os.Args[0]) != programName {
		return
	}
	conn, err := standin.Dial(os.Args[0] + ".sock")
	if err == nil {
		err = standin.Relay(conn, os.Args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Start makes a Mac. Its browsers start with their first tabs.
func Start(quirks ...standin.Quirk) (*Mac, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "mac")
	if err != nil {
		return nil, err
	}
	mac := &Mac{Osascript: filepath.Join(dir, programName)}
	if err := os.Symlink(self, mac.Osascript); err != nil {
		return nil, err
	}
	if mac.Desktop, err = standin.NewDesktop(quirks...); err != nil {
		return nil, err
	}
	if mac.listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: mac.Osascript + ".sock", Net: "unix"}); err != nil {
		return nil, err
	}
	go func() {
		for conn, err := mac.listener.Accept(); err == nil; conn, err = mac.listener.Accept() {
			go mac.Serve(conn)
		}
	}()
	return mac, nil
}

// Close ends the browsers and removes all files.
func (m *Mac) Close() error {
	return errors.Join(m.listener.Close(), m.Desktop.Close(), os.RemoveAll(filepath.Dir(m.Osascript)))
}
