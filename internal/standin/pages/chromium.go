package pages

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type chromium struct {
	cmd      *exec.Cmd
	commands *os.File

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan cdpReply // nil once the browser has ended
}

type cdpReply struct {
	ID     int            `json:"id"`
	Result jsontext.Value `json:"result"`
	Error  jsontext.Value `json:"error"`
}

type params = map[string]any

// StartChromium starts a headless Chromium that keeps its files in dir and
// reaches no other machine.
func StartChromium(dir string) (Browser, error) {
	path, err := findChromium()
	if err != nil {
		return nil, err
	}
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + dir, "--no-startup-window", "--no-first-run",
		"--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-extensions", "--use-mock-keychain", "--window-size=1280,800",
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &chromium{cmd: exec.Command(path, args...), commands: commands, waiting: map[int]chan cdpReply{}}
	c.cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	if err := errors.Join(start(c.cmd), theirCommands.Close(), theirReplies.Close()); err != nil {
		return nil, err
	}
	go c.read(replies)
	return c, nil
}

func findChromium() (string, error) {
	for _, name := range []string{
		os.Getenv("AGENT_BROWSER_EXECUTABLE_PATH"), "chromium", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("the stand-in for Dia needs chromium on PATH")
}

func (c *chromium) read(replies *os.File) {
	for reader := bufio.NewReader(replies); ; {
		message, err := reader.ReadBytes(0)
		if err != nil {
			break
		}
		var reply cdpReply
		_ = json.Unmarshal(message[:len(message)-1], &reply, jsontext.AllowInvalidUTF8(true))
		c.mu.Lock()
		if waiter := c.waiting[reply.ID]; waiter != nil {
			waiter <- reply
			delete(c.waiting, reply.ID)
		}
		c.mu.Unlock()
	}
	_ = replies.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, waiter := range c.waiting {
		close(waiter)
	}
	c.waiting = nil
}

// send returns at once. The channel gives the reply, or closes.
func (c *chromium) send(session, method string, arguments params) <-chan cdpReply {
	waiter := make(chan cdpReply, 1)
	c.mu.Lock()
	if c.waiting == nil {
		close(waiter)
	} else {
		c.lastID++
		c.waiting[c.lastID] = waiter
	}
	command := params{"id": c.lastID, "method": method, "params": arguments}
	c.mu.Unlock()
	if session != "" {
		command["sessionId"] = session
	}
	message, _ := json.Marshal(command, jsontext.AllowInvalidUTF8(true))
	_, _ = c.commands.Write(append(message, 0)) // A broken pipe also ends read, which closes the waiter.
	return waiter
}

func (c *chromium) call(session, method string, arguments params, result any) error {
	reply, ok := <-c.send(session, method, arguments)
	if !ok || reply.Error != nil {
		return fmt.Errorf("chromium failed %s: %s", method, reply.Error)
	}
	return json.Unmarshal(reply.Result, result, jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true))
}

func (c *chromium) Open() (Page, error) {
	page := &chromiumPage{browser: c}
	if err := c.call("", "Target.createTarget", params{"url": "about:blank", "newWindow": true}, page); err != nil {
		return nil, err
	}
	if err := c.call("", "Target.attachToTarget", params{"targetId": page.TargetID, "flatten": true}, page); err != nil {
		return nil, err
	}
	// Without this, a dialog could not be dismissed.
	return page, c.call(page.SessionID, "Page.enable", nil, &struct{}{})
}

func (c *chromium) Quit() {
	_ = c.commands.Close()
	end(c.cmd)
}

type chromiumPage struct {
	browser             *chromium
	TargetID, SessionID string
}

func (p *chromiumPage) Load(url string) error {
	p.browser.send(p.SessionID, "Page.navigate", params{"url": url})
	return nil
}

func (p *chromiumPage) Evaluate(expression string, isolated bool) any {
	arguments := params{"expression": expression, "returnByValue": true, "allowUnsafeEvalBlockedByCSP": false}
	if isolated {
		// A name gives the same world for as long as the document lives.
		var world struct{ ExecutionContextID int }
		if p.browser.call(p.SessionID, "Page.createIsolatedWorld", params{"frameId": p.TargetID, "worldName": "AppleScript"}, &world) != nil {
			return nil
		}
		arguments["contextId"] = world.ExecutionContextID
	}
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails jsontext.Value
	}
	if p.browser.call(p.SessionID, "Runtime.evaluate", arguments, &reply) != nil || reply.ExceptionDetails != nil {
		return nil
	}
	return reply.Result.Value
}

func (p *chromiumPage) Describe() (url, title string) {
	var reply struct{ TargetInfo struct{ URL, Title string } }
	_ = p.browser.call("", "Target.getTargetInfo", params{"targetId": p.TargetID}, &reply)
	return reply.TargetInfo.URL, reply.TargetInfo.Title
}

func (p *chromiumPage) DismissDialog() {
	<-p.browser.send(p.SessionID, "Page.handleJavaScriptDialog", params{"accept": false})
}

func (p *chromiumPage) Close() {
	<-p.browser.send("", "Target.closeTarget", params{"targetId": p.TargetID})
}
