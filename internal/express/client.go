package express

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	"abrowse/internal/places"
)

const (
	// maxOutput is above the largest cap on page text, at four bytes a character.
	maxOutput = 8 << 30
	// greetingPatience is how long a frozen daemon holds up a line, which may need none, as doctor does.
	greetingPatience = 2 * time.Second
)

// An Attempt is how far a line got.
type Attempt struct {
	// Done is set if the daemon ran the line, and its output has been printed.
	Done     bool
	ExitCode int
	// Input is all of standard input, of which the attempt may have read some.
	Input io.Reader
	// Lost is set if the daemon may have run the line, so that it must not be sent again.
	Lost error
}

// Try offers this process's command line to its daemon. It starts none.
func Try() Attempt {
	attempt := Attempt{Input: os.Stdin}
	// A daemon that is starting would wait for itself.
	if len(os.Args) < 2 || os.Args[1] == "daemon" {
		return attempt
	}
	dir, err := os.Getwd()
	line := Line{Dir: dir, Args: os.Args[1:], Env: os.Environ(), program: ThisProgram()}
	// The daemon reads no config file for a client: the system may let the one see a folder and not the other.
	if err != nil || line.program == "" || places.MayHaveConfig(places.Home(), dir) {
		return attempt
	}
	conn, err := offer(line, places.Socket(line.likelyNamespace()))
	if err != nil {
		return attempt
	}
	defer conn.Close()
	attempt.converse(conn, os.Stdout, os.Stderr)
	return attempt
}

// likelyNamespace is a guess, made without the grammar. A daemon hangs up on a line that is another's.
func (l Line) likelyNamespace() string {
	namespace := l.Getenv("AGENT_BROWSER_NAMESPACE")
	for i, arg := range l.Args {
		if value, ok := strings.CutPrefix(arg, "--namespace="); ok {
			namespace = value
		} else if arg == "--namespace" && i+1 < len(l.Args) {
			namespace = l.Args[i+1]
		}
	}
	if namespace == "" || strings.Contains(namespace, "/") {
		return "default"
	}
	return namespace
}

// offer sends the line, and returns once the daemon has shown a sign of life. Package net is slow to start,
// and Go's poller is slow to wake, so the socket blocks and the system keeps its time.
func offer(line Line, socket string) (*os.File, error) {
	if err := CheckOwner(socket); err != nil {
		return nil, err
	}
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	conn := os.NewFile(uintptr(fd), socket)
	if err = limitWaits(fd, greetingPatience); err == nil {
		err = syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket})
	}
	if err == nil {
		err = writeFrame(conn, kindLine, line.encode())
	}
	if err == nil {
		_, err = conn.Read(make([]byte, 1))
	}
	if err = errors.Join(err, limitWaits(fd, Patience)); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// limitWaits makes a read or a write that has waited this long fail with EAGAIN.
func limitWaits(fd int, longest time.Duration) error {
	limit := syscall.NsecToTimeval(longest.Nanoseconds())
	return errors.Join(
		syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &limit),
		syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_SNDTIMEO, &limit),
	)
}

func (a *Attempt) converse(conn io.ReadWriter, stdout, stderr io.Writer) {
	var accepted bool
	var warnings, output []byte
	frames := bufio.NewReader(conn)
	err := writeFrame(conn, kindWaiting, nil)
	for err == nil {
		var kind byte
		var payload []byte
		switch kind, payload, err = readFrame(frames, maxOutput); {
		case err != nil:
		case kind == kindWantInput:
			err = a.sendInput(conn)
		case kind == kindAccepted:
			accepted = true
		case kind == kindStderr:
			warnings = payload
		case kind == kindStdout:
			output = payload
		case kind == kindExit && len(payload) == 1:
			a.Done, a.ExitCode = true, int(payload[0])
			_, _ = bytes.NewReader(warnings).WriteTo(stderr)
			if _, err := bytes.NewReader(output).WriteTo(stdout); err != nil {
				a.ExitCode = 1
			}
			return
		}
	}
	switch silent := errors.Is(err, syscall.EAGAIN); {
	case accepted && silent:
		a.Lost = ErrFroze
	case accepted:
		a.Lost = ErrEnded
	case silent:
		a.Lost = ErrSilent
	}
}

func (a *Attempt) sendInput(conn io.Writer) error {
	input, err := io.ReadAll(io.LimitReader(a.Input, MaxRequest+1))
	a.Input = io.MultiReader(bytes.NewReader(input), a.Input)
	if err != nil {
		return err
	}
	return writeFrame(conn, kindInput, input)
}
