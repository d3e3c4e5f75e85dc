package native

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"abrowse/browser"
)

// Options choose the app's copy and profile, and carry a session across processes.
type Options struct {
	// Path is the application to start. The default is the one that macOS knows.
	Path string
	// Profile names a Dia space. The default is the active one.
	Profile string
	// Held are the tabs that an earlier Driver of the session left open.
	Held []Hold
	// OnHold is given the session's tabs whenever they change.
	OnHold func([]Hold)
}

// A Driver is one session's tabs in Dia or Safari. To leave them open for a
// later process, drop the Driver without closing it.
type Driver struct {
	app        *Client
	dictionary Dictionary
	options    Options

	mu    sync.Mutex
	tabs  []*Tab
	holds []Hold // one for each of tabs
}

var _ browser.Driver = (*Driver)(nil)

// NewDriver returns a driver for the dictionary's app. It starts nothing yet.
func NewDriver(worker *Worker, dictionary Dictionary, options Options) *Driver {
	d := &Driver{app: NewClient(worker, dictionary.Product(), options.Path), dictionary: dictionary, options: options}
	for _, hold := range options.Held {
		d.tabs, d.holds = append(d.tabs, d.newTab(hold)), append(d.holds, hold)
	}
	return d
}

// NewTab opens a tab, and starts the app first if it is not running.
func (d *Driver) NewTab(ctx context.Context, url string) (browser.Tab, error) {
	tab, err := d.open(ctx, url)
	if err != nil {
		return nil, err
	}
	tab.mu.Lock()
	err = tab.noteIfGone(tab.awaitLoad(ctx, url))
	tab.mu.Unlock()
	if err != nil {
		_ = tab.Close(context.WithoutCancel(ctx)) // The failure to load is the one to report.
		return nil, err
	}
	return tab, nil
}

func (d *Driver) open(ctx context.Context, url string) (*Tab, error) {
	// A new window is known by being new, so sessions open theirs in turn.
	d.app.worker.opening.Lock()
	defer d.app.worker.opening.Unlock()
	pid, err := d.app.bringUp(ctx)
	if err != nil {
		return nil, err
	}
	place, err := d.dictionary.Open(ctx, d.app, url, strings.TrimSpace(d.options.Profile))
	if err != nil {
		return nil, err
	}
	tab := d.newTab(Hold{PID: pid, Place: place, Secret: rand.Text()})
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs, d.holds = append(d.tabs, tab), append(d.holds, tab.hold)
	d.announce()
	return tab, nil
}

func (d *Driver) newTab(hold Hold) *Tab {
	return &Tab{driver: d, app: d.app, dictionary: d.dictionary, hold: hold}
}

// Tabs lists the tabs that are not known to be gone.
func (d *Driver) Tabs() []browser.Tab {
	d.mu.Lock()
	defer d.mu.Unlock()
	tabs := make([]browser.Tab, len(d.tabs))
	for i, tab := range d.tabs {
		tabs[i] = tab
	}
	return tabs
}

// Close closes the session's tabs. It leaves open any that is in doubt.
func (d *Driver) Close(ctx context.Context) error {
	var failures []error
	for _, tab := range d.Tabs() {
		if err := tab.Close(ctx); slices.Contains(d.Tabs(), tab) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func (d *Driver) remember(tab *Tab, hold Hold) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.Index(d.tabs, tab); i >= 0 {
		d.holds[i] = hold
		d.announce()
	}
}

func (d *Driver) forget(tab *Tab) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.Index(d.tabs, tab); i >= 0 {
		d.tabs, d.holds = slices.Delete(d.tabs, i, i+1), slices.Delete(d.holds, i, i+1)
		d.announce()
	}
}

func (d *Driver) announce() {
	if d.options.OnHold != nil {
		d.options.OnHold(slices.Clone(d.holds))
	}
}
