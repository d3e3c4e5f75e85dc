package debugtest

import (
	"image"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"abrowse/internal/browsertest"
	"abrowse/internal/picture"
)

const checkout = "../../../"

func TestMain(m *testing.M) { browsertest.Main(m) }

// A developer has the program and a site.
type developer struct {
	*testing.T
	*browsertest.Site
	box *browsertest.Sandbox
}

func newDeveloper(t *testing.T) *developer {
	t.Parallel()
	d := &developer{t, browsertest.NewSite(t), browsertest.NewSandbox(t)}
	for _, path := range []string{"/bakery/", "/bakery/breads.json"} {
		d.Route(path, http.FileServer(http.Dir(checkout+"testdata/pages")).ServeHTTP)
	}
	return d
}

// run returns the text of a command that must succeed.
func (d *developer) run(args ...string) string {
	d.Helper()
	run := d.box.Run(args...)
	if run.ExitCode != 0 {
		d.Fatalf("%q: %s", args, run.Stderr)
	}
	return run.Stdout
}

// data decodes the data of a command that must succeed.
func (d *developer) data(into any, args ...string) {
	d.Helper()
	encoded, _ := json.Marshal(d.box.OK(args...))
	if err := json.Unmarshal(encoded, into, json.MatchCaseInsensitiveNames(true)); err != nil {
		d.Fatal(err)
	}
}

// refused returns the message of a command that must fail with the code.
func (d *developer) refused(code string, args ...string) string {
	d.Helper()
	reply := d.box.Call(args...)
	if reply.Code != code {
		d.Errorf("%q: got %q (%s), want %q", args, reply.Code, reply.Error, code)
	}
	return reply.Error
}

func (d *developer) show(html string) string {
	d.Helper()
	return d.run("open", d.Page("/", html))
}

func (d *developer) expect(expression, want string) {
	d.Helper()
	if got := d.box.OK("eval", "Promise.resolve("+expression+").then(String)")["result"]; got != want {
		d.Errorf("%s = %v, want %s", expression, got, want)
	}
}

func (d *developer) holds(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

func (d *developer) lacks(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			d.Errorf("%q should not be in:\n%.400s", part, text[max(at-200, 0):])
		}
	}
}

// find returns the pattern's first group.
func (d *developer) find(text, pattern string) string {
	d.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		d.Fatalf("%s is missing from:\n%.3000s", pattern, text)
	}
	return found[1]
}

func (d *developer) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.box.Home, name)
}

func (d *developer) file(name string) string {
	d.Helper()
	content, err := os.ReadFile(d.path(name))
	if err != nil {
		d.Fatal(err)
	}
	return string(content)
}

func (d *developer) picture(name string) *image.RGBA {
	d.Helper()
	img, err := picture.Decode([]byte(d.file(name)))
	if err != nil {
		d.Fatal(err)
	}
	return img
}

// unwritable is a path below a file, which not even root can write.
func unwritable(name string) string { return "chromium/" + name }
