package standin

import (
	"os"
	"slices"

	"abrowse/internal/standin/pages"
)

// A Tab is a tab of either app.
type Tab struct {
	app    *App
	id     int
	page   pages.Page
	window *window
	space  *space
	awake  bool
}

func (a *App) newTab(w *window, s *space, url string) (*Tab, error) {
	if a.browser == nil {
		dir, err := os.MkdirTemp(a.desktop.dir, "")
		if err != nil {
			return nil, err
		}
		if a.browser, err = a.startBrowser(dir); err != nil {
			return nil, err
		}
	}
	page, err := a.browser.Open()
	if err != nil {
		return nil, err
	}
	tab := &Tab{app: a, id: a.desktop.nextID(), page: page}
	tab.putIn(w, s)
	return tab, page.Load(url)
}

func (t *Tab) putIn(w *window, s *space) {
	t.window, t.space = w, s
	s.tabs = append(s.tabs, t)
}

// takeOut removes the tab from its window. Safari closes a window with its last tab.
func (t *Tab) takeOut() {
	t.space.tabs = slices.DeleteFunc(t.space.tabs, func(other *Tab) bool { return other == t })
	if t.app == t.app.desktop.Safari && len(t.space.tabs) == 0 {
		t.app.windows = slices.DeleteFunc(t.app.windows, func(other *window) bool { return other == t.window })
	}
}

func (t *Tab) close() {
	t.takeOut()
	t.page.Close()
}

// execute runs a script as an Apple event does. It reports false for a lost answer.
func (t *Tab) execute(source string, isolated bool) (any, bool) {
	app, d := t.app, t.app.desktop
	if d.has(Asleep) && !t.awake {
		return nil, false
	}
	app.scriptCount++
	lost, afterwards := d.has(Lossy) && app.scriptCount%3 == 0, app.loseAnswer
	app.loseAnswer = nil
	var conditions []string
	if d.has(Frozen) {
		conditions = append(conditions, freezeSource)
	}
	if d.has(Unfocused) {
		conditions = append(conditions, unfocusSource)
	}

	d.mu.Unlock()
	defer d.mu.Lock()
	for _, condition := range conditions {
		t.page.Evaluate(condition, false)
		t.page.Evaluate(condition, isolated)
	}
	value := t.page.Evaluate(source, isolated)
	if afterwards != nil {
		afterwards()
	}
	return value, !lost && afterwards == nil
}

// object gives what the tabs of both apps have in common.
func (t *Tab) object(titleProperty string) *object {
	return &object{
		members: map[string]func() any{
			"url":         func() any { url, _ := t.page.Describe(); return url },
			titleProperty: func() any { _, title := t.page.Describe(); return title },
		},
		setters: map[string]func(any) error{
			"url": func(url any) error { return t.page.Load(text(url)) },
		},
		commands: map[string]command{
			"close": func([]any) (any, error) { t.close(); return nil, nil },
		},
		tab: t,
	}
}
