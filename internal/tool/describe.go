package tool

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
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

func (a Asking) level() string { return a.PermissionLevel }

// Describe says what Run would do with the same input, and does nothing to the page.
func Describe(ctx context.Context, name string, encoded []byte, options command.Options) boundary.Reply {
	request, in, err := prepare(name, encoded, options)
	if err != nil {
		return Failure(err)
	}
	asked := confirmation{PermissionLevel: "interactive", Session: request.Options.Session, Browser: options.Browser, Profile: options.Profile}
	switch in := in.(type) {
	case *OpenBrowser:
		if profile := request.Options.Profile; profile != "" && !strings.EqualFold(profile, strings.TrimSpace(options.Profile)) {
			asked.Confirm, asked.Profile = true, profile
		}
		asked.Steps = []string{"Open " + strings.TrimSpace(in.URL)}
	case *InspectPage:
		asked.Steps = []string{"Inspect the page: " + in.Operation}
	case *CloseBrowser:
		asked.Confirm, asked.Steps = true, []string{"Close the session " + asked.Session}
	case interface{ level() string }:
		request.Command = "describe"
		reply := daemon.Send(ctx, request)
		if !reply.Success {
			return reply
		}
		var description command.Description
		if err := json.Unmarshal(reply.Data, &description); err != nil {
			return Failure(err)
		}
		asked.Confirm, asked.PermissionLevel, asked.Steps = true, in.level(), description.Steps
		asked.Browser, asked.Profile = description.Browser, description.Profile
		if description.Consequential {
			asked.PermissionLevel = "consequential"
		}
	}
	asked.Text = boundary.Seal(boundary.Draft{PageText: boundary.Lines(asked.Steps...)}, boundary.Rules{Format: boundary.Model}).Text
	return answer(asked)
}
