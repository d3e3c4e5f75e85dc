package tool

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/session"
)

// confirmation is what the extension shows a person before a tool runs.
type confirmation struct {
	// Confirm says whether to ask at all.
	Confirm         bool     `json:"confirm"`
	PermissionLevel string   `json:"permissionLevel"`
	Steps           []string `json:"steps"`
	Text            string   `json:"text"`
	Session         string   `json:"session"`
	Browser         string   `json:"browser"`
	Profile         string   `json:"profile"`
}

// described has the fields of both replies that Describe can get.
type described struct {
	session.Preview
	Steps         []string `json:"steps"`
	Consequential bool     `json:"consequential"`
}

type asker interface{ level() string }

func (a Asking) level() string { return a.PermissionLevel }

// Describe says what Run would do with the same input, and does nothing to the page.
func Describe(ctx context.Context, name string, encoded []byte, caller Caller) boundary.Reply {
	request, in, err := prepare(name, encoded, caller)
	if err != nil {
		return Failure(err)
	}
	if _, acts := in.(asker); acts {
		// The person sees all that would be typed.
		request.Command, request.Options.MaxOutput = "describe", new(0)
	} else {
		request.Step = command.NewStep("preview", command.None{})
	}
	reply := caller.Send(ctx, request)
	if !reply.Success {
		return reply
	}
	var found described
	if err := json.Unmarshal(reply.Data, &found); err != nil {
		return Failure(err)
	}
	asked := confirmation{PermissionLevel: "interactive", Session: found.Name, Browser: found.Browser, Profile: found.Profile}
	switch in := in.(type) {
	case *OpenBrowser:
		address, _ := browser.Address(in.URL, true) // prepare has checked it.
		asked.Confirm, asked.Steps = found.OtherProfile, []string{fmt.Sprintf("Open %q", address)}
	case *InspectPage:
		asked.Steps = []string{"Inspect the page: " + in.Operation}
	case *CloseBrowser:
		isOpen := found.ID != ""
		asked.Confirm, asked.Steps = true, []string{fmt.Sprintf("Close the session %q and its tabs; unsaved work in them is lost", found.Name)}
		if found.Consequential = isOpen; !isOpen {
			asked.Steps = []string{fmt.Sprintf("Close the session %q, which is not open", found.Name)}
		}
	case asker:
		asked.Confirm, asked.PermissionLevel, asked.Steps = true, in.level(), found.Steps
	}
	if found.Consequential {
		asked.PermissionLevel = "consequential"
	}
	asked.Text = boundary.Seal(boundary.Draft{PageText: boundary.Lines(asked.Steps...)}, boundary.Rules{Format: boundary.Model}).Text
	return answer(asked)
}
