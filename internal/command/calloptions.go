package command

import (
	"cmp"
	"context"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
)

func (o Options) headers() (map[string]string, error) {
	if o.Headers == "" {
		return nil, nil
	}
	return parseHeaders(o.Headers)
}

type headersOrigin string

// scopeHeaders gives --headers to the origin of an address that the caller named, for the rest of the session.
func (c *Call) scopeHeaders(ctx context.Context, typed string) error {
	headers, err := c.Request.Options.headers()
	if err != nil || headers == nil || typed == "" {
		return err
	}
	address, err := browser.Address(typed, true)
	if err != nil {
		return err
	}
	origin, err := originOption("The address", browser.Origin(address))
	if err != nil {
		return err
	}
	// A model chooses the address, and a page can talk it into another: only its first origin gets them.
	if first := session.State[headersOrigin](c.Session); c.Request.Format == boundary.Model {
		if *first = cmp.Or(*first, headersOrigin(origin)); string(*first) != origin {
			return nil
		}
	}
	return c.Browser.SendHeaders(ctx, origin, headers)
}

// colorScheme is the last --color-scheme that the session was given.
type colorScheme string

// applyColorScheme acts only on a change, so that a variable or a config file does not undo each `set media`.
func (c *Call) applyColorScheme(ctx context.Context) error {
	wanted, last := c.Request.Options.ColorScheme, session.State[colorScheme](c.Session)
	if wanted == "" || colorScheme(wanted) == *last {
		return nil
	}
	_, err := setMedia(ctx, c, setMediaInput{[]string{wanted}})
	if err == nil {
		*last = colorScheme(wanted)
	}
	return err
}
