package browser

import "context"

// Highlight outlines an element for a moment. The document is not changed.
func (b *Browser) Highlight(ctx context.Context, target Target) error {
	_, err := inspect[bool](ctx, b, "highlight", target, "")
	return err
}
