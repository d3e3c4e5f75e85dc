package command

import (
	"context"

	"abrowse/browser"
)

// Travel is the part of an input that says how the pointer gets there.
type Travel struct {
	Human bool `json:"human,omitzero" help:"Move the pointer there along an arc."`
}

func (t Travel) mode() string {
	if t.Human {
		return browser.Human
	}
	return ""
}

func (t Travel) moving(c *Call) *browser.Browser {
	return c.Browser.Moving(browser.Motion{Mode: t.mode()})
}

type tapData struct {
	Tapped string `json:"tapped"`
}

func init() {
	declare(Spec{Name: "tap", Group: groupAct, Effect: Interacts, Summary: "Touch an element with a finger, as on a phone.", Example: "tap @e2"},
		func(ctx context.Context, c *Call, in On) (Result, error) {
			outcome, err := c.Browser.Tap(ctx, in.target())
			return acted("Tapped.", tapData{in.Target}, outcome, err)
		})
}
