package browser

import (
	"context"
	"strings"

	"abrowse/browser/markdown"
)

type readableRequest struct {
	Budget int `json:"budget"`
}

type readable struct {
	HTML string `json:"html"`
	// Frames are the cross-origin frames, each of which stands in the HTML as <frame REF>.
	Frames []string `json:"frames"`
}

// Read returns what the page shows as Markdown. Under a cap it reads a little
// more than the cap, so that the caller can tell that there is more.
func (b *Browser) Read(ctx context.Context) (string, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (string, error) {
		html, err := t.searched().readable(ctx, b.budget()*11/10)
		if err != nil {
			return "", err
		}
		return markdown.FromHTML(ctx, html)
	})
}

func (d *document) readable(ctx context.Context, budget int) (string, error) {
	page, err := function[readable]("readable").call(ctx, d, readableRequest{budget})
	for _, ref := range page.Frames {
		inner := d.inFrame(ctx, ref, func(ctx context.Context, child *document) (string, error) { return child.readable(ctx, budget) })
		page.HTML = strings.Replace(page.HTML, "<frame "+ref+">", "<div>"+strings.TrimPrefix(inner, "- ")+"</div>", 1)
	}
	return page.HTML, err
}

// Link returns the whole address of the link that an element is, or is in; "" if there is none.
func (b *Browser) Link(ctx context.Context, target Target) (string, error) {
	return inspect[string](ctx, b, "link", target, "")
}
