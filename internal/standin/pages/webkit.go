package pages

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var errDialog = errors.New("the page shows a dialog")

type webKit struct {
	display, driver *exec.Cmd
	client          http.Client
	address         string // of the WebDriver session
	// The first window stays blank and open, because the session ends with its last one.
	first string

	mu      sync.Mutex // WebDriver has one current window.
	current string
}

// StartWebKit starts WebKitGTK on a display of its own, with its files in dir.
func StartWebKit(dir string) (Browser, error) {
	w := &webKit{client: http.Client{Transport: &http.Transport{}}}
	if err := w.start(dir); err != nil {
		w.Quit()
		return nil, fmt.Errorf("the stand-in for Safari needs Debian's webkit2gtk-driver and xvfb: %w", err)
	}
	return w, nil
}

func (w *webKit) start(dir string) error {
	w.display = exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-terminate")
	numbers, err := w.display.StdoutPipe()
	if err == nil {
		err = start(w.display)
	}
	if err != nil {
		return err
	}
	number, err := bufio.NewReader(numbers).ReadString('\n')
	if err != nil {
		return err
	}
	port, err := freePort()
	if err != nil {
		return err
	}
	w.driver = exec.Command("WebKitWebDriver", "--host=127.0.0.1", fmt.Sprintf("--port=%d", port))
	w.driver.Env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "GDK_BACKEND=x11",
		"XDG_CACHE_HOME="+dir, "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir,
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	if err := start(w.driver); err != nil {
		return err
	}

	w.address = fmt.Sprintf("http://127.0.0.1:%d/session", port)
	wishes := params{"capabilities": params{"alwaysMatch": params{"pageLoadStrategy": "none", "unhandledPromptBehavior": "ignore"}}}
	var session struct{ SessionID string }
	for begun := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		err := w.call(http.MethodPost, "", wishes, &session)
		if !errors.Is(err, syscall.ECONNREFUSED) || time.Since(begun) > 20*time.Second {
			w.address += "/" + session.SessionID
			return errors.Join(err, w.call(http.MethodGet, "/window", nil, &w.first))
		}
	}
}

func freePort() (int, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func (w *webKit) call(method, path string, arguments params, result any) error {
	var body []byte
	if method == http.MethodPost {
		body, _ = json.Marshal(arguments, jsontext.AllowInvalidUTF8(true))
	}
	request, err := http.NewRequest(method, w.address+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := w.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct {
		Value jsontext.Value `json:"value"`
	}
	switch err := json.UnmarshalRead(response.Body, &reply, jsontext.AllowInvalidUTF8(true)); {
	case err != nil:
		return err
	case response.StatusCode == http.StatusOK && result == nil:
		return nil
	case response.StatusCode == http.StatusOK:
		return json.Unmarshal(reply.Value, result, jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true))
	case bytes.Contains(reply.Value, []byte("unexpected alert open")):
		return errDialog
	}
	return fmt.Errorf("WebKit failed %s: %s", path, reply.Value)
}

// callIn makes a call in one window.
func (w *webKit) callIn(window, method, path string, arguments params, result any) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.current != window {
		if err := w.call(http.MethodPost, "/window", params{"handle": window}, nil); err != nil {
			return err
		}
		w.current = window
	}
	return w.call(method, path, arguments, result)
}

func (w *webKit) Open() (Page, error) {
	page := &webKitPage{browser: w}
	return page, w.callIn(w.first, http.MethodPost, "/window/new", params{"type": "window"}, page)
}

func (w *webKit) Quit() {
	end(w.driver)
	if w.display.Process != nil {
		_ = w.display.Process.Signal(syscall.SIGTERM) // so that it removes its lock file
		_ = w.display.Wait()
	}
	w.client.CloseIdleConnections()
}

type webKitPage struct {
	browser *webKit
	Handle  string
}

func (p *webKitPage) Load(url string) error {
	return p.browser.callIn(p.Handle, http.MethodPost, "/url", params{"url": url}, nil)
}

func (p *webKitPage) Evaluate(expression string, _ bool) any {
	// The array keeps WebDriver from awaiting a promise.
	script := params{"script": "return [" + expression + "\n].filter((value) => !(value instanceof Promise))", "args": []string{}}
	for ; ; time.Sleep(20 * time.Millisecond) {
		var values []any
		err := p.browser.callIn(p.Handle, http.MethodPost, "/execute/sync", script, &values)
		if len(values) > 0 {
			return values[0]
		}
		if !errors.Is(err, errDialog) {
			return nil
		}
	}
}

func (p *webKitPage) Describe() (url, title string) {
	_ = p.browser.callIn(p.Handle, http.MethodGet, "/url", nil, &url)
	_ = p.browser.callIn(p.Handle, http.MethodGet, "/title", nil, &title)
	return url, title
}

func (p *webKitPage) DismissDialog() {
	_ = p.browser.callIn(p.Handle, http.MethodPost, "/alert/dismiss", params{}, nil)
}

func (p *webKitPage) Close() {
	_ = p.browser.callIn(p.Handle, http.MethodDelete, "/window", nil, nil)
}
