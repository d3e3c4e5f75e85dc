// Package dia is Dia's scripting dictionary: its spaces, its tabs and how a
// script runs in one. It sends Apple events through package native alone.
//
//	b := native.Launch(native.NewWorker(""), dia.Dictionary{}, native.Options{Profile: "Work"}, browser.Settings{})
package dia

import (
	"context"

	"abrowse/browser"
	"abrowse/native"
)

const (
	numberScriptsOff = -10006
	numberCannotMake = -2710
)

// Dictionary is Dia's [native.Dictionary]. A tab is held by its id.
type Dictionary struct{}

// Product describes Dia.
func (Dictionary) Product() native.Product {
	return native.Product{
		Name:             "Dia",
		BundleID:         "company.thebrowser.dia",
		LaunchArgs:       []string{"--enable-applescript-javascript"},
		ScriptsOffNumber: numberScriptsOff,
		ScriptsOffRemedy: "Dia is running without JavaScript automation, so its pages cannot be read or used. " +
			"Ask the person to quit Dia once (Command-Q), then open the page again: Dia will be started with automation on.",
		TitleProperty:   "title",
		LoadingProperty: "loading",
	}
}

// Open makes a tab in the named space and shows it.
func (d Dictionary) Open(ctx context.Context, app *native.Client, url, profile string) (native.Place, error) {
	space, err := chooseSpace(ctx, app, profile)
	if err != nil {
		return native.Place{}, err
	}
	chosen, tab := native.Result(0), native.Result(1)
	var id any
	err = app.Send(ctx, &id,
		space,
		native.App().Call("Tab", native.Named("url", native.Value(url))),
		chosen.Call("focus"),
		chosen.Get("tabs").Call("push", native.Object(tab)),
		tab.Call("focus"),
		tab.Call("id"))
	if native.Number(err) == numberCannotMake {
		return native.Place{}, errTooOld()
	}
	if err != nil {
		return native.Place{}, err
	}
	place, _, err := d.Find(ctx, app, native.Place{TabID: idText(id)}, nil)
	return place, err
}

// Tab names a tab by ids where Dia understands that, and otherwise by position.
func (Dictionary) Tab(place native.Place) native.Expr {
	windows := native.App().Get("windows")
	if place.WindowID == nil {
		return tabsOf(windows.At(place.WindowIndex), place.SpaceIndex).At(place.TabIndex)
	}
	return tabsOf(windows.ByID(place.WindowID), place.SpaceIndex).ByID(place.TabID)
}

// Execute runs a script.
func (d Dictionary) Execute(ctx context.Context, app *native.Client, place native.Place, source string) (string, error) {
	var answer any
	err := app.Send(ctx, &answer, d.Tab(place).Call("execute", native.Named("javascript", native.Value(source))))
	text, _ := answer.(string)
	return text, err
}

// Show focuses a tab.
func (d Dictionary) Show(ctx context.Context, app *native.Client, place native.Place) error {
	return app.Send(ctx, nil, d.Tab(place).Call("focus"))
}

func errTooOld() error {
	return browser.Errorf(browser.CodeUnsupported, "This version of Dia cannot open a tab for a script. Ask the person to update Dia.")
}
