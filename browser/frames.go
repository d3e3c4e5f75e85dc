package browser

import (
	"cmp"
	"context"
	"strconv"
	"strings"
)

type frameRequest struct {
	// Target is nil to leave the frame.
	Target *Target `json:"target,omitzero"`
}

type enteredFrame struct {
	Ref  string `json:"ref"`
	Name string `json:"name"`
	// Foreign is set for a frame from another origin, which is a document of its own.
	Foreign bool `json:"foreign"`
}

const enterFrame function[enteredFrame] = "enterFrame"

// A frameScope is the frame that the caller has entered, with the address of the page around it.
type frameScope struct {
	document *document
	page     string
}

// entered is nil unless the caller has entered a frame of the page that the tab still shows.
func (t *tab) entered() *document {
	if scope := t.session.frame; scope.document != nil && scope.document.tab == t && scope.page == t.top.page.URL {
		return scope.document
	}
	return nil
}

// searched returns the document in which selectors are looked for. The script itself remembers a same-origin frame inside it.
func (t *tab) searched() *document { return cmp.Or(t.entered(), t.top) }

// EnterFrame makes selectors, snapshots and waits for text work inside a frame, and returns its name.
// A bare word may be the frame's name. Refs reach into frames without it.
func (b *Browser) EnterFrame(ctx context.Context, target Target) (string, error) {
	if target.By == "css" && isWord(target.Value) && target.Value != "iframe" {
		target.Value = ":is(iframe,frame)[name=" + strconv.Quote(target.Value) + "]"
	}
	return onTab(ctx, b, func(ctx context.Context, t *tab) (string, error) {
		d, err := t.documentOf(target)
		if err != nil {
			return "", err
		}
		entered, err := patiently(ctx, func(bool) (enteredFrame, error) { return enterFrame.call(ctx, d, frameRequest{&target}) })
		if err == nil && entered.Foreign {
			if d, err = d.child(ctx, entered.Ref); err == nil {
				_, err = enterFrame.call(ctx, d, frameRequest{})
			}
		}
		if err == nil {
			b.frame = frameScope{d, t.top.page.URL}
		}
		return entered.Name, err
	})
}

func isWord(text string) bool {
	return strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// LeaveFrame undoes EnterFrame.
func (b *Browser) LeaveFrame(ctx context.Context) error {
	_, err := onTab(ctx, b, func(ctx context.Context, t *tab) (enteredFrame, error) {
		b.frame = frameScope{}
		return enterFrame.call(ctx, t.top, frameRequest{})
	})
	return err
}
