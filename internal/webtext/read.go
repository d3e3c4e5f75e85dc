package webtext

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"abrowse/browser"
)

// probeLimit keeps the search for a better version from holding up a page that is already here.
const probeLimit = 3 * time.Second

// Raw returns the response as it is.
func (c Client) Raw(ctx context.Context, address *url.URL) (Document, error) {
	page, err := c.get(ctx, address)
	if err == nil && !page.ok() {
		err = statusError(page)
	}
	page.Source = "raw"
	return page, err
}

func statusError(page Document) error {
	return browser.Errorf(browser.CodeNavigation, "The server answered with HTTP %d. Check the address. A page that needs a login or scripts can be opened in the browser, and then read.", page.Status)
}

// Read returns the best Markdown that the site has for a page, or else the readable part of its HTML.
// With onlyMarkdown, it fails unless the server itself calls the text Markdown.
func (c Client) Read(ctx context.Context, address *url.URL, onlyMarkdown bool) (Document, error) {
	page, err := c.get(ctx, address)
	if err != nil {
		return page, err
	}
	if page.ok() && page.isMarkdown() {
		page.Source = "accept-markdown"
		return page, nil
	}
	if page.Status == http.StatusNotFound || (page.ok() && page.isHTML()) {
		if better, found := c.markdownVersion(ctx, page.URL); found && (better.isMarkdown() || !onlyMarkdown) {
			return better, nil
		}
	}
	switch {
	case !page.ok():
		return page, statusError(page)
	case onlyMarkdown:
		return page, browser.Errorf(browser.CodeNotFound, "The server has no Markdown for that address. Leave out --require-md to read what it has.").Quoting(page.MediaType)
	case !page.isHTML():
		page.Source = "text"
		return page, nil
	}
	page.Source = "html-fallback"
	page.Text, err = readable(ctx, page.Text, page.URL)
	return page, err
}

func (c Client) markdownVersion(ctx context.Context, page *url.URL) (_ Document, found bool) {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	twin := *page
	if twin.Path, twin.RawPath = strings.TrimSuffix(page.Path, "/")+".md", ""; twin.Path == ".md" {
		twin.Path = "/index.md"
	}
	if document, err := c.get(ctx, &twin); err == nil && document.isProse() {
		document.Source = "path-markdown"
		return document, true
	}
	index, err := c.nearest(ctx, page, "llms.txt")
	if link := linkTo(page, linksIn(index)); err == nil && link != nil {
		if document, err := c.get(ctx, link); err == nil && document.isProse() {
			document.Source = "llms-link"
			return document, true
		}
	}
	return Document{}, false
}
