package native

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"abrowse/browser"
)

// maxReplyBytes is far above the largest page that a snapshot or a read gives.
const maxReplyBytes = 128 << 20

// errSilent says that a request got no answer in time. It may have had its effect.
var errSilent = errors.New("osascript did not answer in time")

// A process is one run of osascript.
type process struct {
	cmd      *exec.Cmd
	requests io.Writer
	replies  *bufio.Scanner
	served   int
}

func startProcess(osascript string) (*process, error) {
	cmd := exec.Command(osascript, "-l", "JavaScript", "-e", workerSource) //nolint:gosec,noctx // The person names the program, and it outlives a call.
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, browser.Errorf(browser.CodeNoBrowser,
			"Dia and Safari are driven through osascript, a part of macOS, which did not start (%v). On another system, use --browser chromium.", err)
	}
	replies := bufio.NewScanner(stdout)
	replies.Buffer(nil, maxReplyBytes)
	return &process{cmd: cmd, requests: requests, replies: replies}, nil
}

// exchange sends a line and reads its answer. An Apple event cannot be called
// back, so the limit is kept by ending the process. After an error the process
// is of no more use.
func (p *process) exchange(line []byte, limit time.Duration) (reply, error) {
	p.served++
	deadline := time.AfterFunc(limit, func() { _ = p.cmd.Process.Kill() })
	_, err := p.requests.Write(line)
	answered := err == nil && p.replies.Scan()
	if !deadline.Stop() {
		return reply{}, errSilent
	}
	if errors.Is(p.replies.Err(), bufio.ErrTooLong) {
		return reply{}, browser.Errorf(browser.CodeTooLarge, "The page's answer is over %d MB. Ask for a part of the page.", maxReplyBytes>>20)
	}
	if !answered {
		return reply{}, errWorkerEnded
	}
	var answer reply
	if err := decode(p.replies.Bytes(), &answer); err != nil {
		return reply{}, fmt.Errorf("osascript gave an answer that cannot be read: %w", err)
	}
	return answer, nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
