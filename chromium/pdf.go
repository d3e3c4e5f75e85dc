package chromium

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"abrowse/browser"
)

var _ browser.Printer = (*tab)(nil)

func (t *tab) PDF(ctx context.Context) ([]byte, error) {
	printed, err := ask(ctx, t, page.PrintToPDF, page.PrintToPDFParams{PrintBackground: new(true), PreferCSSPageSize: new(true)})
	return printed.Data, err
}
