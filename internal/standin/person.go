package standin

import (
	"fmt"
	"slices"
	"time"
)

// This file holds what a person does at the desktop, for tests to do.

func (a *App) locked(do func()) {
	a.desktop.mu.Lock()
	defer a.desktop.mu.Unlock()
	do()
}

// Start starts the app from the Dock, and so without arguments.
func (a *App) Start() { a.locked(func() { a.launch(nil) }) }

// Quit closes every tab and ends the app.
func (a *App) Quit() {
	for _, tab := range a.Tabs() {
		tab.Close()
	}
	a.locked(func() { a.pid, a.windows, a.failures, a.loseAnswer = 0, nil, nil, nil })
}

// Running reports whether the app runs.
func (a *App) Running() (running bool) {
	a.locked(func() { running = a.pid != 0 })
	return running
}

// Tabs lists the app's tabs, oldest first.
func (a *App) Tabs() (tabs []*Tab) {
	a.locked(func() {
		for _, w := range a.windows {
			for _, s := range w.spaces {
				tabs = append(tabs, s.tabs...)
			}
		}
	})
	slices.SortFunc(tabs, func(x, y *Tab) int { return x.id - y.id })
	return tabs
}

// ReverseTabs turns each list of tabs around.
func (a *App) ReverseTabs() { a.locked(a.reverseTabs) }

// FailNext makes the next Apple event fail with an error number.
func (a *App) FailNext(number int) { a.locked(func() { a.failures = append(a.failures, number) }) }

// LoseNextAnswer lets the next script run, calls meanwhile, and drops the answer.
func (a *App) LoseNextAnswer(meanwhile func()) { a.locked(func() { a.loseAnswer = meanwhile }) }

// Space names the tab's space.
func (t *Tab) Space() (name string) {
	t.app.locked(func() { name = t.space.name })
	return name
}

// Evaluate gives an expression's value in the page's own world. It is no Apple event.
func (t *Tab) Evaluate(expression string) any { return t.page.Evaluate(expression, false) }

// Await waits until an expression is true in the page.
func (t *Tab) Await(condition string) error {
	for begun := time.Now(); time.Since(begun) < 30*time.Second; time.Sleep(10 * time.Millisecond) {
		if t.Evaluate(condition) == true {
			return nil
		}
	}
	return fmt.Errorf("the page never came to %s", condition)
}

// DismissDialog cancels the page's alert, confirm or prompt.
func (t *Tab) DismissDialog() { t.page.DismissDialog() }

// Close closes the tab.
func (t *Tab) Close() { t.app.locked(t.close) }

// OpenBeside opens a tab in the same window and space, and waits for its page.
func (t *Tab) OpenBeside(url string) (tab *Tab, err error) {
	t.app.locked(func() { tab, err = t.app.newTab(t.window, t.space, url) })
	if err != nil {
		return nil, err
	}
	return tab, tab.Await(`location.href !== "about:blank" && document.readyState === "complete"`)
}

// Duplicate opens the tab's address beside it, with a copy of its session storage and its name.
func (t *Tab) Duplicate() (*Tab, error) {
	state := text(t.Evaluate(`JSON.stringify([window.name, { ...sessionStorage }])`))
	twin, err := t.OpenBeside(text(t.Evaluate(`location.href`)))
	if err != nil {
		return nil, err
	}
	twin.Evaluate(`(([name, items]) => { window.name = name; Object.assign(sessionStorage, items); location.reload(); })(` + state + `)`)
	return twin, twin.Await(`performance.navigation.type === 1 && document.readyState === "complete"`)
}

// MoveToNewWindow drags the tab out, into the last space of a new window.
func (t *Tab) MoveToNewWindow() {
	t.app.locked(func() {
		t.takeOut()
		w := t.app.newWindow()
		t.putIn(w, w.spaces[len(w.spaces)-1])
	})
}
