package native

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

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
}

// A Driver is one session's tabs in Dia or Safari.
type Driver struct {
	app        *Client
	dictionary Dictionary
	options    Options

	mu   sync.Mutex
	tabs []*Tab
}

var _ interface {
	browser.Driver
	browser.Keeper
} = (*Driver)(nil)

// A new window is known by being new, so sessions open theirs in turn.
var opening sync.Mutex

// NewDriver returns a driver for the dictionary's app. It starts nothing yet.
func NewDriver(worker *Worker, dictionary Dictionary, options Options) *Driver {
	d := &Driver{app: NewClient(worker, dictionary.Product(), options.Path), dictionary: dictionary, options: options}
	for _, hold := range options.Held {
		d.tabs = append(d.tabs, d.newTab(hold))
	}
	return d
}

// Launch returns a session in the dictionary's app, which is started at the first call if it is not running.
func Launch(worker *Worker, dictionary Dictionary, options Options, settings browser.Settings) *browser.Browser {
	return browser.New(func(context.Context) (browser.Driver, error) {
		driver := NewDriver(worker, dictionary, options)
		// A second driver follows the app's end, which was the end of those tabs.
		options.Held = nil
		return driver, nil
	}, settings)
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
	opening.Lock()
	defer opening.Unlock()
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
	d.tabs = append(d.tabs, tab)
	return tab, nil
}

func (d *Driver) newTab(hold Hold) *Tab {
	return &Tab{driver: d, app: d.app, dictionary: d.dictionary, hold: hold}
}

// Tabs lists the tabs that are not known to be gone.
func (d *Driver) Tabs() []browser.Tab {
	var tabs []browser.Tab
	for _, tab := range d.held() {
		tabs = append(tabs, tab)
	}
	return tabs
}

// Close closes the session's tabs. It leaves open any that is in doubt.
func (d *Driver) Close(ctx context.Context) error {
	var failures []error
	for _, tab := range d.held() {
		if err := tab.Close(ctx); slices.Contains(d.held(), tab) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// Holds returns what a later Driver needs to take over, in the order of Tabs.
func (d *Driver) Holds() []Hold {
	var holds []Hold
	for _, tab := range d.held() {
		tab.mu.Lock()
		holds = append(holds, tab.hold)
		tab.mu.Unlock()
	}
	return holds
}

// Hold is Holds as JSON.
func (d *Driver) Hold() jsontext.Value { return jsontext.Value(literal(d.Holds())) }

// LetGo has nothing to free: the worker is shared.
func (*Driver) LetGo(context.Context) error { return nil }

func (d *Driver) held() []*Tab {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.tabs)
}

func (d *Driver) forget(tab *Tab) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs = slices.DeleteFunc(d.tabs, func(other *Tab) bool { return other == tab })
}
