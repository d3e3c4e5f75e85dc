// Package boundary is the one door through which a reply leaves. It fences
// page text, caps it, and takes secrets and terminal controls out of it.
// It touches nothing but the reply.
package boundary

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

// A Format is who reads a reply.
type Format string

// The formats.
const (
	// Text is for a terminal.
	Text Format = "text"
	// JSON is for a script: its fields are bare, and a Mark stands beside them.
	JSON Format = "json"
	// Model is for a model, and is always fenced.
	Model Format = "model"
)

// A Draft is a reply before it has passed the boundary.
type Draft struct {
	// Said and Notes stand before and after the fence. They hold no word from a page.
	Said  string
	Notes []string
	// PageText is whatever a page could have written.
	PageText string
	// Warning is a trusted line for standard error.
	Warning string
	// Pending is the id of an action that waits for confirmation.
	Pending string
	// Data becomes the JSON envelope's data.
	Data any
	// Code makes the reply a failure, with Said as its message.
	Code browser.Code
}

// Rules say how a draft is sealed.
type Rules struct {
	Format Format
	// Unfenced turns the markers off, except for a model.
	Unfenced bool
	// MaxOutput is the cap in characters; 0 is none.
	MaxOutput int
	// Address is that of the page that the text came from.
	Address string
	// Secrets are left out of page text and data. Only GivenSecrets are left out of
	// the reply's own words too: a page could choose the others so as to garble them.
	Secrets, GivenSecrets []string
}

// A Reply is the JSON envelope. For Text and Model, Text takes the place of Data.
type Reply struct {
	Success  bool           `json:"success"`
	Data     jsontext.Value `json:"data"`
	Error    *string        `json:"error"`
	Code     browser.Code   `json:"code,omitempty"`
	Warning  string         `json:"warning,omitempty"`
	Pending  string         `json:"pendingConfirmation,omitempty"`
	Boundary *Mark          `json:"_boundary,omitempty"`
	Text     string         `json:"text,omitempty"`
}

// A Mark lets a script fence the bare fields itself.
type Mark struct {
	Nonce  string `json:"nonce"`
	Origin string `json:"origin"`
}

const marker = "AGENT_BROWSER_PAGE_CONTENT"

// Failure is the draft for an error.
func Failure(err error) Draft {
	failure := browser.AsError(err)
	return Draft{Code: failure.Code, Said: failure.Message, PageText: failure.PageText, Data: failure.Data}
}

// Seal makes the reply.
func Seal(draft Draft, rules Rules) Reply {
	reply := Reply{Success: draft.Code == "", Code: draft.Code, Warning: printable(draft.Warning), Pending: draft.Pending}
	mark := newMark(rules.Address)
	fenced := rules.Format == Model || (rules.Format == Text && !rules.Unfenced)
	if rules.Format == JSON && !rules.Unfenced {
		reply.Boundary = &mark
	}
	// A failure's data can hold page text, which a model gets only inside the fence.
	if draft.Data != nil && (rules.Format == JSON || (rules.Format == Model && reply.Success)) {
		data, err := json.Marshal(draft.Data, lenient, json.Deterministic(true))
		if err == nil {
			reply.Data, err = limitData(data, rules)
		}
		if err != nil {
			return Seal(Failure(err), rules)
		}
	}
	if reply.Success && rules.Format == JSON {
		return reply
	}

	page, left := capText(Redact(printable(draft.PageText), rules.Secrets), rules.MaxOutput)
	if page != "" && fenced {
		page = mark.fence(page)
	}
	parts := []string{printable(Redact(draft.Said, rules.GivenSecrets)), page}
	if left > 0 {
		parts = append(parts, fmt.Sprintf("Cut at %d characters; at least %d more were left out. Ask for a smaller part of the page.", rules.MaxOutput, left))
	}
	for _, note := range draft.Notes {
		parts = append(parts, printable(note))
	}
	text := Lines(parts...)
	if reply.Success {
		reply.Text = text
	} else {
		reply.Error = &text
	}
	return reply
}

// Lines joins the parts that are not empty.
func Lines(parts ...string) string {
	kept := make([]string, 0, len(parts))
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n")
}

func newMark(address string) Mark {
	var nonce [16]byte
	_, _ = rand.Read(nonce[:])
	// A host is the page's choice too, so only what a host may hold gets through.
	origin := strings.Map(func(r rune) rune {
		if r > ' ' && r < 0x7f {
			return r
		}
		return -1
	}, browser.Origin(address))
	origin, _ = capText(origin, 280)
	return Mark{hex.EncodeToString(nonce[:]), cmp.Or(origin, "null")}
}

// fence also disarms the page's own imitations of a marker, for a reader that does not check the nonce.
func (m Mark) fence(text string) string {
	text = strings.ReplaceAll(text, marker, "AGENT-BROWSER-PAGE-CONTENT")
	return "--- " + marker + " nonce=" + m.Nonce + " origin=" + m.Origin + " ---\n" + text + "\n--- END_" + marker + " nonce=" + m.Nonce + " ---"
}
