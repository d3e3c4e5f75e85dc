package native_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/dia"
	"abrowse/internal/standin"
	"abrowse/internal/standin/standintest"
	"abrowse/native"
	"abrowse/safari"
)

var (
	mac *standintest.Mac
	// site and otherSite are one server, and two origins.
	site, otherSite string
)

func TestMain(m *testing.M) {
	var err error
	if mac, err = standintest.Start(); err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/hang-up":
			panic(http.ErrAbortHandler)
		case "/strict":
			w.Header().Set("Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'")
		}
		fmt.Fprint(w, `<!doctype html><title>Page</title><body>`)
	}))
	site, otherSite = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	code := m.Run()
	_ = mac.Close()
	os.Exit(code)
}

// A scene is one session in one app, which the test finds not running.
type scene struct {
	*testing.T
	app        *standin.App
	dictionary native.Dictionary
	worker     *native.Worker
	driver     *native.Driver
}

func newScene(t *testing.T, app *standin.App, dictionary native.Dictionary, quirks []standin.Quirk) *scene {
	mac.SetQuirks(quirks...)
	s := &scene{T: t, app: app, dictionary: dictionary, worker: native.NewWorker(mac.Osascript)}
	s.connect("", nil)
	t.Cleanup(func() {
		s.worker.Close()
		app.Quit()
	})
	return s
}

func inDia(t *testing.T, quirks ...standin.Quirk) *scene {
	return newScene(t, mac.Dia, dia.Dictionary{}, quirks)
}

func inSafari(t *testing.T, quirks ...standin.Quirk) *scene {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in for Safari is WebKitGTK")
	}
	return newScene(t, mac.Safari, safari.Dictionary{}, quirks)
}

func inBoth(t *testing.T, test func(*scene), quirks ...standin.Quirk) {
	t.Run("dia", func(t *testing.T) { test(inDia(t, quirks...)) })
	t.Run("safari", func(t *testing.T) { test(inSafari(t, quirks...)) })
}

// connect makes a new driver, as a daemon does after a restart.
func (s *scene) connect(profile string, held []native.Hold) {
	s.worker.Close()
	s.driver = native.NewDriver(s.worker, s.dictionary, native.Options{Profile: profile, Held: held})
}

// open gives the new tab as the session holds it, and as the person sees it.
func (s *scene) open(path string) (browser.Tab, *standin.Tab) {
	s.Helper()
	tab, err := s.driver.NewTab(s.Context(), site+path)
	s.must(err)
	tabs := s.app.Tabs()
	return tab, tabs[len(tabs)-1]
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) expect(tab browser.Tab, expression, want string) {
	s.Helper()
	if got, err := tab.Run(s.Context(), expression); got != want || err != nil {
		s.Fatalf("%s = %q, %v; want %q", expression, got, err, want)
	}
}

func (s *scene) expectError(err error, code browser.Code, words string) {
	s.Helper()
	if browser.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		s.Fatalf("got %q, %v; want %q with %q", browser.CodeOf(err), err, code, words)
	}
}

func (s *scene) expectTabs(want int) {
	s.Helper()
	if got := len(s.app.Tabs()); got != want {
		s.Fatalf("the app has %d tabs, want %d", got, want)
	}
}

// follow has the page load an address, and waits without the session seeing it.
func (s *scene) follow(seen *standin.Tab, url string) {
	s.Helper()
	seen.Evaluate(fmt.Sprintf(`void (location.href = %q)`, url))
	s.must(seen.Await(fmt.Sprintf(`location.href === %q`, url)))
}
