package standin

import "slices"

const errSafariScriptsOff eventError = 8

func safariModel(a *App) *object {
	return &object{
		members: map[string]func() any{
			"windows":   func() any { return collect(a.windows, safariWindow) },
			"documents": func() any { return &collection{insert: a.newDocument} },
		},
		commands: map[string]command{"activate": doNothing, "doJavaScript": a.doJavaScript},
	}
}

func (a *App) newDocument(properties map[string]any) (*object, error) {
	w := a.newWindow()
	if a.desktop.has(Pinned) {
		if _, err := a.newTab(w, w.active, "about:blank"); err != nil {
			return nil, err
		}
	}
	_, err := a.newTab(w, w.active, text(properties["url"]))
	return &object{}, err
}

func (a *App) doJavaScript(args []any) (any, error) {
	target, ok := field(args, 1, "in").(*object)
	switch {
	case !ok || target.tab == nil:
		return nil, errNotUnderstood
	case a.desktop.has(ScriptsOff):
		return nil, errSafariScriptsOff
	}
	if value, answered := target.tab.execute(text(args[0]), false); answered {
		return value, nil
	}
	return nil, nil
}

func safariWindow(w *window) *object {
	return &object{
		members: map[string]func() any{
			"id":   func() any { return w.id },
			"tabs": func() any { return collect(w.active.tabs, safariTab) },
		},
		setters: map[string]func(any) error{"currentTab": func(any) error { return nil }},
	}
}

func safariTab(t *Tab) *object {
	tab := t.object("name")
	tab.members["index"] = func() any { return slices.Index(t.space.tabs, t) + 1 }
	return tab
}
