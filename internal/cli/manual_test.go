package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/evals/rig"
	"abrowse/internal/shellwords"
)

// theirManual is the real agent-browser's help for every verb, its README and its skills.
func theirManual(t *testing.T) string {
	root, _ := rig.Root()
	binary := rig.AgentBrowserBinary(root)
	if _, err := os.Stat(binary); err != nil {
		t.Skip("agent-browser is not installed: run make evals/rivals/node_modules")
	}
	program, err := rig.Install(rig.AgentBrowser, binary)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = program.Remove() }()
	var manual []byte
	asked := map[string]bool{}
	for _, each := range allVerbs() {
		if first, _, _ := strings.Cut(each.Name, " "); !asked[first] && each.Group != "" {
			asked[first] = true
			// For a verb that it lacks, it prints its main help.
			page, err := program.Print(t.Context(), "default", first, "--help")
			if err != nil {
				t.Fatal(err)
			}
			manual = append(manual, page...)
		}
	}
	err = filepath.WalkDir(rig.Rival(root, "agent-browser"), func(path string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); err == nil && (extension == ".md" || extension == ".sh") {
			page, _ := os.ReadFile(path)
			manual = append(manual, page...)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(manual), "\\\n", " ")
}

func TestAgentBrowsersManual(t *testing.T) {
	manual := theirManual(t)
	understood := func(t *testing.T, example string) {
		words, closed := shellwords.Split(example)
		if end := slices.IndexFunc(words, func(word string) bool {
			return slices.Contains([]string{"#", "|", "||", "&&", "&", ">", "<", ">>"}, word) || strings.HasPrefix(word, "2>")
		}); end >= 0 {
			words = words[:end]
		}
		// A usage line has placeholders, and a named config file is not there.
		if !closed || strings.Contains(example, "--config") || slices.ContainsFunc(words, regexp.MustCompile(`^[<[].*[]>|.]$|^\.\.\.$|^<<|^\$\w+$`).MatchString) {
			return
		}
		if _, err := parse(words, nowhere); err != nil && browser.CodeOf(err) != browser.CodeUnsupported {
			t.Errorf("%.100s: %.120s", strings.Join(words, " "), err)
		}
	}
	t.Run("every example parses or is refused by name", func(t *testing.T) {
		var examples []string
		for _, found := range regexp.MustCompile(`(?m)^\s*agent-browser (.*)$`).FindAllStringSubmatch(manual, -1) {
			if !strings.Contains(" "+found[1], " - ") && !strings.HasSuffix(found[1], ":") && len(regexp.MustCompile(`[a-z][,.] [A-Za-z]`).FindString(strings.Split(found[1], " #")[0])) == 0 {
				examples = append(examples, found[1])
			}
		}
		if slices.Sort(examples); len(examples) < 500 {
			t.Fatalf("found only %d examples", len(examples))
		}
		for _, example := range slices.Compact(examples) {
			understood(t, example)
		}
	})
	t.Run("every shared flag and variable is known", func(t *testing.T) {
		// These are read where they are needed, turn off something that abrowse never does, or are no settings of agent-browser's.
		known := []string{"SOCKET_DIR", "ENCRYPTION_KEY", "NO_VERSION_CHECK", "NO_XVFB", "PAGE_CONTENT", "SNAPSHOT_ID"}
		shared := newGrammar(&globals{})
		for _, flag := range shared.Model.Flags {
			known = append(known, strings.Split(strings.ReplaceAll(strings.Join(flag.Envs, ","), variablePrefix, ""), ",")...)
		}
		for _, each := range leftOutSettings {
			known = append(known, each.variable)
		}
		for _, found := range regexp.MustCompile(variablePrefix+`([A-Z_]+)`).FindAllStringSubmatch(manual, -1) {
			if !slices.Contains(known, found[1]) {
				t.Error(found[0], "would be ignored in silence")
				known = append(known, found[1])
			}
		}
		_, options, _ := strings.Cut(manual, "\n  --profile <name|path>  ")
		options, _, _ = strings.Cut(options, "\nConfiguration:")
		flags := regexp.MustCompile(`(?m)^  (?:-\w, )?(--[a-z-]+)`).FindAllStringSubmatch(options, -1)
		if len(flags) < 40 {
			t.Fatalf("found only %d flags", len(flags))
		}
		for _, found := range flags {
			if _, _, isKnown := identify(found[1], []*grammar{shared}); !isKnown {
				t.Error(found[1], "is unknown")
			}
		}
	})
}
