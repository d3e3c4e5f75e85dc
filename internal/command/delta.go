package command

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
)

// snapshotHistory is what --delta and diff snapshot compare with.
type snapshotHistory struct {
	// last is the session's latest snapshot that began at the top, and options are what it was taken with.
	last    *browser.Snapshot
	options browser.SnapshotOptions
	// bases are by tab and options.
	bases    map[string]deltaBase
	revision int
}

type deltaBase struct {
	revision int
	browser.Snapshot
}

const maxDeltaBases = 32

type (
	deltaData struct {
		Origin   string `json:"origin"`
		Snapshot delta  `json:"snapshot"`
		Next     string `json:"next,omitzero"`
	}
	delta struct {
		Kind         string      `json:"kind"`
		Revision     int         `json:"revision"`
		BaseRevision int         `json:"baseRevision,omitzero"`
		Tree         *string     `json:"tree,omitzero"`
		Refs         *refList    `json:"refs,omitzero"`
		Changes      []refChange `json:"changes,omitzero"`
		TreeChange   *splice     `json:"treeChange,omitzero"`
	}
	refChange struct {
		Op    string   `json:"op"`
		Ref   string   `json:"ref"`
		Field string   `json:"field,omitzero"`
		Value *string  `json:"value,omitzero"`
		Node  *refData `json:"node,omitzero"`
	}
	splice struct {
		StartLine   int      `json:"startLine"`
		DeleteCount int      `json:"deleteCount"`
		Lines       []string `json:"lines"`
	}
)

// keepSnapshot returns the refs that the last snapshot had, if it was taken in the same way, and that this one lacks.
func (c *Call) keepSnapshot(options browser.SnapshotOptions, seen browser.Snapshot) (removed []string) {
	if options.After != "" || options.Find != "" {
		return nil
	}
	history := session.State[snapshotHistory](c.Session)
	if last := history.last; c.Request.Format == boundary.JSON && last != nil && last.Text != seen.Text && seen.Next == "" && reflect.DeepEqual(options, history.options) {
		for _, change := range refChanges(last.Text, seen.Text) {
			if change.Op == "remove" {
				removed = append(removed, change.Ref)
			}
		}
	}
	history.last, history.options = &seen, options
	return removed
}

func (c *Call) delta(options browser.SnapshotOptions, seen browser.Snapshot, full bool) Result {
	history := session.State[snapshotHistory](c.Session)
	encoded, _ := json.Marshal(options)
	key := seen.Tab + string(encoded)
	base, known := history.bases[key]
	if history.bases == nil || (!known && len(history.bases) >= maxDeltaBases) {
		history.bases = map[string]deltaBase{}
	}
	history.revision++
	history.bases[key] = deltaBase{history.revision, seen}

	answer := delta{Kind: "full", Revision: history.revision, Tree: &seen.Text, Refs: new(refList(seen.Text))}
	result := Result{PageText: seen.Text, Notes: c.continuation(seen.Next)}
	change := spliceBetween(base.Text, seen.Text)
	switch lines := strings.Join(change.Lines, "\n"); {
	case full || !known || base.URL != seen.URL:
	case base.Text == seen.Text:
		answer = delta{Kind: "unchanged", Revision: history.revision, BaseRevision: base.revision}
		result = Result{Said: fmt.Sprintf("unchanged (revision %d)", answer.Revision)}
	case 2*len(lines) < len(seen.Text):
		answer = delta{Kind: "delta", Revision: history.revision, BaseRevision: base.revision, Changes: refChanges(base.Text, seen.Text), TreeChange: &change}
		result.Said = fmt.Sprintf("delta (revision %d): from line %d, %d lines are replaced by these %d.", answer.Revision, change.StartLine+1, change.DeleteCount, len(change.Lines))
		result.PageText = lines
	}
	result.Data = deltaData{seen.URL, answer, seen.Next}
	return result
}

func spliceBetween(before, after string) splice {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	start := 0
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now, start = old[1:], now[1:], start+1
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return splice{start, len(old), now}
}

// refChanges never returns nil.
func refChanges(before, after string) []refChange {
	changes := []refChange{}
	old, now := refList(before).refs(), refList(after).refs()
	for _, ref := range slices.Sorted(maps.Keys(old)) {
		is, stays := now[ref]
		if !stays {
			changes = append(changes, refChange{Op: "remove", Ref: "@" + ref})
		}
		if stays && is.Role != old[ref].Role {
			changes = append(changes, refChange{Op: "replace", Ref: "@" + ref, Field: "role", Value: &is.Role})
		}
		if stays && is.Name != old[ref].Name {
			changes = append(changes, refChange{Op: "replace", Ref: "@" + ref, Field: "name", Value: &is.Name})
		}
	}
	for _, ref := range slices.Sorted(maps.Keys(now)) {
		if _, was := old[ref]; !was {
			changes = append(changes, refChange{Op: "add", Ref: "@" + ref, Node: new(now[ref])})
		}
	}
	return changes
}
