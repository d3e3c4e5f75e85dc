// Command demo plays the word game through the five Raycast tools, and prints
// what the model would see. Further arguments are flags for each tool call.
//
//	demo ABROWSE PAGES_FOLDER [--browser NAME]
package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"

	"github.com/go-json-experiment/json"
)

type envelope struct {
	Success bool   `json:"success"`
	Error   string `json:"error"`
	Data    struct {
		Text string `json:"text"`
	} `json:"data"`
}

func main() {
	if err := play(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func play(args []string) (err error) {
	if len(args) < 2 {
		return errors.New("usage: demo ABROWSE PAGES_FOLDER [flags]")
	}
	site := httptest.NewServer(http.FileServer(http.Dir(args[1])))
	defer site.Close()
	call := func(tool, input string) error { return callTool(args[0], tool, input, args[2:]) }
	defer func() { err = errors.Join(err, call("close-browser", `{}`)) }()

	for _, step := range [][2]string{
		{"open-browser", `{"url": "` + site.URL + `/wordgame.html"}`},
		{"type-with-keyboard", `{"text": "THROW", "permissionLevel": "interactive"}`},
		{"interact-with-page", `{"action": "click", "target": "text=Enter", "permissionLevel": "interactive"}`},
		{"inspect-page", `{"operation": "snapshot", "target": "#board"}`},
	} {
		if err := call(step[0], step[1]); err != nil {
			return err
		}
	}
	return nil
}

func callTool(abrowse, tool, input string, flags []string) error {
	fmt.Printf("\n▶ %s %s\n", tool, input)
	command := exec.Command(abrowse, append([]string{"tool", tool, "--namespace", "demo"}, flags...)...)
	command.Stdin, command.Stderr = strings.NewReader(input), os.Stderr
	output, runErr := command.Output()
	var reply envelope
	if err := json.Unmarshal(output, &reply); err != nil {
		return errors.Join(runErr, err)
	}
	if !reply.Success {
		return errors.New(reply.Error)
	}
	fmt.Println(reply.Data.Text)
	return nil
}
