// Package basic has what packages at every level need and the standard library lacks. It touches nothing.
package basic

import (
	"context"
	"strings"
	"time"
)

// Sleep waits for so long, or fails as soon as ctx ends.
func Sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Squeeze trims a text, and makes one space of each run of white space.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
