package command

import (
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/shellwords"
)

// parseCopiedCookies reads a JSON array, a request copied as cURL, or a Cookie header. Its errors quote nothing.
func parseCopiedCookies(text string) (cookies []browser.Cookie, _ error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") {
		if json.Unmarshal([]byte(text), &cookies) != nil || len(cookies) == 0 {
			return nil, invalid(`The file is not a JSON array of cookies, such as [{"name": "a", "value": "b"}].`)
		}
		for i := range cookies {
			// Browser extensions export these words.
			cookies[i].SameSite = map[string]string{"strict": "Strict", "lax": "Lax", "none": "None", "no_restriction": "None"}[strings.ToLower(cookies[i].SameSite)]
		}
		return cookies, nil
	}
	var site string
	if strings.HasPrefix(text, "curl ") {
		text, site = cookiesOfCurl(text)
	}
	if name, rest, _ := strings.Cut(text, ":"); strings.EqualFold(name, "cookie") {
		text = rest
	}
	for pair := range strings.SplitSeq(text, ";") {
		if name, value, ok := strings.Cut(pair, "="); ok {
			cookies = append(cookies, browser.Cookie{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value), URL: site, Path: "/"})
		}
	}
	if len(cookies) == 0 {
		return nil, invalid("The file holds no cookie. In DevTools, copy a request as cURL (bash), or its Cookie header.")
	}
	return cookies, nil
}

// cookiesOfCurl also returns the request's address, so that its cookies never go to whatever page happens to be open.
func cookiesOfCurl(command string) (header, site string) {
	words, _ := shellwords.Split(command)
	for i := 1; i < len(words); i++ {
		switch flag, word := words[i-1], words[i]; {
		case flag == "-b", flag == "--cookie", (flag == "-H" || flag == "--header") && strings.HasPrefix(strings.ToLower(word), "cookie:"):
			header = word
		case site == "" && (strings.HasPrefix(word, "http://") || strings.HasPrefix(word, "https://")):
			site = word
		}
	}
	return header, site
}
