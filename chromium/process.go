package chromium

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	protobrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// A process is a browser that this program has started. It quits when its pipe
// closes, so it never outlives the program.
type process struct {
	*router
	conn   *cdp.Conn
	pid    int
	exited chan struct{}
	// crashed says, once it has exited, that a fault of its own ended it.
	crashed bool
	// folder holds the temporary profile and the browser's own output.
	folder  string
	profile string
}

const quitLimit = 3 * time.Second

// startProcess tries again after a crash before any page, which loses nothing.
func startProcess(ctx context.Context, options Options, scratchDir string) (*process, error) {
	p, err := startOnce(ctx, options, scratchDir)
	if err != nil && p != nil && p.crashed {
		return startOnce(ctx, options, scratchDir)
	}
	return p, err
}

// startOnce also returns a process that failed, which has exited by then.
func startOnce(ctx context.Context, options Options, scratchDir string) (*process, error) {
	executable, err := Find(options.Executable)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(scratchDir, "abrowse-")
	if err != nil {
		return nil, err
	}
	p := &process{folder: folder, exited: make(chan struct{})}
	p.profile = cmp.Or(options.DataDir, filepath.Join(folder, "profile"))
	if err = options.trustAuthorities(p.profile); err == nil {
		err = p.spawn(executable, switchesFor(options, p.profile))
	}
	if err != nil {
		_ = os.RemoveAll(folder)
		return nil, browser.Errorf(browser.CodeNoBrowser, "The browser could not be run (%v). Check the path, or run `abrowse doctor`.", err)
	}
	if p.router, err = newRouter(ctx, p.conn); err == nil {
		err = p.loadExtensions(ctx, options.Extensions)
	}
	if err == nil {
		return p, nil
	}
	if errors.Is(err, cdp.ErrClosed) {
		err = browser.Errorf(browser.CodeNoBrowser, "%s quit as it started. If another browser has its profile open, close that; else run `abrowse doctor`.", executable).Quoting(p.lastWords())
	}
	return p, errors.Join(err, p.stop())
}

func (p *process) spawn(executable string, switches []string) error {
	output, err := os.OpenFile(filepath.Join(p.folder, "output"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	theirIn, ourOut, errOut := os.Pipe()
	ourIn, theirOut, errIn := os.Pipe()
	defer func() { _ = errors.Join(output.Close(), theirIn.Close(), theirOut.Close()) }()

	command := exec.Command(executable, switches...)
	command.Env, command.Stderr, command.ExtraFiles = environmentFor(switches), output, []*os.File{theirIn, theirOut}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err = errors.Join(errOut, errIn); err == nil {
		err = command.Start()
	}
	if err != nil {
		return errors.Join(err, ourIn.Close(), ourOut.Close())
	}
	p.pid, p.conn = command.Process.Pid, cdp.New(cdp.Pipe(ourIn, ourOut))
	go p.boundOutput()
	go func() {
		var exit *exec.ExitError
		if errors.As(command.Wait(), &exit) {
			status, _ := exit.Sys().(syscall.WaitStatus)
			p.crashed = status.Signaled() && status.Signal() != syscall.SIGKILL && status.Signal() != syscall.SIGTERM
		}
		// Its helpers would go on writing to the profile for a while.
		_ = syscall.Kill(-p.pid, syscall.SIGKILL)
		_ = p.conn.Close()
		removeSingleton(p.profile)
		close(p.exited)
	}()
	return nil
}

func (p *process) lastWords() string {
	output, _ := os.ReadFile(filepath.Join(p.folder, "output"))
	// The crash reporter's own complaints would crowd out the cause.
	lines := slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool { return strings.Contains(line, "crashpad") })
	words := strings.Join(lines, "\n")
	return strings.TrimSpace(words[max(len(words)-600, 0):])
}

func (p *process) alive() bool { return p.conn.Browser().Err() == nil }

// stop asks first, because an orderly exit writes a persistent profile's cookies.
func (p *process) stop() error {
	cdp.Post(p.conn.Browser(), protobrowser.Close, proto.Empty{})
	select {
	case <-p.exited:
	case <-time.After(quitLimit):
		_ = syscall.Kill(-p.pid, syscall.SIGKILL)
		<-p.exited
	}
	return os.RemoveAll(p.folder)
}
