package chromium

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// maxSentBytes keeps an upload that travels in a message well under the browser's limit of 100 MB for one.
const maxSentBytes = 50 << 20

// Both run on a file input.
const (
	newFileInput = `function () { return Object.assign(this.ownerDocument.createElement("input"), { type: "file", multiple: true }) }`
	takeContents = `function (files) {
		const transfer = new DataTransfer()
		for (const { name, type, base64 } of files) {
			transfer.items.add(new File([Uint8Array.from(atob(base64), byte => byte.charCodeAt(0))], name, { type }))
		}
		this.files = transfer.files
		for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }))
	}`
)

// setFiles gives a file input the paths or, if the browser is on another machine, what the files hold.
// There it would take any path without a word, and upload nothing or a file of its own.
func (t *tab) setFiles(ctx context.Context, session *cdp.Session, params dom.SetFileInputFilesParams) error {
	if g := t.driver.guest; g != nil {
		input := params.ObjectID
		if input == "" {
			resolved, err := cdp.Call(ctx, session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: params.BackendNodeID})
			if err != nil {
				return err
			}
			input = resolved.Object.ObjectID
		}
		if !g.isLocal() {
			return sendContents(ctx, session, input, params.Files)
		}
		// A local port may lead into a container or a tunnel.
		if seen, err := seesFiles(ctx, session, input, params.Files); err != nil {
			return err
		} else if !seen {
			return sendContents(ctx, session, input, params.Files)
		}
	}
	_, err := cdp.Call(ctx, session, dom.SetFileInputFiles, params)
	return err
}

// seesFiles tries the paths on an input that is not in the page, and compares the sizes.
func seesFiles(ctx context.Context, session *cdp.Session, input runtime.RemoteObjectID, paths []string) (bool, error) {
	var sizes []string
	for _, path := range paths {
		stat, err := os.Stat(path)
		if err != nil || stat.IsDir() {
			// Only the browser can take a folder.
			return true, err
		}
		sizes = append(sizes, fmt.Sprint(stat.Size()))
	}
	trial, err := callOn(ctx, session, input, newFileInput)
	if err == nil {
		_, err = cdp.Call(ctx, session, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, ObjectID: trial.ObjectID})
	}
	if err == nil {
		trial, err = callOn(ctx, session, trial.ObjectID, `function () { return Array.from(this.files, file => file.size).join() }`)
	}
	return err == nil && string(trial.Value) == `"`+strings.Join(sizes, ",")+`"`, err
}

func sendContents(ctx context.Context, session *cdp.Session, input runtime.RemoteObjectID, paths []string) error {
	files, err := browser.ReadToSend(paths, maxSentBytes)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(files, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = callOn(ctx, session, input, takeContents, &runtime.CallArgument{Value: encoded})
	}
	return err
}

func callOn(ctx context.Context, session *cdp.Session, object runtime.RemoteObjectID, function string, arguments ...*runtime.CallArgument) (*runtime.RemoteObject, error) {
	answer, err := cdp.Call(ctx, session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{ObjectID: object, FunctionDeclaration: function, Arguments: arguments})
	if err == nil && answer.ExceptionDetails != nil {
		err = browser.Errorf(browser.CodeScript, "The page would not take the files. Take a snapshot, and try again.").Quoting(exceptionText(answer.ExceptionDetails))
	}
	return answer.Result, err
}
