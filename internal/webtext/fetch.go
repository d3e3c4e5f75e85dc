// Package webtext reads a web page as text without a browser. It sends GET
// requests, only to hosts that its Client allows, and touches no file.
package webtext

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"abrowse/browser"
)

const (
	// MaxSize is how much of a response is read, after decompression.
	MaxSize      = 5 << 20
	maxRedirects = 10
)

// A Client reads for one origin.
type Client struct {
	Transport *http.Transport
	Allowed   browser.Domains
	UserAgent string
	// Headers go to Origin alone.
	Headers map[string]string
	Origin  string
}

// A Document is a response as UTF-8 text.
type Document struct {
	URL    *url.URL
	Status int
	// MediaType is ContentType without its parameters.
	ContentType, MediaType string
	Text                   string
	// Source is agent-browser's word for the way in which it was found.
	Source    string
	Truncated bool
}

func (d Document) ok() bool { return d.Status >= 200 && d.Status < 300 }

func (d Document) isMarkdown() bool {
	return d.MediaType == "text/markdown" || d.MediaType == "text/x-markdown"
}

func (d Document) isHTML() bool {
	return d.MediaType == "text/html" || d.MediaType == "application/xhtml+xml"
}

// isProse tells a real .md or llms.txt from the HTML with which many sites answer every path.
func (d Document) isProse() bool {
	start := strings.ToLower(strings.TrimSpace(d.Text[:min(len(d.Text), 100)]))
	return d.ok() && (d.isMarkdown() || d.MediaType == "text/plain") && !strings.HasPrefix(start, "<!doctype") && !strings.HasPrefix(start, "<html")
}

// RoundTrip sees every hop of a redirect, so the allowlist and the headers' origin hold for each.
func (c Client) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := c.Allowed.Check(request.URL.String()); err != nil {
		return nil, err
	}
	request = request.Clone(request.Context())
	request.Header.Set("Accept", "text/markdown, text/plain;q=0.9, text/html;q=0.8, */*;q=0.1")
	request.Header.Set("User-Agent", c.UserAgent)
	if strings.EqualFold(browser.Origin(request.URL.String()), c.Origin) {
		for name, value := range c.Headers {
			request.Header.Set(name, value)
		}
	}
	return c.Transport.RoundTrip(request)
}

func (c Client) get(ctx context.Context, address *url.URL) (Document, error) {
	client := http.Client{Transport: c, CheckRedirect: func(_ *http.Request, hops []*http.Request) error {
		if len(hops) > maxRedirects {
			return browser.Errorf(browser.CodeNavigation, "The address redirects more than %d times. Open it in the browser instead.", maxRedirects)
		}
		return nil
	}}
	response, err := client.Do((&http.Request{URL: address, Header: http.Header{}}).WithContext(ctx))
	if err != nil {
		return Document{}, explain(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxSize+1))
	if err != nil {
		return Document{}, explain(err)
	}
	document := Document{URL: response.Request.URL, Status: response.StatusCode, Truncated: len(body) > MaxSize}
	contentType, sniffed := response.Header.Get("Content-Type"), http.DetectContentType(body)
	if contentType == "" || strings.HasPrefix(contentType, "application/octet-stream") {
		contentType, _, _ = strings.Cut(sniffed, ";")
	}
	document.ContentType = contentType
	document.MediaType, _, _ = mime.ParseMediaType(contentType)
	if !strings.HasPrefix(document.MediaType, "text/") && !strings.HasPrefix(sniffed, "text/") && document.ok() {
		return document, browser.Errorf(browser.CodeUnsupported, "The address holds a file that is not text. Open it in the browser, or download it.").Quoting(document.MediaType)
	}
	if document.Truncated {
		// Half a character at the end would make UTF-8 look like another charset.
		body = bytes.TrimRightFunc(body[:MaxSize], func(r rune) bool { return r == utf8.RuneError })
	}
	document.Text = decode(body, contentType)
	return document, nil
}

func decode(body []byte, contentType string) string {
	encoding, name, certain := charset.DetermineEncoding(body, contentType)
	// The guess sees only the first kilobyte, so all that is valid UTF-8 is taken for that.
	// ISO-2022-JP has seven bits, and so passes for it.
	if certain || !utf8.Valid(body) || name == "iso-2022-jp" {
		// A decoder replaces what it cannot read, and does not fail.
		body, _ = encoding.NewDecoder().Bytes(body)
	}
	return strings.ReplaceAll(strings.TrimPrefix(strings.ToValidUTF8(string(body), "\ufffd"), "\ufeff"), "\r\n", "\n")
}

func explain(err error) error {
	if refusal, ok := errors.AsType[*browser.Error](err); ok {
		return refusal
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return browser.Errorf(browser.CodeTimeout, "The server did not answer in time. Try again, or raise --timeout.")
	}
	return browser.Errorf(browser.CodeNavigation, "The address could not be fetched. Check it, and the network.").Quoting(cmp.Or(errors.Unwrap(err), err).Error())
}
