package statefile

import (
	"bytes"
	"errors"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

// formatVersion is in every file that abrowse writes. Playwright and agent-browser write none, and ignore it.
const formatVersion = 1

const (
	maxCookies = 10_000
	maxOrigins = 1000
)

type document struct {
	Version int `json:"version,omitzero"`
	// Pointers tell a file with no logins from JSON that is about something else.
	Cookies *[]cookie `json:"cookies"`
	Origins *[]origin `json:"origins"`
}

type origin struct {
	browser.OriginState
	IndexedDB []jsontext.Value `json:"indexedDB,omitempty"`
}

// A cookie has Playwright's spelling of the partition. The protocol's own is read too.
type cookie struct {
	browser.Cookie
	Partition         jsontext.Value `json:"partitionKey,omitzero"`
	CrossSiteAncestor *bool          `json:"_crHasCrossSiteAncestor,omitzero"`
}

var lenient = jsontext.AllowInvalidUTF8(true)

func encode(state browser.State) ([]byte, error) {
	cookies, origins := make([]cookie, len(state.Cookies)), make([]origin, len(state.Origins))
	for i, each := range state.Cookies {
		if cookies[i].Cookie = each; each.Expires <= 0 {
			cookies[i].Expires = -1
		}
		if each.Partition != nil {
			cookies[i].Partition, _ = json.Marshal(each.Partition.TopLevelSite, lenient)
			cookies[i].CrossSiteAncestor = &each.Partition.HasCrossSiteAncestor
		}
	}
	for i, each := range state.Origins {
		origins[i].OriginState = each
	}
	encoded, err := json.Marshal(document{formatVersion, &cookies, &origins}, lenient, jsontext.WithIndent("  "))
	return append(encoded, '\n'), err
}

// decode's errors quote nothing from the file, which is full of secrets.
func decode(content []byte) (file File, _ error) {
	var read document
	switch err := json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &read, lenient); {
	case read.Version > formatVersion:
		return file, errors.New("a newer abrowse wrote it")
	case err != nil:
		return file, errors.New("it is cut short, or is not a storage state in JSON")
	case read.Cookies == nil && read.Origins == nil:
		return file, errors.New("it has neither cookies nor origins")
	case len(orNone(read.Cookies)) > maxCookies || len(orNone(read.Origins)) > maxOrigins:
		return file, errors.New("it has over 10,000 cookies or 1,000 origins")
	}
	for _, each := range orNone(read.Cookies) {
		plain, ok := each.plain()
		if !ok {
			return File{}, errors.New("a cookie has no domain, or a bad partition")
		}
		file.Cookies = append(file.Cookies, plain)
	}
	for _, each := range orNone(read.Origins) {
		var ok bool
		if each.Origin, ok = webOrigin(each.Origin); ok {
			file.Origins = append(file.Origins, each.OriginState)
		} else {
			file.SkippedOrigins = append(file.SkippedOrigins, each.Origin)
		}
		file.HasIndexedDB = file.HasIndexedDB || len(each.IndexedDB) > 0
	}
	return file, nil
}

func orNone[T any](list *[]T) []T {
	if list == nil {
		return nil
	}
	return *list
}

func (c cookie) plain() (_ browser.Cookie, ok bool) {
	var err error
	switch partition := new(browser.CookiePartition); c.Partition.Kind() {
	case '"':
		partition.HasCrossSiteAncestor = c.CrossSiteAncestor == nil || *c.CrossSiteAncestor
		c.Cookie.Partition, err = partition, json.Unmarshal(c.Partition, &partition.TopLevelSite)
	case '{':
		c.Cookie.Partition, err = partition, json.Unmarshal(c.Partition, partition)
	default:
	}
	return c.Cookie, err == nil && c.Domain+c.URL != ""
}

// webOrigin spells an origin as a browser does.
func webOrigin(typed string) (string, bool) {
	parsed, err := url.Parse(strings.ToLower(strings.TrimSpace(typed)))
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return typed, false
	}
	return parsed.Scheme + "://" + strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]), true
}
