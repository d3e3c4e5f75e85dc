package browser

import (
	"context"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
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
		html, err := t.top.readable(ctx, b.budget()*11/10)
		if err != nil {
			return "", err
		}
		tables := table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithHeaderPromotion(true))
		return converter.NewConverter(converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), tables)).
			ConvertString(html, converter.WithContext(ctx))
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
