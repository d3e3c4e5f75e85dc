package command

import (
	"context"
	"strings"

	"abrowse/browser"
)

type openedLinkData struct {
	Clicked string `json:"clicked"`
	NewTab  bool   `json:"newTab"`
	URL     string `json:"url"`
}

// openLink opens only web addresses: a page chose this one, and could not itself open a file.
func (c *Call) openLink(ctx context.Context, link On) (Result, error) {
	address, err := c.Browser.Link(ctx, link.target())
	if err != nil {
		return Result{}, err
	}
	if !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
		return Result{}, browser.Errorf(browser.CodeWrongElement, "The element is no link to a web address. Click it without --new-tab.")
	}
	// Not through tab new, which would send --headers to a site of the page's choosing.
	outcome, err := c.Browser.OpenTab(ctx, address)
	return acted("Opened the link in tab "+outcome.Tab+".", openedLinkData{link.Target, true, outcome.URL}, outcome, err)
}
