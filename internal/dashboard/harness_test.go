package dashboard_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/browsertest"
	"abrowse/internal/command"
	"abrowse/internal/dashboard"
	"abrowse/internal/session"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A scene is an agent's session, and a person who watches it in a real browser.
type scene struct {
	*testing.T
	sessions *session.Manager
	options  command.Options
	site     *browsertest.Site
	server   *dashboard.Server
	person   *browser.Browser
}

// play runs the scenes on one manager, in this process, so that the race detector sees the daemon's side.
func play(t *testing.T, scenes map[string]func(*scene)) {
	home := browsertest.NewSandbox(t).Home
	xdg.RuntimeDir, xdg.CacheHome, xdg.StateHome, xdg.ConfigHome = home, home, home, home
	scratch := filepath.Join(home, "scratch")
	if err := os.Mkdir(scratch, 0o700); err != nil {
		t.Fatal(err)
	}
	sessions := session.NewManager("test", scratch, func() {})
	t.Cleanup(func() { sessions.ShutDown(context.Background()) })
	for name, run := range scenes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, err := dashboard.Start(sessions, 0)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(server.Stop)
			options := command.Options{Session: name, Namespace: "test", Binding: session.Binding{ExecutablePath: filepath.Join(home, "chromium")}}
			run(&scene{t, sessions, options, browsertest.NewSite(t), server, browsertest.Chromium(t)})
		})
	}
}

// agent runs a command, and returns all that a terminal would show.
func (s *scene) agent(name string, input any) string { return s.agentAs(boundary.Text, name, input) }

func (s *scene) agentAs(format boundary.Format, name string, input any) string {
	reply := command.Execute(s.Context(), s.sessions, command.Request{Step: command.NewStep(name, input), Options: s.options, Format: format})
	if reply.Error != nil {
		return string(reply.Code) + ": " + *reply.Error
	}
	return reply.Text + reply.Warning
}

func (s *scene) eval(script string) string {
	return s.agent("eval", command.Eval{Script: []string{script}})
}

// watch has the agent open a page, and the person its dashboard.
func (s *scene) watch(html string) {
	s.Helper()
	s.holds(s.agent("open", command.Open{URL: s.site.Page("/", `<style>body { margin: 0; background: #00f }</style>`+html)}), "Opened.")
	s.did(s.person.Open(s.Context(), s.server.URL()+"#"+s.options.Session))
	s.until("picture.width > 300")
}

func (s *scene) did(_ browser.Outcome, err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// press presses keys in the dashboard, without waiting for it to settle.
func (s *scene) press(keys ...string) {
	s.Helper()
	for _, key := range keys {
		s.did(s.person.With(browser.Settings{Settle: browser.None}).Press(s.Context(), browser.Focused(), key))
	}
}

func (s *scene) write(text string) {
	s.Helper()
	s.press(strings.Split(text, "")...)
}

func (s *scene) paste(text string) {
	s.Helper()
	s.did(browser.Use(s.Context(), s.person, "input", func(ctx context.Context, input browser.Input) (browser.Outcome, error) {
		return browser.Outcome{}, input.InsertText(ctx, text)
	}))
}

// click clicks the picture where it shows a point of the agent's page.
func (s *scene) click(x, y float64) {
	s.Helper()
	box, err := s.person.Box(s.Context(), browser.Select("#picture"))
	if err != nil {
		s.Fatal(err)
	}
	var width float64
	if err := json.Unmarshal(s.until("picture.width").JSON, &width); err != nil {
		s.Fatal(err)
	}
	at := browser.Point{X: box.X + x*box.Width/width, Y: box.Y + y*box.Width/width}
	for _, event := range []string{"move", "down", "up"} {
		s.did(s.person.Mouse(s.Context(), browser.MouseEvent{Type: event, Point: at, Button: "left", Clicks: 1}))
	}
}

// until waits for an expression to be true in the dashboard.
func (s *scene) until(expression string) browser.Value {
	s.Helper()
	value, err := s.person.WaitForScript(s.Context(), expression)
	if err != nil {
		s.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (s *scene) sees(text string) {
	s.Helper()
	if err := s.person.WaitForText(s.Context(), text); err != nil {
		shown, _ := s.person.Text(s.Context(), browser.Select("body"))
		s.Fatalf("%q never showed in:\n%s", text, shown)
	}
}

func (s *scene) holds(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func (s *scene) lacks(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			s.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}
