package browsertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/extensions"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/chromium/cdp"
)

// A Running is a Chromium as a person runs it: with a window, a debugging port and the
// extension, and with none of the switches that keep a background tab awake.
type Running struct {
	// Port and RelayDir are the two ways in.
	Port, RelayDir string
	DataDir        string
	// Person is the test's own connection, for what a person would do.
	Person *cdp.Session

	env     []string
	command *exec.Cmd
}

// StartRunning starts one in a home of its own, and installs the extension as a person would.
func StartRunning() (*Running, error) {
	binary, errBuild := build()
	executable, errFind := chromium.Find(os.Getenv("AGENT_BROWSER_EXECUTABLE_PATH"))
	home, errHome := os.MkdirTemp(tempDir, "")
	if err := errors.Join(errBuild, errFind, errHome); err != nil {
		return nil, err
	}
	dataDir := filepath.Join(home, "profile")
	r := &Running{RelayDir: filepath.Join(home, "abrowse", "run", "relays"), DataDir: dataDir, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "XDG_RUNTIME_DIR=" + home, "XDG_DATA_HOME=" + home,
		// See environmentFor in package chromium.
		"VK_ICD_FILENAMES=/dev/null",
	}}
	install := exec.Command(binary, "extension", "install", "--data-dir", dataDir)
	install.Env = r.env
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	if err := r.spawn(executable); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := cdp.Call(ctx, r.Person, extensions.LoadUnpacked, extensions.LoadUnpackedParams{Path: filepath.Join(home, "abrowse", "relay", "extension")})
	for poll := time.Tick(10 * time.Millisecond); err == nil; <-poll {
		ports, _ := os.ReadFile(filepath.Join(dataDir, "DevToolsActivePort"))
		relays, _ := os.ReadDir(r.RelayDir)
		if r.Port, _, _ = strings.Cut(string(ports), "\n"); r.Port != "" && len(relays) > 0 {
			return r, nil
		}
		err = ctx.Err()
	}
	r.Stop()
	return nil, fmt.Errorf("the running browser or its extension did not start: %w", err)
}

// spawn uses a debugging pipe too, so that the browser ends with the tests.
func (r *Running) spawn(executable string) error {
	theirIn, ourOut, errOut := os.Pipe()
	ourIn, theirOut, errIn := os.Pipe()
	if err := errors.Join(errOut, errIn); err != nil {
		return err
	}
	r.command = exec.Command(executable, slices.Concat(offlineArgs, []string{
		"--headless", "--no-sandbox", "--disable-gpu", "--in-process-gpu", "--no-first-run", "--use-mock-keychain", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--hide-scrollbars", "--window-size=1280,860", "--screen-info={1400x1000}",
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
		// These only cost processes.
		"--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
		"--remote-debugging-pipe", "--remote-debugging-port=0", "--enable-unsafe-extension-debugging", "--user-data-dir=" + r.DataDir, "about:blank",
	})...)
	r.command.Env, r.command.ExtraFiles = r.env, []*os.File{theirIn, theirOut}
	r.command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	r.Person = cdp.New(cdp.Pipe(ourIn, ourOut)).Browser()
	return errors.Join(r.command.Start(), theirIn.Close(), theirOut.Close())
}

// Stop kills the browser.
func (r *Running) Stop() {
	if r.command.ProcessState == nil {
		_ = syscall.Kill(-r.command.Process.Pid, syscall.SIGKILL)
		_ = r.command.Wait()
	}
}

// OverCDP leads to the browser by its port.
func (r *Running) OverCDP() chromium.Remote { return chromium.Remote{Address: r.Port} }

// OverExtension leads to the browser by its extension.
func (r *Running) OverExtension() chromium.Remote { return chromium.Remote{RelayDir: r.RelayDir} }

// Attach returns a session that ends with the test.
func Attach(t testing.TB, remote chromium.Remote) *browser.Browser {
	t.Helper()
	b := pool.Attach(remote, chromium.Options{DownloadDir: t.TempDir()}, browser.Settings{})
	t.Cleanup(func() {
		if err := b.Close(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return b
}

var shared struct {
	sync.Mutex
	running *Running
}

// SharedRunning returns the browser that a package's tests share until StopSharedRunning.
func SharedRunning(t testing.TB) *Running {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.running == nil {
		var err error
		if shared.running, err = StartRunning(); err != nil {
			t.Fatal(err)
		}
	}
	return shared.running
}

// StopSharedRunning ends that browser, if it runs.
func StopSharedRunning(context.Context) error {
	shared.Lock()
	defer shared.Unlock()
	if shared.running != nil {
		shared.running.Stop()
		shared.running = nil
	}
	return nil
}
