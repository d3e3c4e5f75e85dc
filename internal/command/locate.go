package command

import (
	"context"

	"abrowse/browser"
)

// Located is the data of locate.
type Located struct {
	Ref string `json:"ref"`
}

func init() {
	declare(Spec{Name: "locate", Effect: Reads, Summary: "Find the one element that a flow's step names."},
		func(ctx context.Context, c *Call, in browser.Locator) (Result, error) {
			ref, err := c.Browser.Locate(ctx, in)
			return Result{Data: Located{ref}}, err
		})
}
