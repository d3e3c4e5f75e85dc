package browser

import (
	"context"
	"strings"

	"abrowse/browser/credentials"
)

// A HeaderSender is a Tab that can add headers to its session's requests for one origin.
type HeaderSender interface {
	// SendHeaders replaces what the origin was given before.
	SendHeaders(ctx context.Context, origin string, headers map[string]string) error
}

// SendHeaders adds headers to the requests for an origin, and to no other: not after a redirect either.
func (b *Browser) SendHeaders(ctx context.Context, origin string, headers map[string]string) error {
	for name, value := range headers {
		if credentials.Named(name) {
			b.KeepSecret(value[strings.LastIndex(value, " ")+1:])
		}
	}
	_, err := Use(ctx, b, "added headers", func(ctx context.Context, sender HeaderSender) (struct{}, error) {
		return struct{}{}, sender.SendHeaders(ctx, origin, headers)
	})
	return err
}
