package webtext

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/browser/markdown"
)

// maxAncestors bounds the requests for one deep path. The root is always tried.
const maxAncestors = 8

// A link is one entry of an llms.txt.
type link struct {
	title, note string
	address     *url.URL
}

// Index lists the links of the nearest llms.txt that mention the words.
func (c Client) Index(ctx context.Context, page *url.URL, words string) (Document, error) {
	index, err := c.nearest(ctx, page, "llms.txt")
	var lines []string
	for _, each := range linksIn(index) {
		if line := "- [" + each.title + "](" + each.address.String() + ")"; markdown.Mentions(each.title+" "+each.address.Path+each.note, words) {
			lines = append(lines, line+each.note)
		}
	}
	index.Text, index.Source = strings.Join(lines, "\n"), "llms-index"
	return index, err
}

// Full returns the nearest llms-full.txt.
func (c Client) Full(ctx context.Context, page *url.URL) (Document, error) {
	full, err := c.nearest(ctx, page, "llms-full.txt")
	full.Source = "llms-full"
	return full, err
}

// nearest looks for a file in the page's own folder, and then in each above it.
func (c Client) nearest(ctx context.Context, page *url.URL, name string) (Document, error) {
	folder := path.Clean("/" + page.Path)
	if path.Ext(folder) == ".html" || path.Ext(folder) == ".txt" || path.Ext(folder) == ".md" {
		folder = path.Dir(folder)
	}
	for tried := 1; ; tried++ {
		document, err := c.get(ctx, page.ResolveReference(&url.URL{Path: path.Join(folder, name)}))
		switch {
		case err == nil && document.isProse():
			return document, nil
		case folder == "/" && err != nil, ctx.Err() != nil:
			return Document{}, explain(cmp.Or(err, ctx.Err()))
		case folder == "/":
			return Document{}, browser.Errorf(browser.CodeNotFound, "The site has no %s at or above that address. Read the page itself.", name)
		}
		if folder = path.Dir(folder); tried == maxAncestors {
			folder = "/"
		}
	}
}

// linksIn reads the lines of the form `- [title](address): note`.
func linksIn(index Document) (links []link) {
	for line := range strings.Lines(index.Text) {
		rest, isLink := strings.CutPrefix(strings.TrimLeft(line, " \t-*+"), "[")
		title, rest, _ := strings.Cut(rest, "](")
		target, note, closed := strings.Cut(rest, ")")
		if address, err := index.URL.Parse(strings.TrimSpace(target)); isLink && closed && err == nil && strings.HasPrefix(address.Scheme, "http") {
			links = append(links, link{title, strings.TrimRight(note, " \n"), address})
		}
	}
	return links
}

// linkTo returns the link whose path is the page's but for its ending, or nil. A looser match could be another page.
func linkTo(page *url.URL, links []link) *url.URL {
	stem := func(address *url.URL) string {
		name := strings.TrimSuffix(strings.TrimSuffix(address.Path, ".txt"), ".md")
		return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".html"), "/index"), "/")
	}
	at := slices.IndexFunc(links, func(each link) bool {
		return each.address.Host == page.Host && each.address.RawQuery == page.RawQuery && stem(each.address) == stem(page)
	})
	if at < 0 {
		return nil
	}
	return links[at].address
}
