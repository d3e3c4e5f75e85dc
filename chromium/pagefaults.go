package chromium

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/browser/credentials"
)

// pageFaults collects the uncaught errors and the failed requests of one action, for its reply.
type pageFaults struct {
	mu sync.Mutex
	// since is when the action began, and zero between actions.
	since   time.Time
	notices []browser.Notice
	// early is set from a new tab's first navigation until its action begins.
	early bool
	// seen counts each fault and each kind within the action; ambient, each fault outside any.
	seen, ambient map[string]int
}

const (
	uncaughtError = "uncaught error"
	failedRequest = "failed request"

	maxFaultsOfAKind = 3
	maxFaultText     = 200
	maxFaultsCounted = 500
	// A fault that has come this often with no action under way, such as a failing poll, is no action's doing.
	ambientAfter = 2
)

func (f *pageFaults) begin() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.early {
		f.since, f.notices, f.seen = time.Now(), nil, nil
	}
	f.early = false
}

// beginEarly is for a new tab, which is loading by the time that the controller has it.
func (f *pageFaults) beginEarly() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.since.IsZero() {
		f.since, f.early = time.Now(), true
	}
}

func (f *pageFaults) errorThrown(entry browser.LogEntry) {
	text, _, _ := strings.Cut(entry.Text, "\n")
	if address, _, _ := strings.Cut(entry.URL, "?"); address != "" {
		text = fmt.Sprintf("%s (%s:%d)", text, address[strings.LastIndex(strings.TrimSuffix(address, "/"), "/")+1:], entry.Line+1)
	}
	f.add(uncaughtError, text, text, time.Now())
}

func (f *pageFaults) requestFailed(e *exchange, reason string) {
	// Beacons, favicons and what the session itself has blocked say nothing about the app.
	if e.Type == "Ping" || e.Type == "Other" || e.Type == "Preflight" || e.Type == "CSPViolationReport" || strings.Contains(reason, "BLOCKED_BY_CLIENT") {
		return
	}
	address, _, _ := strings.Cut(e.URL, "?")
	f.add(failedRequest, e.Method+address, reason+" "+e.Method+" "+e.URL, e.Began)
}

func (f *pageFaults) add(kind, key, text string, began time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ambient == nil || len(f.ambient) > maxFaultsCounted {
		f.ambient = map[string]int{}
	}
	if f.seen == nil {
		f.seen = map[string]int{}
	}
	key = cut(key, maxFaultText)
	if f.since.IsZero() || began.Before(f.since) {
		f.ambient[key]++
		return
	}
	if f.ambient[key] >= ambientAfter || f.seen[key] > 0 || len(f.seen) > maxFaultsCounted {
		return
	}
	f.seen[key]++
	if f.seen[kind]++; f.seen[kind] <= maxFaultsOfAKind {
		f.notices = append(f.notices, browser.Notice{Kind: kind, Text: cut(credentials.NewHider(browser.HiddenValue, nil).Text(text), maxFaultText)})
	}
}

func (f *pageFaults) take() []browser.Notice {
	f.mu.Lock()
	defer f.mu.Unlock()
	notices := f.notices
	for _, kind := range []string{uncaughtError, failedRequest} {
		if more := f.seen[kind] - maxFaultsOfAKind; more > 0 {
			notices = append(notices, browser.Notice{Kind: kind, Text: fmt.Sprintf("and %d more", more)})
		}
	}
	f.since, f.notices, f.seen = time.Time{}, nil, nil
	return notices
}
