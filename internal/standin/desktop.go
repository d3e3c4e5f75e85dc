package standin

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"abrowse/internal/standin/pages"
)

// A Desktop is a Mac with Dia and Safari on it. It outlives any one osascript.
type Desktop struct {
	Dia, Safari *App

	// mu guards all that is on the desktop. It is let go while a script runs.
	mu     sync.Mutex
	dir    string
	quirks []Quirk
	events int
	serial int // the last id given to a process, a window or a tab
}

// An App is Dia or Safari.
type App struct {
	desktop      *Desktop
	name         string
	bundleID     string
	spaces       []string
	startBrowser func(dir string) (pages.Browser, error)
	model        func(*App) *object

	browser pages.Browser // kept across restarts of the app, for speed
	pid     int
	args    []string
	windows []*window

	failures    []int // numbers that the next events fail with
	scriptCount int
	loseAnswer  func() // set while the next script's answer is to be dropped
}

type window struct {
	id     int
	spaces []*space // Safari has one
	active *space
}

type space struct {
	name string
	tabs []*Tab
}

// NewDesktop returns a desktop on which neither app is running yet.
func NewDesktop(quirks ...Quirk) (*Desktop, error) {
	dir, err := os.MkdirTemp("", "stand-in")
	if err != nil {
		return nil, err
	}
	d := &Desktop{dir: dir, quirks: quirks, serial: 100}
	d.Dia = &App{
		desktop: d, name: "Dia", bundleID: "company.thebrowser.dia", spaces: []string{"Personal", "Work"},
		startBrowser: pages.StartChromium, model: diaModel,
	}
	d.Safari = &App{
		desktop: d, name: "Safari", bundleID: "com.apple.Safari", spaces: []string{""},
		startBrowser: pages.StartWebKit, model: safariModel,
	}
	return d, nil
}

// SetQuirks replaces the quirks.
func (d *Desktop) SetQuirks(quirks ...Quirk) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.quirks = quirks
}

// Events counts the Apple events so far.
func (d *Desktop) Events() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.events
}

// HasTabs reports whether either app has a tab open.
func (d *Desktop) HasTabs() bool { return len(d.Dia.Tabs())+len(d.Safari.Tabs()) > 0 }

// Close ends the browsers and removes their files.
func (d *Desktop) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, app := range d.apps() {
		if app.browser != nil {
			app.browser.Quit()
		}
		app.pid, app.windows = 0, nil
	}
	return os.RemoveAll(d.dir)
}

func (d *Desktop) apps() []*App { return []*App{d.Dia, d.Safari} }

func (d *Desktop) has(quirk Quirk) bool { return slices.Contains(d.quirks, quirk) }

func (d *Desktop) nextID() int {
	d.serial++
	return d.serial
}

// app finds an app by its bundle id or its path.
func (d *Desktop) app(name string) (*App, error) {
	for _, app := range d.apps() {
		if !d.has(NotInstalled) && (name == app.bundleID || filepath.Base(name) == app.name+".app") {
			return app, nil
		}
	}
	return nil, errors.New("application can't be found")
}

func (a *App) path() string { return "/Applications/" + a.name + ".app" }

// launch starts the app unless it runs, and gives it a window unless it has one.
func (a *App) launch(args []string) {
	if a.pid == 0 {
		a.pid, a.args = a.desktop.nextID(), args
	}
	if len(a.windows) == 0 {
		a.newWindow()
	}
}

func (a *App) newWindow() *window {
	w := &window{id: a.desktop.nextID()}
	for _, name := range a.spaces {
		w.spaces = append(w.spaces, &space{name: name})
	}
	w.active = w.spaces[0]
	a.windows = slices.Insert(a.windows, 0, w)
	return w
}

// receive is the arrival of an Apple event.
func (a *App) receive() error {
	d := a.desktop
	d.events++
	if len(a.failures) > 0 {
		number := a.failures[0]
		a.failures = a.failures[1:]
		return eventError(number)
	}
	if a.pid == 0 {
		a.launch(nil)
	}
	if d.has(Shuffled) && d.events%7 == 0 {
		a.reverseTabs()
	}
	return nil
}

func (a *App) reverseTabs() {
	for _, w := range a.windows {
		for _, s := range w.spaces {
			slices.Reverse(s.tabs)
		}
	}
}
