package browser

import "context"

// A Printer is a Tab that can print its page.
type Printer interface {
	PDF(ctx context.Context) ([]byte, error)
}

// PDF prints the page, with its backgrounds.
func (b *Browser) PDF(ctx context.Context) ([]byte, error) {
	return Use(ctx, b, "PDFs", func(ctx context.Context, printer Printer) ([]byte, error) { return printer.PDF(ctx) })
}
