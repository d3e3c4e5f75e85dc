// Package safari is Safari's scripting dictionary: its windows, its tabs and
// how a script runs in one. It sends Apple events through package native alone.
//
//	b := native.Launch(native.NewWorker(""), safari.Dictionary{}, native.Options{}, browser.Settings{})
package safari

import (
	"context"
	"slices"

	"abrowse/browser"
	"abrowse/native"
)

const numberScriptsOff = 8

// Dictionary is Safari's [native.Dictionary]. Safari's tabs have no id, so
// each tab gets a window of its own, which has one.
type Dictionary struct{}

// Product describes Safari.
func (Dictionary) Product() native.Product {
	return native.Product{
		Name:             "Safari",
		BundleID:         "com.apple.Safari",
		ScriptsOffNumber: numberScriptsOff,
		ScriptsOffRemedy: `Safari can open and close tabs, but its pages cannot be read or used until "Allow JavaScript from Apple Events" is on. ` +
			`Ask the person to turn it on in Safari > Settings > Developer (that pane appears with "Show features for web developers" under Advanced).`,
		ProfileAdvice: "The profile was not applied: Safari does not let a script choose one, so the page is in its active profile.",
		TitleProperty: "name",
	}
}

// Open makes a window in the active profile. Scripts cannot choose another.
func (d Dictionary) Open(ctx context.Context, app *native.Client, url, _ string) (native.Place, error) {
	before, err := app.WindowIDs(ctx)
	if err != nil {
		return native.Place{}, err
	}
	document := native.App().Call("Document", native.Named("url", native.Value(url)))
	if err := app.Send(ctx, nil, native.App().Get("documents").Call("push", native.Object(document))); err != nil {
		return native.Place{}, err
	}
	after, err := app.WindowIDs(ctx)
	if err != nil {
		return native.Place{}, err
	}

	fresh := slices.DeleteFunc(after, func(id any) bool { return slices.Contains(before, id) })
	var candidates []native.Place
	for _, id := range fresh {
		// Pinned tabs come first in every window.
		var urls []string
		if err := app.Send(ctx, &urls, tabsOf(id).Call("url")); err != nil && !native.IsMissing(err) {
			return native.Place{}, err
		}
		// Safari may be restoring the person's windows just now.
		if last := len(urls) - 1; last >= 0 && (len(fresh) == 1 || urls[last] == url || urls[last] == url+"/") {
			candidates = append(candidates, native.Place{WindowID: id, TabIndex: last, PinnedTabs: last})
		}
	}
	if len(candidates) != 1 {
		return native.Place{}, browser.Errorf(browser.CodeTabGone, "Safari opened the page, but not in a window that can be told from the person's own. "+
			`Try again; if this recurs, set "Prefer tabs when opening documents" to Never in System Settings > Desktop & Dock.`)
	}
	return candidates[0], nil
}

// Find looks in the session's window, and in no other.
func (Dictionary) Find(ctx context.Context, app *native.Client, last native.Place, isMarked func(native.Place) (bool, error)) (native.Place, native.Proof, error) {
	var indexes []int // null for a window that was closed
	if err := app.Send(ctx, &indexes, tabsOf(last.WindowID).Call("index")); err != nil {
		return last, 0, err
	}
	place := last
	if len(indexes) == last.PinnedTabs+1 {
		place.TabIndex = last.PinnedTabs
		return place, native.Alone, nil
	}
	var marked []native.Place
	for place.TabIndex = last.PinnedTabs; place.TabIndex < len(indexes); place.TabIndex++ {
		if found, err := isMarked(place); err != nil {
			return last, 0, err
		} else if found {
			marked = append(marked, place)
		}
	}
	switch {
	case len(marked) == 1:
		return marked[0], native.Identified, nil
	case len(indexes) <= last.PinnedTabs:
		return last, 0, native.TabGone("The session's tab in Safari was closed or moved to another window.")
	}
	return last, 0, native.TabGone("The session's Safari window has other tabs now, and the session's own cannot be told from them.")
}

// Tab names a tab by its window's id and its position there.
func (Dictionary) Tab(place native.Place) native.Expr {
	return tabsOf(place.WindowID).At(place.TabIndex)
}

// Execute runs a script.
func (d Dictionary) Execute(ctx context.Context, app *native.Client, place native.Place, source string) (string, error) {
	var answer any
	err := app.Send(ctx, &answer, native.App().Call("doJavaScript", native.Value(source), native.Named("in", native.Object(d.Tab(place)))))
	text, _ := answer.(string)
	return text, err
}

// Show makes a tab its window's current one.
func (d Dictionary) Show(ctx context.Context, app *native.Client, place native.Place) error {
	return app.Send(ctx, nil, window(place.WindowID).Get("currentTab").Call("set", native.Object(d.Tab(place))))
}

func window(id any) native.Expr { return native.App().Get("windows").ByID(id) }

func tabsOf(windowID any) native.Expr { return window(windowID).Get("tabs") }
