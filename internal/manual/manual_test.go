package manual

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"abrowse/internal/browsertest"
	"abrowse/internal/command"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

var (
	shellBlock = regexp.MustCompile("(?sm)^```sh\n(.*?)^```")
	localLink  = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
	// A row of the reference begins with the command's words, and ends with its example.
	referenceRow = regexp.MustCompile("(?m)^\\| `([a-z][a-z0-9 ]*[a-z0-9]).* \\| `([^`]+)` \\|$")
)

// pages returns each page's text by its path.
func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// runScript runs lines in a shell, with the project's pages where the docs say localhost:3000.
func runScript(t *testing.T, script string) {
	site := httptest.NewServer(http.FileServer(http.Dir("../../testdata/pages")))
	defer site.Close()
	sandbox := browsertest.NewSandbox(t)
	script = strings.ReplaceAll(script, "localhost:3000", strings.Replace(site.URL, "http://127.0.0.1", "localhost", 1))
	shell := exec.CommandContext(t.Context(), "sh", "-exc", script)
	shell.Dir, shell.Env = sandbox.Home, append(sandbox.Env, "PATH="+filepath.Dir(sandbox.Binary)+":"+os.Getenv("PATH"))
	if output, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output[max(len(output)-3000, 0):])
	}
}

func TestEachPagesExamplesRunInOrder(t *testing.T) {
	for path, text := range pages(t) {
		var script string
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			script += block[1]
		}
		if script != "" {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				runScript(t, script)
			})
		}
	}
}

// The examples of the daemon's commands run in TestNoCommandLeaks. These are the others.
func TestTheFrontEndsExamplesRun(t *testing.T) {
	t.Parallel()
	script := "abrowse open example.com\nabrowse journal export todo.flow\necho '{\"operation\": \"get-title\", \"session\": \"default\"}' > input.json\n"
	t.Cleanup(func() { _ = browsertest.StopSharedRunning(context.Background()) })
	var count int
	for _, row := range referenceRow.FindAllStringSubmatch(pages(t)["../../docs/commands.md"], -1) {
		if name, example := row[1], row[2]; command.Lookup(name) == nil {
			if name == "connect" {
				example = "--session guest " + strings.Replace(example, "9222", browsertest.SharedRunning(t).Port, 1)
			}
			script += "abrowse " + example + "\n"
			count++
		}
	}
	if count == 0 {
		t.Fatal("no example was found in the reference")
	}
	runScript(t, strings.ReplaceAll(script, "example.com", "localhost:3000/tasks/todo.html"))
}

func TestLinksLeadToFiles(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(path), err)
			}
		}
	}
}
