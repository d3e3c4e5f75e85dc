package dia

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"abrowse/browser"
	"abrowse/native"
)

// tabsOf names a space's tabs. A window's own list covers only the visible space.
func tabsOf(window native.Expr, space int) native.Expr {
	return window.Get("profiles").At(space).Get("tabs")
}

// spaceNames lists the spaces of each window, front to back.
func spaceNames(ctx context.Context, app *native.Client) ([][]string, error) {
	ids, err := app.WindowIDs(ctx)
	if err != nil {
		return nil, err
	}
	names := make([][]string, len(ids))
	for i := range ids {
		err := app.Send(ctx, &names[i], native.App().Get("windows").At(i).Get("profiles").Call("name"))
		// A window of settings has no spaces, and neither has any window of an old Dia.
		if err != nil && !isUnknown(err) {
			return nil, err
		}
	}
	return names, nil
}

// isUnknown reports whether Dia lacks an object, or does not understand its name.
func isUnknown(err error) bool {
	return native.IsMissing(err) || browser.CodeOf(err) == browser.CodeUnsupported
}

// chooseSpace names the wanted space in the foremost window that has it.
func chooseSpace(ctx context.Context, app *native.Client, wanted string) (native.Expr, error) {
	windows, err := spaceNames(ctx, app)
	if err == nil && len(slices.Concat(windows...)) == 0 {
		if err = app.Launch(ctx); err == nil { // which gives Dia a window
			windows, err = spaceNames(ctx, app)
		}
	}
	if err != nil {
		return native.Expr{}, err
	}
	for _, matches := range []func(string) bool{
		func(name string) bool { return wanted == "" || name == wanted },
		func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), wanted) },
	} {
		for i, names := range windows {
			window := native.App().Call("windows").At(i)
			if space := slices.IndexFunc(names, matches); space >= 0 && wanted == "" {
				return window.Call("activeProfile"), nil
			} else if space >= 0 {
				return window.Call("profiles").At(space), nil
			}
		}
	}
	var known []string
	for _, name := range slices.Concat(windows...) {
		if quoted := strconv.Quote(name); !slices.Contains(known, quoted) {
			known = append(known, quoted)
		}
	}
	if len(known) == 0 {
		return native.Expr{}, errTooOld()
	}
	return native.Expr{}, browser.Errorf(browser.CodeInvalidInput, "Dia has no space named %q. Its spaces are %s.", wanted, strings.Join(known, ", "))
}

// Find looks for the tab's id in every space of every window.
func (d Dictionary) Find(ctx context.Context, app *native.Client, last native.Place, _ func(native.Place) (bool, error)) (native.Place, native.Proof, error) {
	if found, err := d.isAt(ctx, app, last); found || err != nil {
		return last, native.Identified, err
	}
	// The listing takes several events, between which the tab can move.
	for range 2 {
		place, err := d.search(ctx, app, last.TabID)
		if place.TabID != "" || err != nil {
			return place, native.Identified, err
		}
	}
	return last, 0, native.TabGone("The session's tab in Dia was closed.")
}

// search returns the place of the tab with an id, or the zero place.
func (d Dictionary) search(ctx context.Context, app *native.Client, id string) (native.Place, error) {
	windows, err := spaceNames(ctx, app)
	if err != nil {
		return native.Place{}, err
	}
	for i, names := range windows {
		window := native.App().Get("windows").At(i)
		for space := range names {
			var ids []any
			if err := app.Send(ctx, &ids, tabsOf(window, space).Call("id")); err != nil && !native.IsMissing(err) {
				return native.Place{}, err
			}
			index := slices.IndexFunc(ids, func(other any) bool { return idText(other) == id })
			if index < 0 {
				continue
			}
			byID := native.Place{SpaceIndex: space, TabID: id}
			if err := app.Send(ctx, &byID.WindowID, window.Call("id")); err != nil {
				return native.Place{}, err
			}
			for _, place := range []native.Place{byID, {WindowIndex: i, SpaceIndex: space, TabIndex: index, TabID: id}} {
				if found, err := d.isAt(ctx, app, place); found || err != nil {
					return place, err
				}
			}
		}
	}
	return native.Place{}, nil
}

func (d Dictionary) isAt(ctx context.Context, app *native.Client, place native.Place) (bool, error) {
	var id any
	err := app.Send(ctx, &id, d.Tab(place).Call("id"))
	if isUnknown(err) {
		return false, nil
	}
	return err == nil && idText(id) == place.TabID, err
}

func idText(id any) string { return fmt.Sprint(id) }
