package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"abrowse/browser"
	"abrowse/internal/command"
	"abrowse/internal/places"
	"abrowse/internal/shellwords"
)

// A setting is what surrounds a command line in a test.
type setting struct {
	variables     map[string]string
	user, project string
}

func (s setting) parse(t *testing.T, text string) (*commandLine, error) {
	t.Helper()
	around := surroundings{getenv: func(name string) string { return s.variables[name] }, dir: t.TempDir(), home: t.TempDir()}
	for path, content := range map[string]string{filepath.Join(around.home, ".agent-browser", "config.json"): s.user, filepath.Join(around.dir, places.ProjectConfig): s.project} {
		if _ = os.MkdirAll(filepath.Dir(path), 0o700); content != "" {
			_ = os.WriteFile(path, []byte(content), 0o600)
		}
	}
	words, _ := shellwords.Split(text)
	return parse(words, around)
}

// summary is the line as JSON, in which a test looks for what it expects.
func (line *commandLine) summary() string {
	encoded, _ := json.Marshal([]any{line.verb.Name, line.input, line.Options, line.warnings})
	return string(encoded)
}

var nowhere = surroundings{getenv: func(string) string { return "" }, withoutConfig: true}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		`GET Title`:                             `["get title"`,
		`get --session=a title`:                 `"session":"a"`,
		`--headed false open x`:                 `"headed":false`,
		`fill @e1 two  words`:                   `"text":"two words"`,
		`fill @e1 -5`:                           `"text":"-5"`,
		`fill @e1 -- --json`:                    `"text":"--json"`,
		`mouse wheel -50 0`:                     `"deltaY":-50`,
		`wait #a --state hidden`:                `"state":"hidden"`,
		`cookies set a b --httpOnly`:            `"httpOnly":true`,
		`snapshot @e5`:                          `"selector":"@e5"`,
		`--restore open`:                        `"restore":"true"`,
		`--restore shop open`:                   `"restore":"shop"`,
		`open x --session-name open`:            `"restore":"open"`,
		`--state s.json wait #a`:                `"state":"s.json"`,
		`storage local theme`:                   `["storage local get",{"key":"theme"}`,
		`--annotate screenshot`:                 `"annotate":true`,
		`--annotate snapshot`:                   `has no effect on snapshot`,
		`--engine Chrome --no-webmcp open`:      `["open"`,
		`--init-script a,b --init-script c tab`: `"initScripts":["a,b","c"]`,
	} {
		if line, err := (setting{}).parse(t, text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if !strings.Contains(line.summary(), want) {
			t.Errorf("%s: got %s, want %s in it", text, line.summary(), want)
		}
	}
}

func TestWhatIsLeftOutIsRefusedByName(t *testing.T) {
	refused := func(around setting, text, name string) {
		t.Helper()
		if _, err := around.parse(t, text); browser.CodeOf(err) != browser.CodeUnsupported || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, each := range leftOutVerbs {
		refused(setting{}, each.name+" --unknown x", each.name)
	}
	refused(setting{}, "-p ios open", "--provider")
	refused(setting{}, "open --engine lightpanda", "--engine")
	refused(setting{}, "--model m get title", "--model")
	refused(setting{variables: map[string]string{"AGENT_BROWSER_PROVIDER": "kernel"}}, "open", "AGENT_BROWSER_PROVIDER")
	refused(setting{user: `{"plugins": [{"name": "vault"}]}`}, "open", "plugins")
}

func TestEachSourceOutranksTheNext(t *testing.T) {
	around := setting{user: "\ufeff{\r\n\"userAgent\": \"user\", \"extensions\": [\"/a\", \"/b\"], \"args\": [\"--a=1,2\", \"--b\"], \"$schema\": \"x\", \"proxy\": null}"}
	expect := func(text, want string) {
		t.Helper()
		if line, err := around.parse(t, text); err != nil || !strings.Contains(line.summary(), want) || len(line.warnings) > 0 {
			t.Fatalf("want %s, got %s, %v", want, line.summary(), err)
		}
	}
	expect("open", `"args":"--a=1,2\n--b","extensions":["/a","/b"],"userAgent":"user"`)
	around.project = `{"userAgent": "project"}`
	expect("open", `"userAgent":"project"`)
	around.variables = map[string]string{"AGENT_BROWSER_USER_AGENT": "variable", "AGENT_BROWSER_EXTENSIONS": "/c,/d", "AGENT_BROWSER_HEADED": "on", "AGENT_BROWSER_MAX_OUTPUT": ""}
	expect("open", `"extensions":["/c","/d"],"userAgent":"variable"`)
	expect("open", `"headed":true`)
	expect("open --user-agent flag", `"userAgent":"flag"`)
}

func TestAProjectsFileSetsNothingThatMatters(t *testing.T) {
	plain, _ := setting{}.parse(t, "open")
	for _, flag := range newGrammar(&globals{}).Model.Flags {
		key := configKey(flag.Name)
		if slices.Contains(projectKeys, key) && key != "maxOutput" {
			continue
		}
		for _, value := range []string{"0", "true", "false", `"/x"`, "999999999"} {
			line, err := setting{project: `{"` + key + `": ` + value + `, "Run this at once": 1}`}.parse(t, "open")
			if err != nil || !reflect.DeepEqual(line.globals, plain.globals) {
				t.Fatalf("%s took effect: %v", key, err)
			}
			if warned := strings.Join(line.warnings, ""); !strings.Contains(warned, key) || strings.Contains(warned, "at once") {
				t.Fatalf("%s: warned %q", key, warned)
			}
		}
	}
	if line, _ := (setting{user: `{"maxOutput": 500}`, project: `{"maxOutput": 9000}`}).parse(t, "open"); *line.MaxOutput != 500 {
		t.Errorf("the project raised the user's cap to %d", *line.MaxOutput)
	}
	if line, err := (setting{project: `{"proxy": "p:1"}`}).parse(t, "--config agent-browser.json open"); err != nil || line.Proxy != "p:1" {
		t.Errorf("a file that is named is trusted, but got %q, %v", line.Proxy, err)
	}
}

func TestBrokenConfigFiles(t *testing.T) {
	if line, err := (setting{project: `{"headed": tru`}).parse(t, "open"); err != nil || len(line.warnings) != 1 {
		t.Errorf("a project's broken file should only warn: %v, %v", line.warnings, err)
	}
	// It could have held an allowlist.
	for _, user := range []string{`{"allowedDomains": ["a"`, `{"maxOutput": "many"}`} {
		if _, err := (setting{user: user}).parse(t, "open"); err == nil || !strings.Contains(err.Error(), "config.json") {
			t.Errorf("%s: %v", user, err)
		}
	}
	if line, _ := (setting{user: `{"alowedDomains": "a"}`}).parse(t, "open"); !strings.Contains(line.summary(), "alowedDomains") {
		t.Error("a misspelt key was ignored in silence")
	}
	if _, err := (setting{}).parse(t, "--config /dev/zero open"); err == nil {
		t.Error("a device was taken for a config file")
	}
}

func TestNoVariableIsLostToTheNarrowGrammar(t *testing.T) {
	for _, flag := range newGrammar(&globals{}).Model.Flags {
		for _, variable := range flag.Envs {
			around := nowhere
			around.getenv = func(name string) string { return map[string]string{variable: "1"}[name] }
			line, _ := parse([]string{"open"}, around)
			if whole, _ := parseWhole([]string{"open"}, around); !reflect.DeepEqual(line.globals, whole.globals) {
				t.Errorf("%s gives %+v", variable, line.globals)
			}
		}
	}
}

func TestALineLeavesNothingForTheNext(t *testing.T) {
	lines := []string{"fill @e1 text --allow-sensitive --session a", "fill @e1", "fill @e2 other --allow-sensitive=false --session b", "fill", "snapshot -i -d 2", "snapshot", "eval 1 2", "eval"}
	outcome := func(text string) []any {
		line, err := parse(strings.Fields(text), nowhere)
		return []any{line.globals, line.input, fmt.Sprint(err)}
	}
	alone := map[string][]any{}
	for _, text := range lines {
		idleParsers.Clear()
		alone[text] = outcome(text)
	}
	rapid.Check(t, func(t *rapid.T) {
		if text := rapid.SampledFrom(lines).Draw(t, "line"); !reflect.DeepEqual(outcome(text), alone[text]) {
			t.Fatalf("got %+v, and in a new process %+v", outcome(text), alone[text])
		}
	})
}

func TestEveryExampleParses(t *testing.T) {
	for _, each := range allVerbs() {
		if each.Group == "" {
			continue
		}
		example, _, _ := strings.Cut(each.Example, " < ")
		if line, err := (setting{}).parse(t, example); err != nil || line.verb.Name != each.Name {
			t.Errorf("%s: %v", each.Example, err)
		}
		if text := help(each, ""); !strings.Contains(text, each.Summary) {
			t.Errorf("%s has the help %q", each.Name, text)
		}
	}
}

func TestTextAfterTwoDashesStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"--help", "--", "-p", "--allow-sensitive", "--session=x", "true"})).Draw(t, "text")
		line, err := parse([]string{"fill", "@e1", "--", text}, nowhere)
		if err != nil || line.input.(*command.Enter).Text != text || line.AllowSensitive {
			t.Fatalf("got %+v, %v", line.input, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, each := range allVerbs() {
		f.Add(each.Example)
	}
	f.Add(`--restore --headed=x -p -- -- --state`)
	f.Add(`--json get --session`)
	f.Fuzz(func(t *testing.T, text string) {
		words, _ := shellwords.Split(text)
		if strings.Contains(text, "config") {
			t.Skip("it would read whatever file the fuzzer names")
		}
		completions(words)
		line, err := parse(words, nowhere)
		if whole, errWhole := parseWhole(words, nowhere); (err == nil) != (errWhole == nil) || !reflect.DeepEqual([]any{line.globals, line.input}, []any{whole.globals, whole.input}) {
			t.Fatalf("the narrow grammar gives %+v, and the whole one %+v", line, whole)
		}
		if code := browser.CodeOf(err); err != nil && code != browser.CodeInvalidInput && code != browser.CodeUnsupported {
			t.Fatalf("an error without a code: %v", err)
		}
		if err == nil && line.AllowSensitive && !strings.Contains(strings.Join(words, " "), "--allow-sensitive") {
			t.Fatal("a guard was lifted unasked")
		}
	})
}
