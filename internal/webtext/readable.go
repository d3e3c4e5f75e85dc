package webtext

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"abrowse/browser"
	"abrowse/browser/markdown"
	"abrowse/internal/basic"
)

// The readable part is found by landmarks alone. Scoring paragraphs, as reader modes do, drops
// the tables and short code samples of documentation, and go-readability compiles its
// expressions at start-up, which would add over a millisecond to every command.

func readable(ctx context.Context, source string, address *url.URL) (string, error) {
	document, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", browser.Errorf(browser.CodeTooLarge, "The page's HTML is nested too deeply. Open it in the browser, and read it there.")
	}
	title := basic.Squeeze(textOf(named(document, "title")...))
	if bases := named(document, "base"); len(bases) > 0 {
		if base, err := address.Parse(attribute(bases[0], "href")); err == nil {
			address = base
		}
	}
	remove(document, isUnseen)
	content := mainPart(document)
	remove(content, isFurniture)
	resolveLinks(content, address)

	var kept strings.Builder
	if title != "" && len(named(content, "h1")) == 0 && strings.TrimSpace(textOf(content)) != "" {
		kept.WriteString("<h1>" + html.EscapeString(title) + "</h1>")
	}
	if err := html.Render(&kept, content); err != nil {
		return "", err
	}
	return markdown.FromHTML(ctx, kept.String())
}

// mainPart is the main landmark, or else a lone article that holds most of the text, or else all.
func mainPart(document *html.Node) *html.Node {
	mains := find(document, func(n *html.Node) bool { return n.Data == "main" || attribute(n, "role") == "main" })
	if len(mains) > 0 && strings.TrimSpace(textOf(mains[0])) != "" {
		return mains[0]
	}
	if articles := named(document, "article"); len(articles) == 1 && 2*len(strings.Fields(textOf(articles[0]))) > len(strings.Fields(textOf(document))) {
		return articles[0]
	}
	return document
}

func isUnseen(n *html.Node) bool {
	style := strings.ToLower(strings.ReplaceAll(attribute(n, "style"), " ", ""))
	hidden := slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" && a.Val != "until-found" })
	return hidden || attribute(n, "aria-hidden") == "true" || strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden") ||
		slices.Contains([]string{"head", "script", "style", "noscript", "template", "svg", "select", "textarea", "iframe"}, n.Data)
}

// isFurniture is true of what a site repeats around each page.
func isFurniture(n *html.Node) bool {
	if n.Data == "nav" || slices.Contains([]string{"navigation", "banner", "contentinfo", "search"}, attribute(n, "role")) {
		return true
	}
	if n.Data != "header" && n.Data != "footer" && n.Data != "aside" {
		return false
	}
	for outer := range n.Ancestors() {
		if outer.Data == "article" || outer.Data == "section" || outer.Data == "main" || attribute(outer, "role") == "main" {
			return false
		}
	}
	return len(named(n, "h1")) == 0
}

func resolveLinks(content *html.Node, base *url.URL) {
	for n := range content.Descendants() {
		for i, each := range n.Attr {
			if each.Key != "href" && each.Key != "src" {
				continue
			}
			n.Attr[i].Val = ""
			// An inline image would be kilobytes of base64.
			if address, err := base.Parse(strings.TrimSpace(each.Val)); err == nil && slices.Contains([]string{"http", "https", "mailto"}, address.Scheme) {
				n.Attr[i].Val = address.String()
			}
		}
	}
	// The mark beside a heading that links to the heading itself.
	remove(content, func(n *html.Node) bool {
		return n.Data == "a" && n.FirstChild != nil && n.FirstChild == n.LastChild && slices.Contains([]string{"¶", "#", "§"}, n.FirstChild.Data)
	})
}

func find(root *html.Node, test func(*html.Node) bool) (found []*html.Node) {
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && test(n) {
			found = append(found, n)
		}
	}
	return found
}

func named(root *html.Node, tag string) []*html.Node {
	return find(root, func(n *html.Node) bool { return n.Data == tag && n.Namespace == "" })
}

func remove(root *html.Node, test func(*html.Node) bool) {
	for _, n := range find(root, test) {
		n.Parent.RemoveChild(n)
	}
}

func attribute(n *html.Node, name string) string {
	for _, each := range n.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

func textOf(roots ...*html.Node) string {
	var text strings.Builder
	for _, root := range roots {
		for n := range root.Descendants() {
			if n.Type == html.TextNode {
				text.WriteString(n.Data + " ")
			}
		}
	}
	return text.String()
}
