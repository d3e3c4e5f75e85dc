package session

import (
	"context"
	"fmt"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/statefile"
)

const (
	// checkPatience lets an application finish signing in from its stored token.
	checkPatience = 2 * time.Second
	checkPoll     = 100 * time.Millisecond
)

func (b Binding) hasRestoreChecks() bool {
	return b.RestoreCheckURL+b.RestoreCheckText+b.RestoreCheckFn != ""
}

func (s *Session) warn(warning string) { s.warnings = boundary.Lines(s.warnings, warning) }

// TakeWarnings follows a command. It runs the restore's checks if they are due, and returns what the caller has yet to be told.
func (s *Session) TakeWarnings(ctx context.Context) (warnings string) {
	if r := s.restorer; r != nil {
		r.check(ctx)
		r.change(func() {
			s.warn(boundary.Lines(r.warnings...))
			r.warnings = nil
		})
	}
	warnings, s.warnings = s.warnings, ""
	return warnings
}

// check judges the first page. After a failure it judges every later one, since somebody may sign in again.
func (r *restorer) check(ctx context.Context) {
	var first, due bool
	r.change(func() { first, due = r.unchecked, r.unchecked || r.report.RestoreStatus == restoreInvalid })
	if address := r.browser.LastPage(ctx).URL; !due || address == "" || address == "about:blank" {
		return
	}
	failed := r.failedCheck(ctx)
	for end := time.Now().Add(checkPatience); first && failed != "" && time.Now().Before(end) && ctx.Err() == nil; {
		time.Sleep(checkPoll)
		failed = r.failedCheck(ctx)
	}
	if ctx.Err() != nil {
		return
	}
	r.change(func() {
		if r.unchecked, r.report.RestoreStatus = false, restoreLoaded; failed != "" {
			r.report.RestoreStatus = restoreInvalid
		}
		if failed != "" && first {
			r.warnings = append(r.warnings, fmt.Sprintf("The logins of %q were loaded, but the page fails %s, so they may have expired. The saved ones are kept until a page passes.", r.binding.Restore, failed))
		}
	})
}

// failedCheck names the flag of the first check that does not hold now.
func (r *restorer) failedCheck(ctx context.Context) string {
	b, want := r.browser.With(browser.Settings{Timeout: checkPatience}), r.binding
	if page, err := b.Page(ctx); want.RestoreCheckURL != "" && (err != nil || !browser.MatchesURL(want.RestoreCheckURL, page.URL)) {
		return "--restore-check-url"
	}
	if want.RestoreCheckText != "" {
		if shows, err := b.HasText(ctx, want.RestoreCheckText); err != nil || !shows {
			return "--restore-check-text"
		}
	}
	if want.RestoreCheckFn != "" {
		expression := strings.TrimRight(want.RestoreCheckFn, "; \t\r\n")
		if value, err := b.Evaluate(ctx, "(async () => !!await ("+expression+"\n))()"); err != nil || string(value.JSON) != "true" {
			return "--restore-check-fn"
		}
	}
	return ""
}

func leftOut(refusedCookies int, file statefile.File) string {
	var parts []string
	if refusedCookies > 0 {
		parts = append(parts, fmt.Sprintf("%d cookie(s) that the browser refused", refusedCookies))
	}
	if count := len(file.SkippedOrigins); count > 0 {
		parts = append(parts, fmt.Sprintf("%d origin(s) other than http and https", count))
	}
	if file.HasIndexedDB {
		parts = append(parts, "IndexedDB")
	}
	if len(parts) == 0 {
		return ""
	}
	return "The state was loaded without " + strings.Join(parts, " and ") + ". A site may ask to sign in again."
}
