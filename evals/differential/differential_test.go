package differential

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"abrowse/evals/rig"
	"abrowse/internal/browsertest"
	"abrowse/internal/shellwords"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A step is a line of a workflow: agent-browser's arguments, with these additions.
//
//	! before them         both programs must fail
//	text before them      standard output is compared, instead of the JSON envelope
//	~name after them      that field need only be of the same kind; ~-name need not be there
//	$SITE, $HOME          the loopback site and the program's own home
//	@{role name}          the ref that the program's last snapshot gave that element
type step struct {
	line        string
	args        []string
	fails, text bool
	loose       []string
}

type answer struct {
	exitCode int
	stdout   string
}

func TestWorkflows(t *testing.T) {
	root, err := rig.Root()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(rig.AgentBrowserBinary(root)); err != nil {
		t.Skip("agent-browser is not installed: run make evals/rivals/node_modules")
	}
	// abrowse runs under agent-browser's name, as it does behind a link.
	programs := [2]*rig.CLI{install(t, rig.AgentBrowserBinary(root)), install(t, browsertest.NewSandbox(t).Binary)}
	site := httptest.NewServer(siteHandler())
	t.Cleanup(site.Close)
	files, _ := filepath.Glob("testdata/workflows/*.txt")
	for _, file := range files {
		session := strings.TrimSuffix(filepath.Base(file), ".txt")
		t.Run(session, func(t *testing.T) {
			t.Parallel()
			steps := readWorkflow(t, file)
			var answers [2][]answer
			var both sync.WaitGroup
			for i, program := range programs {
				both.Go(func() { answers[i] = play(t.Context(), program, session, site.URL, steps) })
			}
			both.Wait()
			for i, each := range steps {
				for _, difference := range each.compare(answers[0][i], answers[1][i]) {
					t.Errorf("%s: %s", each.line, difference)
				}
			}
		})
	}
}

func install(t *testing.T, binary string) *rig.CLI {
	program, err := rig.Install(rig.AgentBrowser, binary)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(program.Stop(context.Background()), program.Remove()); err != nil {
			t.Error(err)
		}
	})
	if err := os.CopyFS(program.Dir, os.DirFS("testdata/files")); err != nil {
		t.Fatal(err)
	}
	return program
}

func siteHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata/site")))
	mux.HandleFunc("/header/{name}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		_, _ = w.Write([]byte("is " + r.Header.Get(r.PathValue("name"))))
	})
	mux.HandleFunc("/docs/guide.md", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/markdown")
		http.ServeFile(w, r, "testdata/site/docs/guide.md")
	})
	return mux
}

func readWorkflow(t *testing.T, file string) (steps []step) {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content) + "close\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		s := step{line: line}
		line, s.fails = strings.CutPrefix(line, "! ")
		line, s.text = strings.CutPrefix(line, "text ")
		words, _ := shellwords.Split(line)
		for _, word := range words {
			if field, isLoose := strings.CutPrefix(word, "~"); isLoose {
				s.loose = append(s.loose, field)
			} else {
				s.args = append(s.args, word)
			}
		}
		steps = append(steps, s)
	}
	return steps
}

func play(ctx context.Context, program *rig.CLI, session, site string, steps []step) (answers []answer) {
	var last struct {
		Data struct {
			Refs map[string]struct{ Role, Name string }
		}
	}
	anyRef := regexp.MustCompile(`@e\d+`)
	for _, each := range steps {
		spellings := []string{"$SITE", site, "$HOME", program.Dir}
		for ref, node := range last.Data.Refs {
			spellings = append(spellings, "@{"+node.Role+" "+node.Name+"}", "@"+ref)
		}
		args := []string{"--session", session, "--json"}
		if each.text {
			args = []string{"--session", session, "--content-boundaries", "false"}
		}
		for _, arg := range each.args {
			args = append(args, strings.NewReplacer(spellings...).Replace(arg))
		}
		limited, cancel := context.WithTimeout(ctx, 2*rig.CallLimit)
		command := program.Enter(exec.CommandContext(limited, program.Binary, args...))
		stdout, _ := command.Output()
		cancel()
		if slices.Contains(each.args, "snapshot") && bytes.Contains(stdout, []byte(`"refs"`)) {
			clear(last.Data.Refs)
			_ = json.Unmarshal(stdout, &last, json.MatchCaseInsensitiveNames(true))
		}
		printed := anyRef.ReplaceAllString(strings.ReplaceAll(string(stdout), program.Dir, "$HOME"), "@ref")
		answers = append(answers, answer{command.ProcessState.ExitCode(), printed})
	}
	return answers
}
