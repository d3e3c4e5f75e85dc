// Package har writes exchanges as an HTTP Archive, version 1.2. It touches nothing.
package har

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/version"
)

// unknown is the format's word for a size that was not measured.
const unknown = -1

// Encode returns the file's content.
func Encode(exchanges []browser.Exchange) ([]byte, error) {
	var file archive
	file.Log.Version, file.Log.Creator = "1.2", creator{"abrowse", strings.TrimPrefix(version.String(), "abrowse ")}
	for _, each := range exchanges {
		file.Log.Entries = append(file.Log.Entries, entryOf(each))
	}
	return json.Marshal(file, jsontext.AllowInvalidUTF8(true), jsontext.WithIndent(" "))
}

func entryOf(e browser.Exchange) entry {
	protocol := cmp.Or(map[string]string{"h2": "HTTP/2", "h3": "HTTP/3"}[e.Protocol], strings.ToUpper(e.Protocol))
	made := entry{
		Started: e.Began.UTC().Format("2006-01-02T15:04:05.000Z"), Time: e.Timing.Total(), Timings: e.Timing,
		Peer: e.Peer, Type: strings.ToLower(e.Type), Comment: e.Missing,
		Request: request{
			Method: e.Method, URL: strictURL(e.URL), Query: queryOf(e.URL),
			part: part{protocol, sentCookies(e.Headers), e.Headers, unknown, len(e.Body)},
		},
		Response: response{
			Status: e.Status, StatusText: e.StatusText, RedirectURL: e.ResponseHeaders.Get("Location"), Transferred: e.Transferred, Failure: e.Failure,
			part:    part{protocol, setCookies(e.ResponseHeaders), e.ResponseHeaders, unknown, unknown},
			Content: content{Size: len(e.ResponseBody), MediaType: cmp.Or(e.MediaType, "x-unknown")},
		},
	}
	made.Response.Content.Text, made.Response.Content.Encoding = textOf(e.ResponseBody)
	if len(e.Body) > 0 {
		made.Request.Body = &postData{MediaType: cmp.Or(e.Headers.Get("Content-Type"), "application/octet-stream")}
		made.Request.Body.Text, made.Request.Body.Encoding = textOf(e.Body)
	}
	for _, each := range e.Messages {
		m := message{Type: "receive", Time: float64(each.At.UnixMilli()) / 1000, Opcode: 1, Data: string(each.Data)}
		if each.Sent {
			m.Type = "send"
		}
		if each.Binary {
			m.Opcode, m.Data = 2, base64.StdEncoding.EncodeToString(each.Data)
		}
		made.Messages = append(made.Messages, m)
	}
	return made
}

func textOf(body []byte) (text, encoding string) {
	if utf8.Valid(body) {
		return string(body), ""
	}
	return base64.StdEncoding.EncodeToString(body), "base64"
}

// strictURL escapes what browsers leave in an address and RFC 3986, which validators hold it to, does not allow.
func strictURL(address string) string {
	var out strings.Builder
	// The brackets of an IPv6 host stay.
	hostEnd := len(browser.Origin(address))
	for at, c := range []byte(address) {
		_, badEscape := url.PathUnescape(address[at:min(at+3, len(address))])
		if c <= ' ' || c > '~' || strings.IndexByte("\"<>\\^`{|}", c) >= 0 || (at >= hostEnd && (c == '[' || c == ']')) || (c == '%' && badEscape != nil) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func queryOf(address string) (pairs []browser.Header) {
	_, query, _ := strings.Cut(address, "?")
	plain := func(text string) string {
		if unescaped, err := url.QueryUnescape(text); err == nil {
			return unescaped
		}
		return text
	}
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		pairs = append(pairs, browser.Header{Name: plain(name), Value: plain(value)})
	}
	return pairs
}

func sentCookies(headers browser.Headers) (cookies []cookie) {
	for pair := range strings.FieldsFuncSeq(headers.Get("Cookie"), func(r rune) bool { return r == ';' }) {
		name, value, _ := strings.Cut(strings.TrimSpace(pair), "=")
		cookies = append(cookies, cookie{Name: name, Value: value})
	}
	return cookies
}

func setCookies(headers browser.Headers) (cookies []cookie) {
	for _, header := range headers {
		if !strings.EqualFold(header.Name, "Set-Cookie") {
			continue
		}
		if set, err := http.ParseSetCookie(header.Value); err == nil {
			cookies = append(cookies, cookie{set.Name, set.Value, set.Path, set.Domain, set.Expires.In(time.UTC), set.HttpOnly, set.Secure})
		}
	}
	return cookies
}
