package native

import (
	"fmt"
	"strings"
	"time"
)

const (
	// A load that begins this soon after a call is likely that call's effect.
	aftermath = 3 * time.Second
	// The page's clock and ours are the same one, but browsers blur theirs.
	clockSlack = 100 * time.Millisecond
)

// A Trail is what a document leaves for the next one to be checked against.
type Trail struct {
	Origin  string `json:"origin"`
	History int    `json:"history"`
}

// A document is what the guard tells of a page that lacks the call's mark.
type document struct {
	// Mark is an earlier mark that the page has, or that was passed on to it.
	Mark     string `json:"mark"`
	Trail    `json:",inline"`
	Referrer string `json:"referrer"`
	// Repeated is set after a reload, a step through history, or a duplication.
	Repeated    bool  `json:"repeated"`
	RequestedAt int64 `json:"requestedAt"`
	ArrivedAt   int64 `json:"arrivedAt"`
}

// name is how the guard recognises the document.
func (d *document) name() string { return fmt.Sprintf("%d %d", d.RequestedAt, d.ArrivedAt) }

func (d *document) bears(secret string) bool { return strings.HasPrefix(d.Mark, secret+".") }

// follows judges whether an unmarked document came after the session's last
// one in the same tab. The alternative is that the person opened a tab in the
// session's window and closed the session's.
func (d *document) follows(last Trail, lastSeen time.Time) bool {
	if time.UnixMilli(d.ArrivedAt).Before(lastSeen.Add(-clockSlack)) {
		return false // The two were open at the same time.
	}
	prompt := time.UnixMilli(d.RequestedAt).Before(lastSeen.Add(aftermath))
	referred := last.Origin != "" && strings.HasPrefix(d.Referrer, last.Origin+"/")
	if d.Origin == last.Origin {
		// The mark was not passed on: the page has cleared its storage, or this is a duplicate.
		return !d.Repeated && prompt && referred
	}
	if referred {
		return prompt || d.History > 1 // A tab that was opened from a link has no past.
	}
	return prompt && (d.History > last.History || d.Repeated && d.History > 1)
}
