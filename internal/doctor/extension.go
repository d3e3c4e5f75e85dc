package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/paths"
	"abrowse/internal/session"
)

func init() { register(25, "Browser extension", checkExtension) }

// checkExtension fails the doctor only if sessions would use the extension.
func checkExtension(ctx context.Context, request Request) []Finding {
	absent, fault := Info, Warn
	if request.Binding.UsesExtension() {
		absent, fault = Fail, Fail
	}
	installation := session.Extension()
	files := Finding{ID: "extension.files", Status: Pass, Message: "It is written to " + installation.ExtensionDir() + "."}
	if _, err := os.Stat(installation.Dir); err != nil {
		files.Status, files.Message, files.Remedy = absent, "It is not installed. Only --browser extension needs it.", "Run `abrowse extension install`."
		return []Finding{files}
	}
	if !installation.IsCurrent() {
		files.Status, files.Message = Warn, "Its files are from another version or copy of abrowse."
		files.Remedy = "Run `abrowse extension install`, then click the extension's reload arrow at chrome://extensions."
	}
	if request.Quick {
		return []Finding{files}
	}
	began := time.Now()
	works := Finding{ID: "extension.works", Status: fault}
	switch err := tryExtension(ctx); {
	case browser.CodeOf(err) == browser.CodeNoBrowser:
		works.Message = "No running browser has it turned on."
		works.Remedy = "Start the browser, and check at chrome://extensions that abrowse is listed and on. It connects within 30 s."
	case err != nil:
		works.Message = "It is connected, but could not work in a tab. " + browser.AsError(err).Message
		works.Remedy = "Click its reload arrow at chrome://extensions. A managed browser may forbid debugging: see chrome://policy."
	default:
		works.Status, works.Message = Pass, fmt.Sprintf("It opened a background tab, clicked in it and closed it in %v.", time.Since(began).Round(10*time.Millisecond))
	}
	return []Finding{files, works}
}

func tryExtension(ctx context.Context) (err error) {
	b := chromium.Attach(chromium.Remote{RelayDir: paths.Relays()}, browser.Settings{})
	defer func() { err = errors.Join(err, b.Close(ctx)) }()
	if _, err := b.Evaluate(ctx, `document.body.innerHTML = "<button onclick='this.textContent = event.isTrusted'>Checkup</button>"`); err != nil {
		return err
	}
	if _, err := b.Snapshot(ctx, browser.SnapshotOptions{}); err != nil {
		return err
	}
	outcome, err := b.Click(ctx, browser.Select("button"), browser.ClickOptions{})
	if err == nil && !strings.Contains(outcome.Changes, `"true"`) {
		return browser.Errorf(browser.CodeNoEffect, "The click did not arrive.")
	}
	return err
}
