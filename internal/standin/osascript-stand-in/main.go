// Command osascript-stand-in lets --browser dia and --browser safari work on
// Linux, for tests: name it in ABROWSE_OSASCRIPT.
//
// Its first run starts a desktop process, which later runs with the same
// TMPDIR share, and which has the quirks listed in ABROWSE_STAND_IN_QUIRKS.
package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"abrowse/internal/standin"
)

const (
	desktopFlag = "--desktop"
	// How long the desktop stays without an osascript, with and without open tabs.
	lingerWithTabs = 10 * time.Minute
	lingerEmpty    = time.Second
)

func main() {
	quirks, err := standin.ParseQuirks(os.Getenv("ABROWSE_STAND_IN_QUIRKS"))
	switch {
	case err != nil:
	case len(os.Args) == 2 && os.Args[1] == desktopFlag:
		err = serve(quirks)
	default:
		err = relay()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "osascript-stand-in:", err)
		os.Exit(1)
	}
}

func socketPath() string {
	return filepath.Join(os.TempDir(), fmt.Sprintf("abrowse-stand-in-%d.sock", os.Getuid()))
}

func relay() error {
	conn, err := connect()
	if err != nil {
		return err
	}
	return standin.Relay(conn, os.Args[1:])
}

func connect() (*net.UnixConn, error) {
	lock := flock.New(socketPath() + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	if conn, err := standin.Dial(socketPath()); err == nil {
		return conn, nil
	}
	if err := startDesktop(); err != nil {
		return nil, err
	}
	return standin.Dial(socketPath())
}

// startDesktop hands the new process a socket that already listens, so nobody has to wait for it.
func startDesktop() error {
	_ = os.Remove(socketPath())
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socketPath(), Net: "unix"})
	if err != nil {
		return err
	}
	listener.SetUnlinkOnClose(false)
	defer listener.Close()
	socket, err := listener.File()
	if err != nil {
		return err
	}
	defer socket.Close()
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, desktopFlag)
	cmd.ExtraFiles = []*os.File{socket}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Start()
}

func serve(quirks []standin.Quirk) error {
	socket := os.NewFile(3, "socket")
	listener, err := net.FileListener(socket)
	if err != nil {
		return err
	}
	_ = socket.Close() // or the browsers would inherit it
	desktop, err := standin.NewDesktop(quirks...)
	if err != nil {
		return err
	}
	var clients atomic.Int32
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			clients.Add(1)
			go func() { desktop.Serve(conn); clients.Add(-1) }()
		}
	}()
	awaitEnd(desktop, &clients)
	_ = listener.Close()
	return desktop.Close()
}

func awaitEnd(desktop *standin.Desktop, clients *atomic.Int32) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	for used := time.Now(); ; {
		select {
		case <-signals:
			return
		case <-time.After(100 * time.Millisecond):
		}
		if clients.Load() > 0 {
			used = time.Now()
		} else if idle := time.Since(used); idle > lingerWithTabs || idle > lingerEmpty && !desktop.HasTabs() {
			return
		}
	}
}
