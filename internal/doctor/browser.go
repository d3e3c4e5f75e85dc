package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/chromium"
)

func init() { register(10, "Browser", checkBrowser) }

func checkBrowser(ctx context.Context, request Request) []Finding {
	name := strings.TrimSpace(request.Binding.Browser)
	if app, _ := request.Binding.App(); app != nil || strings.EqualFold(name, "extension") {
		return []Finding{{ID: "browser.found", Status: Info, Message: "Sessions run in the person's own browser (" + name + "), so none is started."}}
	}
	path, err := chromium.Find(cmp.Or(request.Binding.ExecutablePath, name))
	if err != nil {
		return []Finding{{ID: "browser.found", Status: Fail, Message: "No browser was found.", Remedy: err.Error()}}
	}
	findings := []Finding{{ID: "browser.found", Status: Pass, Message: "Found " + path + "."}}
	if request.Quick {
		return findings
	}
	began := time.Now()
	if err := tryBrowser(ctx, path); err != nil {
		return append(findings, Finding{
			ID: "browser.starts", Status: Fail, Message: "It could not show a page. " + strings.ReplaceAll(err.Error(), "\n", "\n        "),
			Remedy: "Update or reinstall the browser, or name another with --browser or --executable-path.",
		})
	}
	return append(findings, Finding{ID: "browser.starts", Status: Pass, Message: fmt.Sprintf("It started, showed a page and quit in %v.", time.Since(began).Round(10*time.Millisecond))})
}

func tryBrowser(ctx context.Context, path string) error {
	b := chromium.Launch(chromium.Options{Executable: path}, browser.Settings{})
	outcome, err := b.Open(ctx, "data:text/html,<button>Checkup</button>")
	if err == nil && !strings.Contains(outcome.Changes, `button "Checkup"`) {
		err = errors.New("its snapshot lacks the page's button")
	}
	return errors.Join(err, b.Close(ctx))
}
