package command

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/browser/markdown"
	"abrowse/internal/boundary"
	"abrowse/internal/version"
	"abrowse/internal/webtext"
)

// Read is the input of read.
type Read struct {
	URL       string `json:"url,omitzero" arg:"" optional:"" help:"An address to fetch without a browser; by default, the current page as it is shown."`
	Filter    string `json:"filter,omitzero" placeholder:"TEXT" help:"Only the sections, headings or links that hold this text."`
	Outline   bool   `json:"outline,omitzero" help:"Only the headings."`
	Raw       bool   `json:"raw,omitzero" help:"The response or the HTML as it is."`
	RequireMD bool   `json:"requireMd,omitzero" name:"require-md" help:"Fail unless the server has Markdown."`
	LLMS      string `json:"llms,omitzero" name:"llms" oneof:"index,full" placeholder:"WHICH" help:"The links of the nearest llms.txt (index), or its llms-full.txt (full)."`
}

type readData struct {
	URL         string `json:"url"`
	FinalURL    string `json:"finalUrl"`
	Status      int    `json:"status,omitzero"`
	ContentType string `json:"contentType"`
	Source      string `json:"source"`
	Content     string `json:"content"`
	Truncated   bool   `json:"truncated"`
}

const fetchLimit = 10 * time.Second

func init() {
	declare(Spec{Name: "read", Group: groupSee, Effect: Reads, Summary: "Show the current page, or any address, as Markdown.", Example: "read example.com/docs --filter install"}, read)
}

// scopeFor lets a read of an address start no browser.
func (c *Command) scopeFor(input any) Scope {
	if in, ok := input.(*Read); ok && in.URL != "" {
		return OnDaemon
	}
	return c.Scope
}

func read(ctx context.Context, c *Call, in Read) (Result, error) {
	if (in.Raw && (in.Outline || in.Filter != "" || in.LLMS != "" || in.RequireMD)) || (in.LLMS != "" && (in.RequireMD || in.Outline)) {
		return Result{}, invalid("--raw goes with no other flag of read, and --llms only with --filter.")
	}
	from := c.readTab
	if in.URL != "" || in.LLMS != "" || in.RequireMD {
		from = c.fetch
	}
	data, err := from(ctx, in)
	if err != nil {
		return Result{}, err
	}
	none := "The page shows no text."
	switch {
	case in.Outline:
		data.Content, data.Source, none = markdown.Outline(data.Content, in.Filter), data.Source+"-outline", "No heading matches."
	case in.Filter != "" && in.LLMS == "":
		data.Content, data.Source, none = markdown.Filter(data.Content, in.Filter), data.Source+"-filtered", "No section holds that text."
	case in.LLMS != "":
		if none = "Nothing in the file matches."; in.LLMS == "full" {
			data.Content = markdown.Filter(data.Content, in.Filter)
		}
	case in.URL != "":
		none = "The response has no text. If scripts draw the page, open it and then read it."
	}
	result := Result{PageText: data.Content, Said: ifEmpty(data.Content, none), Data: data}
	if data.Truncated {
		result.Notes = []string{fmt.Sprintf("Only the first %d MB of the response were read.", webtext.MaxSize>>20)}
	}
	return result, nil
}

func (c *Call) readTab(ctx context.Context, in Read) (data readData, err error) {
	data.ContentType, data.Source = "text/html", "active-tab-html"
	switch {
	case in.Raw:
		data.Source = "active-tab-raw"
		data.Content, err = c.Browser.Content(ctx)
	case in.Outline || in.Filter != "":
		data.Content, err = c.uncapped().Read(ctx)
	default:
		data.Content, err = c.Browser.Read(ctx)
	}
	data.URL = c.address(ctx)
	data.FinalURL = data.URL
	return data, err
}

// uncapped is for a reading of which only a part is shown.
func (c *Call) uncapped() *browser.Browser {
	settings := c.Request.settings()
	settings.MaxOutput = browser.None
	return c.Session.Browser.With(settings)
}

func (c *Call) fetch(ctx context.Context, in Read) (data readData, err error) {
	if in.URL == "" {
		page, err := c.Browser.Page(ctx)
		if in.URL = page.URL; err != nil {
			return data, err
		}
	}
	if data.URL, err = browser.Address(in.URL, true); err != nil {
		return data, err
	}
	address, err := url.Parse(data.URL)
	if err != nil || address.Host == "" {
		return data, invalid("read fetches only valid http and https addresses. Open anything else, and then read it.")
	}
	client, err := c.webClient(address)
	if err != nil {
		return data, err
	}
	defer client.Transport.CloseIdleConnections()
	limit := fetchLimit
	if c.Request.Options.Timeout != nil {
		limit = c.Request.Options.Patience()
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	var document webtext.Document
	switch {
	case in.Raw:
		document, err = client.Raw(ctx, address)
	case in.LLMS == "index":
		document, err = client.Index(ctx, address, in.Filter)
	case in.LLMS == "full":
		document, err = client.Full(ctx, address)
	default:
		document, err = client.Read(ctx, address, in.RequireMD)
	}
	if err != nil {
		return data, err
	}
	c.source = document.URL.Redacted()
	return readData{address.Redacted(), c.source, document.Status, document.ContentType, document.Source, document.Text, document.Truncated}, nil
}

// webClient goes by the session's own allowlist, proxy and trust, whether or not this command repeats them.
func (c *Call) webClient(address *url.URL) (client webtext.Client, _ error) {
	binding, errBinding := c.Sessions.BindingFor(c.Request.claim(Lookup("read")))
	allowed, errDomains := browser.ParseDomains(binding.AllowedDomains)
	transport, errTransport := binding.Transport()
	headers, errHeaders := c.Request.Options.headers()
	if c.Request.Format == boundary.Model {
		// They are the person's, and the address is the model's.
		headers = nil
	}
	return webtext.Client{
		Transport: transport, Allowed: allowed, UserAgent: cmp.Or(strings.TrimSpace(binding.UserAgent), "abrowse/"+version.Number),
		Headers: headers, Origin: browser.Origin(address.String()),
	}, cmp.Or(errBinding, errDomains, errTransport, errHeaders)
}
