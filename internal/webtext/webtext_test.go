package webtext

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

func serve(site *browsertest.Site, path, contentType, body string) {
	site.Route(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	})
}

func redirect(site *browsertest.Site, path, to string) {
	site.Route(path, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, http.StatusFound) })
}

func read(t *testing.T, client Client, address string) (Document, error) {
	t.Helper()
	client.Transport = &http.Transport{DisableKeepAlives: true}
	parsed, _ := url.Parse(address)
	return client.Read(t.Context(), parsed, false)
}

func TestTheBestVersionIsFound(t *testing.T) {
	site := browsertest.NewSite(t)
	site.Route("/asked", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", strings.Split(r.Header.Get("Accept"), ",")[0])
		_, _ = io.WriteString(w, "# Asked")
	})
	for _, path := range []string{"/twin", "/docs/deep/listed.html", "/docs/unlisted", "/app", "/app.md"} {
		site.Page(path, "<h1>HTML</h1>")
	}
	serve(site, "/twin.md", "text/plain", "# Twin")
	serve(site, "/docs/llms.txt", "text/plain", "# Docs\n- [Listed](deep/listed.md): a page\n- [Namesake](/other/unlisted.md)\n")
	serve(site, "/docs/deep/listed.md", "text/markdown", "# Listed")
	serve(site, "/other/unlisted.md", "text/markdown", "# Another page")
	serve(site, "/data", "application/json", `{"a":1}`)
	for path, want := range map[string]string{
		"/asked": "accept-markdown # Asked", "/twin": "path-markdown # Twin", "/docs/deep/listed.html": "llms-link # Listed",
		"/docs/unlisted": "html-fallback # HTML", "/app": "html-fallback # HTML", "/data": `text {"a":1}`,
	} {
		if got, err := read(t, Client{}, site.Origin+path); err != nil || got.Source+" "+got.Text != want {
			t.Errorf("%s: got %s %q, %v", path, got.Source, got.Text, err)
		}
	}
}

func TestOnlyTheReadablePartIsKept(t *testing.T) {
	const furniture = `<title>The title</title><header>Brand</header><nav>Menu</nav><script>code()</script><footer>Legal</footer>`
	base, _ := url.Parse("http://site.test/docs/")
	for source, want := range map[string]string{
		`<main><header><h1>Top<a href="#top">¶</a></h1></header><p hidden>No<p style="display: none">No<p><a href="../x">Link</a></main>Ads`: "# Top\n\n[Link](http://site.test/x)",
		`<p>Body<table><tr><th>A<tr><td>1</table><pre><code>a  b</code></pre>`:                                                               "# The title\n\nBody\n\n| A |\n|---|\n| 1 |\n\n```\na  b\n```",
		`<article><h1>One</h1></article><article>Two</article>`:                                                                              "# One\n\nTwo",
		`<div id="root"></div>`: "",
	} {
		if got, err := readable(t.Context(), furniture+source, base); err != nil || got != want {
			t.Errorf("%s: got %q, %v", source, got, err)
		}
	}
	if _, err := readable(t.Context(), strings.Repeat("<div>", 100_000), base); browser.CodeOf(err) != browser.CodeTooLarge {
		t.Errorf("deep nesting: %v", err)
	}
}

func TestAnyCharset(t *testing.T) {
	site := browsertest.NewSite(t)
	for _, page := range []struct{ contentType, body, want string }{
		{"text/html; charset=Shift_JIS", "\x93\xfa\x96\x7b", "日本"},
		{"text/html", "<meta charset=koi8-r>\xcd\xc9\xd2", "мир"},
		{"text/html", "<meta charset=iso-2022-jp>\x1b$BF|\x1b(B", "日"},
		{"text/html", "caf\xe9", "café"},
		{"text/html", "<!--" + strings.Repeat(" ", 2000) + "-->café", "café"},
		{"text/plain", "\xff\xfeh\x00\xe9\x00", "hé"},
		{"text/markdown", "\ufeffa\r\nb", "a\nb"},
	} {
		serve(site, "/", page.contentType, page.body)
		if got, err := read(t, Client{}, site.Origin); err != nil || got.Text != page.want {
			t.Errorf("%s: got %q, %v; want %q", page.contentType, got.Text, err, page.want)
		}
	}
}

func TestTheAllowlistHoldsOnEveryHop(t *testing.T) {
	site := browsertest.NewSite(t)
	allowed, _ := browser.ParseDomains("127.0.0.1")
	redirect(site, "/first", "/second")
	redirect(site, "/second", site.Other+"/outside")
	site.Page("/page", "<h1>Inside</h1>")
	redirect(site, "/page.md", site.Other+"/outside")
	redirect(site, "/llms.txt", site.Other+"/outside")
	for _, address := range []string{site.Origin + "/first", site.Other + "/outside"} {
		if _, err := read(t, Client{Allowed: allowed}, address); browser.CodeOf(err) != browser.CodeDomainBlocked {
			t.Errorf("%s: %v", address, err)
		}
	}
	if got, err := read(t, Client{Allowed: allowed}, site.Origin+"/page"); err != nil || got.Text != "# Inside" {
		t.Errorf("got %q, %v", got.Text, err)
	}
	if slices.Contains(site.Hits(), "localhost/outside") {
		t.Error("a host outside the list was asked")
	}
}

func TestHeadersStayWithTheirOrigin(t *testing.T) {
	site := browsertest.NewSite(t)
	site.Route("/echo", func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "key="+r.Header.Get("X-Key")) })
	redirect(site, "/near", "/echo")
	redirect(site, "/far", site.Other+"/echo")
	for path, want := range map[string]string{"/near": "key=k", "/far": "key="} {
		if got, err := read(t, Client{Origin: site.Origin, Headers: map[string]string{"X-Key": "k"}}, site.Origin+path); err != nil || got.Text != want {
			t.Errorf("%s: got %q, %v", path, got.Text, err)
		}
	}
}

func TestLimits(t *testing.T) {
	site := browsertest.NewSite(t)
	site.Route("/endless", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/markdown")
		w.Header().Set("Content-Encoding", "gzip")
		for packed, err := gzip.NewWriter(w), error(nil); err == nil; {
			if _, err = io.WriteString(packed, strings.Repeat("日", 1<<14)); err == nil {
				err = packed.Flush()
			}
		}
	})
	if got, err := read(t, Client{}, site.Origin+"/endless"); err != nil || !got.Truncated || len(got.Text) > MaxSize || strings.Trim(got.Text, "日") != "" {
		t.Errorf("got %d bytes, truncated %t, %v", len(got.Text), got.Truncated, err)
	}
	redirect(site, "/loop", "/loop")
	serve(site, "/image", "image/png", "\x89PNG\r\n\x1a\n\x00")
	for path, want := range map[string]browser.Code{"/loop": browser.CodeNavigation, "/missing": browser.CodeNavigation, "/image": browser.CodeUnsupported} {
		if _, err := read(t, Client{}, site.Origin+path); browser.CodeOf(err) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 1)
	defer cancel()
	never, _ := url.Parse(site.Origin + "/never")
	if _, err := (Client{Transport: &http.Transport{}}).Read(ctx, never, false); browser.CodeOf(err) != browser.CodeTimeout {
		t.Errorf("a server that never answers: %v", err)
	}
}
