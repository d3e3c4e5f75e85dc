package command

import (
	"context"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// storageKeyInput is the input of storage local and storage session.
type storageKeyInput struct {
	Key *string `json:"key,omitzero" arg:"" optional:"" help:"One item's key; without it, all are shown."`
}

// StorageItem is the input of storage local set and storage session set.
type StorageItem struct {
	Key   string `json:"key" arg:"" help:"The item's key."`
	Value string `json:"value" arg:"" help:"Its value."`
}

type (
	storageData struct {
		Items map[string]string `json:"data"`
	}
	storageItemData struct {
		Key   string  `json:"key"`
		Value *string `json:"value"`
	}
)

func init() {
	declareStorage(browser.LocalStorage)
	declareStorage(browser.SessionStorage)
}

func declareStorage(area browser.StorageArea) {
	name, what := "storage "+string(area), "the page's "+string(area)+"Storage."
	declare(Spec{Name: name + " get", Aliases: []string{name}, Group: groupStorage, Effect: Credentials, Summary: "Show " + what, Example: name + " get theme"},
		func(ctx context.Context, c *Call, in storageKeyInput) (Result, error) {
			return c.showStorage(ctx, area, in.Key)
		})
	declare(Spec{Name: name + " set", Group: groupStorage, Effect: Credentials, Summary: "Put an item into " + what, Example: name + " set theme dark"},
		func(ctx context.Context, c *Call, in StorageItem) (Result, error) {
			return Result{Said: "Set.", Data: storedData{Set: true}}, c.Browser.SetStorage(ctx, area, browser.StorageItem{Name: in.Key, Value: in.Value})
		})
	declare(Spec{Name: name + " clear", Group: groupStorage, Effect: Credentials, Summary: "Empty " + what, Example: name + " clear"},
		func(ctx context.Context, c *Call, _ None) (Result, error) {
			return Result{Said: "Cleared.", Data: storedData{Cleared: true}}, c.Browser.ClearStorage(ctx, area)
		})
}

func (c *Call) showStorage(ctx context.Context, area browser.StorageArea, key *string) (Result, error) {
	items, err := c.Browser.Storage(ctx, area)
	all := storageData{map[string]string{}}
	var lines []string
	for _, item := range items {
		line := item.Name + ": " + item.Value
		if key != nil && item.Name == *key {
			return c.quoted(line, storageItemData{*key, &item.Value}, err)
		}
		all.Items[item.Name], lines = item.Value, append(lines, line)
	}
	if key != nil {
		return Result{Said: "There is no item with that key.", Data: storageItemData{Key: *key}}, err
	}
	return c.quoted(boundary.Lines(lines...), all, err)
}
