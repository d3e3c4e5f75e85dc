package browser

import "context"

// A Clipboard is a Tab that can reach its browser's clipboard, without letting any page do so.
type Clipboard interface {
	ReadClipboard(ctx context.Context) (string, error)
	WriteClipboard(ctx context.Context, text string) error
}

// ReadClipboard returns the clipboard's text.
func (b *Browser) ReadClipboard(ctx context.Context) (string, error) {
	return Use(ctx, b, "the clipboard", func(ctx context.Context, clipboard Clipboard) (string, error) { return clipboard.ReadClipboard(ctx) })
}

// WriteClipboard replaces the clipboard's content. A paste would enter it, so a secret is refused.
func (b *Browser) WriteClipboard(ctx context.Context, text string) error {
	_, err := Use(ctx, b, "the clipboard", func(ctx context.Context, clipboard Clipboard) (struct{}, error) {
		if err := b.guardSecret(false, "", text); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, clipboard.WriteClipboard(ctx, text)
	})
	return err
}
