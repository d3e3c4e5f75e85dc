package standin

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const errDiaScriptsOff eventError = -10006

func diaModel(a *App) *object {
	return &object{
		members:  map[string]func() any{"windows": func() any { return collect(a.windows, a.diaWindow) }},
		commands: map[string]command{"activate": doNothing},
	}
}

func doNothing([]any) (any, error) { return nil, nil }

func (a *App) diaWindow(w *window) *object {
	profile := func(s *space) *object { return a.diaProfile(w, s) }
	return &object{
		members: map[string]func() any{
			"id":            func() any { return fmt.Sprintf("W-%d", w.id) },
			"profiles":      func() any { return collect(w.spaces, profile) },
			"activeProfile": func() any { return profile(w.active) },
			"tabs":          func() any { return collect(w.active.tabs, diaTab) },
		},
		exists: func() bool { return slices.Contains(a.windows, w) },
	}
}

func (a *App) diaProfile(w *window, s *space) *object {
	return &object{
		members: map[string]func() any{
			"name": func() any { return s.name },
			"tabs": func() any {
				tabs := collect(s.tabs, diaTab)
				tabs.noByID = a.desktop.has(NoByID)
				tabs.insert = func(properties map[string]any) (*object, error) {
					tab, err := a.newTab(w, s, text(properties["url"]))
					if err != nil {
						return nil, err
					}
					return diaTab(tab), nil
				}
				return tabs
			},
		},
		commands: map[string]command{"focus": func([]any) (any, error) { w.active = s; return nil, nil }},
	}
}

func diaTab(t *Tab) *object {
	d := t.app.desktop
	tab := t.object("title")
	tab.exists = func() bool { return slices.Contains(t.space.tabs, t) }
	tab.members["id"] = func() any { return fmt.Sprintf("T-%d", t.id) }
	tab.members["loading"] = func() any { return t.page.Evaluate(`document.readyState`, false) != "complete" }
	tab.commands["focus"] = func([]any) (any, error) {
		t.window.active, t.awake = t.space, d.has(Asleep)
		return nil, nil
	}
	tab.commands["execute"] = func(args []any) (any, error) {
		if d.has(ScriptsOff) || !slices.Contains(t.app.args, "--enable-applescript-javascript") {
			return nil, errDiaScriptsOff
		}
		value, answered := t.execute(text(field(args, 0, "javascript")), d.has(Isolated))
		if !answered {
			return "", nil
		}
		encoded, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
		return string(encoded), err
	}
	return tab
}
