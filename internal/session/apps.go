package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/dia"
	"abrowse/fakehome"
	"abrowse/native"
	"abrowse/safari"
)

// Apps are the browsers that are driven through Apple events.
func Apps() []native.Dictionary { return []native.Dictionary{dia.Dictionary{}, safari.Dictionary{}} }

// App returns the app that the binding names, or nil, and the bundle's path if it gives one.
func (b Binding) App() (_ native.Dictionary, path string) {
	name := strings.Trim(b.Browser, "\ufeff \t\r\n")
	if bundle, _, isInside := strings.Cut(name, ".app/"); isInside {
		name = bundle + ".app"
	}
	if strings.Contains(name, "/") {
		path = name
	}
	name = strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".app")
	for _, app := range Apps() {
		if product := app.Product(); strings.EqualFold(name, product.Name) || strings.EqualFold(name, product.BundleID) {
			return app, path
		}
	}
	return nil, ""
}

// appOptions either apply to the apps, or only say how Chromium is started.
var appOptions = []string{"browser", "profile", "executable-path", "headed", "data-dir", "args", "hide-scrollbars", "action-policy", "confirm-actions"}

// checkForApp refuses what would be ignored, since a caller may rely on it for safety.
func (b Binding) checkForApp(product native.Product) error {
	for field, value := range b.options() {
		if option := field.Tag.Get("name"); isSet(value) && !isAmbient(field) && !slices.Contains(appOptions, option) {
			return browser.Errorf(browser.CodeUnsupported, "--%s cannot be applied to %s, which is the person's own running browser. Leave it out, or use a Chromium browser.", option, product.Name)
		}
	}
	if fakehome.IsPath(b.Profile) {
		return browser.Errorf(browser.CodeInvalidInput, "%s cannot keep a profile in a folder. Leave the profile out, or name a Dia space.", product.Name)
	}
	return nil
}

// useApp gives the session tabs in Dia or Safari.
func (m *Manager) useApp(ctx context.Context, s *Session, app native.Dictionary, path string) error {
	if err := s.Binding.checkForApp(app.Product()); err != nil {
		return err
	}
	options := native.Options{Profile: s.Binding.Profile}
	// For a path where nothing is, macOS may still know the app.
	if _, err := os.Stat(path); err == nil {
		options.Path = path
	}
	if s.hold != nil {
		if err := json.Unmarshal(s.hold, &options.Held); err != nil {
			return err
		}
	}
	m.locked(func() { s.rests = true })
	s.Browser = native.Launch(m.worker, app, options, browser.Settings{})
	return s.Browser.Start(ctx)
}

// dropIfStillborn ends a session whose first tab could not be opened. An app's
// space is looked up only then, and a mistyped one must not bind the name.
func (m *Manager) dropIfStillborn(ctx context.Context, s *Session, failure error) error {
	if app, _ := s.Binding.App(); failure == nil || app == nil {
		return failure
	}
	if memo := s.Browser.Memo(context.WithoutCancel(ctx)); memo == nil || memo.TabCount > 0 {
		return failure
	}
	return errors.Join(failure, s.shutDown(ctx), m.removeRecord(s.Name))
}

// withoutAppRespelling drops a browser that names the session's own app in other words.
func (b Binding) withoutAppRespelling(given Binding) Binding {
	if bound, _ := b.App(); bound != nil {
		if named, _ := given.App(); named == bound {
			given.Browser = ""
		}
		given.ExecutablePath, given.Headed = "", nil
	}
	return given
}
