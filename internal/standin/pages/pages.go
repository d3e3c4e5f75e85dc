// Package pages gives the stand-in real pages to run scripts in: Chromium's for
// Dia, and WebKitGTK's for Safari. It may start those browsers, and shares no
// code with the engines under test.
package pages

import (
	"os/exec"
	"syscall"
)

// A Browser is a running browser.
type Browser interface {
	// Open returns a blank page in a window of its own.
	Open() (Page, error)
	Quit()
}

// A Page is a tab of a Browser.
type Page interface {
	// Load starts to load an address, and does not wait.
	Load(url string) error
	// Evaluate gives an expression's value, or nil if it throws or is a
	// promise. It waits for as long as the page shows a dialog.
	Evaluate(expression string, isolated bool) any
	// Describe gives the address and the title.
	Describe() (url, title string)
	DismissDialog()
	Close()
}

// start gives a program a process group, so that end reaches its children too.
func start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

func end(cmd *exec.Cmd) {
	if cmd != nil && cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}
}
