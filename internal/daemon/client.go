package daemon

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/express"
	"abrowse/internal/paths"
	"abrowse/internal/places"
	"abrowse/internal/statefile"
	"abrowse/internal/version"
)

// codeDaemonGone is the failure of a request that the daemon did not live to answer.
const codeDaemonGone browser.Code = "daemon_gone"

const (
	lockPoll = 5 * time.Millisecond
	// maxAttempts allows for a daemon that is just leaving, for one of another build, and then for one that cannot start.
	maxAttempts = 4
)

var errNoGreeting = errors.New("the daemon did not take the request")

// Send runs a request in its namespace's daemon, which it starts if need be. A failure is a reply too.
func Send(ctx context.Context, request command.Request) boundary.Reply {
	reply, err := send(ctx, request)
	if err != nil {
		return Failure(request, err)
	}
	return reply
}

// Failure is the reply to a request that got none from the daemon.
func Failure(request command.Request, err error) boundary.Reply {
	switch {
	case errors.Is(err, express.ErrSilent):
		err = browser.Errorf(codeDaemonGone, "The daemon does not answer. Run `abrowse doctor`.")
	case errors.Is(err, express.ErrFroze):
		err = browser.Errorf(codeDaemonGone, "The daemon stopped answering during the command, which may or may not have had its effect. Run `abrowse doctor`.")
	case errors.Is(err, express.ErrEnded):
		err = browser.Errorf(codeDaemonGone, "The daemon ended during the command, which may or may not have had its effect. Its sessions are lost: open an address to start again.")
	}
	return boundary.Seal(boundary.Failure(err), request.Rules())
}

func send(ctx context.Context, request command.Request) (reply boundary.Reply, _ error) {
	if err := request.Check(); err != nil {
		return reply, err
	}
	request.Options.Namespace = namespaceFor(ctx, request)
	request.StateKey = statefile.KeyFrom(os.Getenv)
	encoded, err := json.Marshal(message{Request: request, Build: version.String()}, lenient)
	if err != nil {
		return reply, err
	}
	if len(encoded) > express.MaxRequest {
		return reply, browser.Errorf(browser.CodeTooLarge, "The input is over %d MB. Send less at a time.", express.MaxRequest>>20)
	}
	namespace := request.Options.Namespace
	for range maxAttempts {
		conn, err := connect(ctx, namespace)
		if err != nil {
			return reply, err
		}
		if reply, err = exchange(ctx, conn, encoded); !errors.Is(err, errNoGreeting) && reply.Code != codeRetired {
			return reply, err
		}
	}
	return reply, browser.Errorf(codeDaemonGone, "The daemon does not start. Look in %s, or run `abrowse doctor`.", logPath(namespace))
}

func exchange(ctx context.Context, conn net.Conn, request []byte) (reply boundary.Reply, _ error) {
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(time.Now().Add(express.Patience))
	_, err := conn.Write(request)
	if err == nil {
		_, err = io.ReadFull(conn, make([]byte, 1))
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return reply, express.ErrSilent
	}
	if err != nil {
		return reply, errors.Join(errNoGreeting, ctx.Err())
	}
	err = json.UnmarshalDecode(jsontext.NewDecoder(heartbeat{conn}, lenient), &reply)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return reply, express.ErrFroze
	}
	if err != nil {
		return reply, express.ErrEnded
	}
	return reply, nil
}

func connect(ctx context.Context, namespace string) (net.Conn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := CheckSocketPath(namespace); err != nil {
		return nil, err
	}
	if conn, err := dial(namespace); err == nil {
		return conn, nil
	}
	unlock, err := lockStart(ctx, namespace)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if conn, err := dial(namespace); err == nil {
		return conn, nil
	}
	if err := spawn(namespace); err != nil {
		return nil, browser.Errorf(codeDaemonGone, "The daemon could not be started (%v). Run `abrowse doctor`.", err)
	}
	conn, err := dial(namespace)
	if err != nil {
		return nil, browser.Errorf(codeDaemonGone, "The daemon ended as it started. Look in %s.", logPath(namespace))
	}
	return conn, nil
}

// CheckSocketPath fails if the namespace's socket would have a longer path than the system allows.
func CheckSocketPath(namespace string) error {
	if path := places.Socket(namespace); len(path) > maxSocketPath {
		return browser.Errorf(browser.CodeInvalidInput, "The socket's path %s is over %d bytes. Set XDG_RUNTIME_DIR to a shorter folder, or shorten the namespace.", path, maxSocketPath)
	}
	return nil
}

func dial(namespace string) (net.Conn, error) {
	if err := express.CheckOwner(places.Socket(namespace)); err != nil {
		return nil, err
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: places.Socket(namespace)})
	if err != nil {
		return nil, err
	}
	return conn, nil
}

func lockStart(ctx context.Context, namespace string) (unlock func(), _ error) {
	if err := paths.Ensure(places.Runtime()); err != nil {
		return nil, err
	}
	lock := flock.New(lockPath(namespace))
	ctx, cancel := context.WithTimeout(ctx, express.Patience)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, browser.Errorf(codeDaemonGone, "The daemon's lock %s could not be taken (%v). Try again, or run `abrowse doctor`.", lockPath(namespace), err)
	}
	return func() { _ = lock.Close() }, nil
}

// A heartbeat is a connection on which silence is a failure.
type heartbeat struct{ net.Conn }

func (h heartbeat) Read(into []byte) (int, error) {
	_ = h.SetReadDeadline(time.Now().Add(express.Patience))
	return h.Conn.Read(into)
}

// spawn binds the socket itself and hands it over, so that nobody has to wait for the daemon to be ready.
func spawn(namespace string) error {
	socket := &net.UnixAddr{Net: "unix", Name: places.Socket(namespace)}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	_ = os.Remove(socket.Name)
	listener, err := net.ListenUnix("unix", socket)
	if err != nil {
		return err
	}
	listener.SetUnlinkOnClose(false)
	handed, errFile := listener.File()
	// The last words of a daemon that crashed stay.
	log, errLog := os.OpenFile(logPath(namespace), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	defer func() { _ = errors.Join(listener.Close(), handed.Close(), log.Close()) }()
	if err := errors.Join(errFile, errLog, os.Chmod(socket.Name, 0o600)); err != nil {
		return err
	}
	daemon := exec.Command(self, "daemon", "--namespace", namespace)
	daemon.Dir, daemon.Stderr, daemon.ExtraFiles = "/", log, []*os.File{handed}
	// Each request brings its own key, and the browsers inherit the daemon's environment.
	daemon.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, statefile.KeyVariable+"=") })
	daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := daemon.Start(); err != nil {
		return err
	}
	// Only the doctor reads it.
	_ = os.WriteFile(lockPath(namespace), []byte(strconv.Itoa(daemon.Process.Pid)), 0o600)
	// A client that lives long, such as the MCP server, must not collect zombies.
	go func() { _ = daemon.Wait() }()
	return nil
}
