package native

import "context"

// A Product is a browser app.
type Product struct {
	Name     string
	BundleID string
	// LaunchArgs are given to the app when it has to be started.
	LaunchArgs []string
	// ScriptsOffNumber is the app's error while it refuses to run scripts, and
	// ScriptsOffRemedy says how the person allows them.
	ScriptsOffNumber int
	ScriptsOffRemedy string
	// ProfileAdvice is what to tell a caller who names a profile, if the app cannot apply one.
	ProfileAdvice string
	// TitleProperty and LoadingProperty name those properties of a tab, if it has them.
	TitleProperty, LoadingProperty string
}

// A Dictionary is what one app's scripting interface does its own way.
type Dictionary interface {
	Product() Product
	// Open makes a tab in the named profile, or in the active one for "".
	Open(ctx context.Context, app *Client, url, profile string) (Place, error)
	// Find looks for the tab that was last seen at a place, and fails with
	// tab_gone if nothing can be it. isMarked tells whether the page at a
	// place bears the tab's mark.
	Find(ctx context.Context, app *Client, last Place, isMarked func(Place) (bool, error)) (Place, Proof, error)
	// Tab names whichever tab is at a place.
	Tab(place Place) Expr
	// Execute runs a script in the tab at a place. A lost answer is "".
	Execute(ctx context.Context, app *Client, place Place, source string) (string, error)
	// Show brings the tab at a place into view, which wakes it.
	Show(ctx context.Context, app *Client, place Place) error
}

// A Place is where a tab was last seen. Another tab may be there by now.
type Place struct {
	// WindowID is a string or a number, as the app gave it. Without one, the
	// window goes by WindowIndex.
	WindowID    any `json:"windowId,omitzero"`
	WindowIndex int `json:"windowIndex,omitzero"`
	SpaceIndex  int `json:"spaceIndex,omitzero"`
	// TabID is "" in an app whose tabs have none.
	TabID    string `json:"tabId,omitzero"`
	TabIndex int    `json:"tabIndex,omitzero"`
	// PinnedTabs is how many other tabs the window had when it was made.
	PinnedTabs int `json:"pinnedTabs,omitzero"`
}

// A Proof is the reason to take a tab for the session's own.
type Proof int

const (
	// Identified means that the tab has the id or the mark.
	Identified Proof = iota
	// Alone means only that no other tab is in the session's window.
	Alone
)
