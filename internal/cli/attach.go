package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"abrowse/browser"
	"abrowse/chromium/relay"
	"abrowse/fakehome"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/paths"
	"abrowse/internal/session"
)

type (
	connectInput struct {
		Address string `arg:"" help:"A debugging port, or an http, https, ws or wss address."`
	}
	hostInput struct {
		SocketDir string `arg:""`
	}
	extensionData struct {
		ID        string   `json:"id"`
		Path      string   `json:"path"`
		Manifests []string `json:"manifests"`
	}
	uninstalledData struct {
		Removed bool `json:"removed"`
	}
)

func init() {
	program(command.Spec{Name: "connect", Group: groupPrograms, Summary: "Open the session in a running browser, as --cdp does.", Example: "connect 9222"},
		func(ctx context.Context, run *invocation, in connectInput) int {
			if run.CDP = in.Address; in.Address == "" {
				return run.fail(invalid("connect needs a port or an address."))
			}
			return run.print(daemon.Send(ctx, run.request(command.NewStep("attach", command.None{}))))
		})
	program(command.Spec{Name: "extension install", Group: groupPrograms, Summary: "Write the extension that --browser extension needs, and say how to load it.", Example: "extension install"}, installExtension)
	program(command.Spec{Name: "extension uninstall", Group: groupPrograms, Summary: "Remove the extension's files.", Example: "extension uninstall"},
		func(_ context.Context, run *invocation, _ command.None) int {
			if err := session.Extension().Remove(append(fakehome.DataDirs(""), run.givenDataDir()...)); err != nil {
				return run.fail(browser.Errorf(browser.CodePermission, "Some of the extension's files could not be removed (%v). Remove them by hand.", err))
			}
			return run.answer(boundary.Draft{Said: "The extension's files are removed. In the browser, open chrome://extensions and click Remove under abrowse.", Data: uninstalledData{true}})
		})
	program(command.Spec{Name: session.RelayVerb}, func(_ context.Context, run *invocation, in hostInput) int {
		err := paths.Ensure(in.SocketDir)
		if err == nil {
			err = relay.Serve(run.In, run.Out, in.SocketDir)
		}
		if run.JSON = false; err != nil {
			return run.fail(err)
		}
		return 0
	})
}

func (run *invocation) givenDataDir() []string {
	if run.DataDir == "" {
		return nil
	}
	dir, _ := os.Getwd()
	return []string{run.Anchored(dir).DataDir}
}

func installExtension(_ context.Context, run *invocation, _ command.None) int {
	installation := session.Extension()
	if err := installation.Write(); err != nil {
		return run.fail(browser.Errorf(browser.CodePermission, "The extension could not be written (%v). Check the folder's permissions and the free space.", err))
	}
	data := extensionData{ID: relay.ExtensionID, Path: installation.ExtensionDir()}
	var denied []string
	for _, dir := range append(fakehome.ExtensionHosts(), run.givenDataDir()...) {
		if path, err := installation.Register(dir); err == nil {
			data.Manifests = append(data.Manifests, path)
		} else {
			denied = append(denied, filepath.Dir(path))
		}
	}
	draft := boundary.Draft{Data: data, Said: boundary.Lines(
		"The extension is written. To load it in Chrome, Chromium, Brave, Edge or Arc:",
		"  1. Open chrome://extensions and turn on Developer mode.",
		"  2. Click Load unpacked, and choose this folder (on macOS, press Shift-Command-G to paste it):",
		"     "+data.Path,
		"     If abrowse is in the list already, click its reload arrow instead.",
		"  3. Run `abrowse doctor`. Then use --browser extension, or Use My Running Browser in Raycast.",
	)}
	if denied != nil {
		draft.Warning = "These folders could not be written, so their browsers will not reach abrowse. On macOS, give the terminal Full Disk Access and run this again: " + strings.Join(denied, ", ")
	}
	if data.Manifests == nil {
		return run.fail(browser.Errorf(browser.CodePermission, "%s", draft.Warning))
	}
	return run.answer(draft)
}
