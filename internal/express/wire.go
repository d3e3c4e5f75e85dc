// Package express hands a command line, unparsed, to a daemon that is already
// running. Starting the rest of the program takes longer than most commands do,
// so this package must import next to nothing. It touches the daemon's socket
// and the standard streams.
//
// The two sides exchange frames: a kind, a length and a payload. The client
// sends the line, and after the daemon's first sign of life says that it waits.
// The daemon may ask for standard input; then it either hangs up, having done
// nothing, or accepts the line and later sends what to print. Until it has
// accepted, the client can still run the line by itself.
package express

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// What the daemon's two protocols share.
const (
	// SignOfLife is a byte that the daemon sends as it takes a connection, and again while it works.
	SignOfLife = '\n'
	// Patience is how long a client waits for one.
	Patience = 15 * time.Second
	// MaxRequest is the most bytes that a request may have.
	MaxRequest = 16 << 20
)

// The ways in which a daemon fails a client that cannot safely start over.
var (
	ErrSilent = errors.New("the daemon does not answer")
	ErrFroze  = errors.New("the daemon stopped answering during the command")
	ErrEnded  = errors.New("the daemon ended during the command")
)

// The kinds of frame. No JSON value begins with kindLine, so a daemon that does not know it hangs up.
const (
	kindLine      = 'L'
	kindWaiting   = 'W'
	kindWantInput = '?'
	kindInput     = 'I'
	kindAccepted  = 'A'
	kindStderr    = 'E'
	kindStdout    = 'O'
	kindExit      = 'X'
)

var errMalformed = errors.New("the frame is malformed")

// A Line is one run of the program.
type Line struct {
	// Dir is the working folder, and Args are without the program's name.
	Dir       string
	Args, Env []string
	// program tells the client's file from any other.
	program string
}

// Getenv is os.Getenv in the line's environment.
func (l Line) Getenv(name string) string {
	for _, entry := range l.Env {
		if len(entry) > len(name) && entry[len(name)] == '=' && strings.HasPrefix(entry, name) {
			return entry[len(name)+1:]
		}
	}
	return ""
}

// No argument, variable or path can hold a zero byte.
func (l Line) encode() []byte {
	fields := append([]string{l.program, l.Dir, strconv.Itoa(len(l.Args))}, l.Args...)
	return []byte(strings.Join(append(fields, l.Env...), "\x00"))
}

func decodeLine(payload []byte) (Line, error) {
	fields := strings.Split(string(payload), "\x00")
	if len(fields) < 3 {
		return Line{}, errMalformed
	}
	count, err := strconv.Atoi(fields[2])
	if rest := fields[3:]; err == nil && count >= 0 && count <= len(rest) {
		return Line{program: fields[0], Dir: fields[1], Args: rest[:count:count], Env: rest[count:]}, nil
	}
	return Line{}, errMalformed
}

// ThisProgram identifies the program's file as it was when first asked, or is empty. An update makes another file.
var ThisProgram = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return path + " " + strconv.FormatInt(info.Size(), 10) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 10)
})

// CheckOwner refuses another user's socket: a request may hold a password.
func CheckOwner(socket string) error {
	info, err := os.Lstat(socket)
	if err != nil {
		return err
	}
	if owner, ok := info.Sys().(*syscall.Stat_t); !ok || int(owner.Uid) != os.Geteuid() {
		return os.ErrPermission
	}
	return nil
}

func appendFrame(frames []byte, kind byte, payload []byte) []byte {
	return append(binary.AppendUvarint(append(frames, kind), uint64(len(payload))), payload...)
}

func writeFrame(to io.Writer, kind byte, payload []byte) error {
	_, err := to.Write(appendFrame(nil, kind, payload))
	return err
}

func readFrame(from *bufio.Reader, most uint64) (kind byte, payload []byte, err error) {
	for kind = SignOfLife; kind == SignOfLife; {
		if kind, err = from.ReadByte(); err != nil {
			return 0, nil, err
		}
	}
	length, err := binary.ReadUvarint(from)
	if err != nil {
		return 0, nil, err
	}
	if length > most {
		return 0, nil, errMalformed
	}
	payload = make([]byte, length)
	_, err = io.ReadFull(from, payload)
	return kind, payload, err
}
