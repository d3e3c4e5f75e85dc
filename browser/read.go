package browser

import (
	"context"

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
}

// Read returns what the page shows as Markdown. Under a cap it reads a little
// more than the cap, so that the caller can tell that there is more.
func (b *Browser) Read(ctx context.Context) (string, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (string, error) {
		page, err := function[readable]("readable").call(ctx, t.top, readableRequest{b.budget() * 11 / 10})
		if err != nil {
			return "", err
		}
		tables := table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithHeaderPromotion(true))
		return converter.NewConverter(converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), tables)).
			ConvertString(page.HTML, converter.WithContext(ctx))
	})
}
