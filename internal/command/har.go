package command

import (
	"context"
	"fmt"

	"abrowse/browser"
	"abrowse/internal/har"
	"abrowse/internal/session"
)

// harStartInput is the input of network har start.
type harStartInput struct {
	Content string `json:"content,omitzero" oneof:"text,all,none" placeholder:"MODE" help:"The response bodies to keep: text (the default), all or none."`
}

// saveToInput is the input of a command that ends a recording.
type saveToInput struct {
	Path string `json:"path,omitzero" arg:"" optional:"" help:"Where to save it."`
}

type (
	startedData struct {
		Started bool `json:"started"`
	}
	harData struct {
		Path     string `json:"path"`
		Requests int    `json:"requestCount"`
	}
)

// The codes for a recording of any kind that is started twice, or stopped without a start.
const (
	codeRecording    browser.Code = "already_recording"
	codeNotRecording browser.Code = "not_recording"
)

type harState struct{ capture browser.Capture }

func init() {
	declare(Spec{Name: "network har start", Group: groupNetwork, Effect: Manages, Summary: "Begin to record requests for a HAR file.", Example: "network har start"}, harStart)
	declare(Spec{Name: "network har stop", Group: groupNetwork, Effect: Manages, Summary: "Save the HAR file, without credentials.", Example: "network har stop capture.har"},
		func(ctx context.Context, c *Call, in saveToInput) (Result, error) {
			return c.saveHAR(ctx, in.Path, false)
		})
	declare(Spec{Name: "network har reveal", Group: groupNetwork, Effect: Scripts, Summary: "Stop, and save the HAR file with its cookies, tokens and passwords.", Example: "network har reveal private.har"},
		func(ctx context.Context, c *Call, in saveToInput) (Result, error) {
			return c.saveHAR(ctx, in.Path, true)
		})
}

func harStart(ctx context.Context, c *Call, in harStartInput) (_ Result, err error) {
	state := session.State[harState](c.Session)
	if state.capture != nil {
		return Result{}, alreadyRecording("network har")
	}
	state.capture, err = useNetwork(ctx, c, func(_ context.Context, n browser.Network) (browser.Capture, error) {
		return n.Capture(func(mediaType string) bool {
			return in.Content == "all" || (in.Content != "none" && browser.IsText(mediaType))
		}), nil
	})
	return Result{Said: "Recording requests.", Data: startedData{true}}, err
}

func (c *Call) saveHAR(ctx context.Context, wanted string, reveal bool) (Result, error) {
	state := session.State[harState](c.Session)
	if state.capture == nil {
		return Result{}, notRecording("network har")
	}
	all, dropped := state.capture.Exchanges(ctx)
	hider, failed := c.Browser.Hider(all...), 0
	for i, each := range all {
		if each.Status >= 400 || each.Failure != "" {
			failed++
		}
		if !reveal {
			all[i] = each.Hidden(hider)
		}
	}
	content, err := har.Encode(all)
	if err != nil {
		return Result{}, err
	}
	path, err := c.save(wanted, "network", ".har", content)
	if err != nil {
		return Result{}, browser.Prefixed(err, "Nothing is lost, and the recording goes on.")
	}
	state.capture.Stop()
	state.capture = nil
	credentials := map[bool]string{true: "It holds credentials: do not share it.", false: "Credentials are hidden."}[reveal]
	result := Result{Said: fmt.Sprintf("Saved %s (%d failed) to %s", counted(len(all), "request"), failed, path), Notes: []string{credentials}, Data: harData{path, len(all)}}
	if dropped > 0 {
		result.Warning = fmt.Sprintf("The recording was full, and the last %d requests are missing.", dropped)
	}
	return result, nil
}

func alreadyRecording(command string) error {
	return browser.Errorf(codeRecording, "That is being recorded already. Save it with `%s stop` first.", command)
}

func notRecording(command string) error {
	return browser.Errorf(codeNotRecording, "Nothing is being recorded. Begin with `%s start`.", command)
}
