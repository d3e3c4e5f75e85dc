package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/internal/places"
)

// A config is what agent-browser's config files set, by key.
type config struct {
	entries map[string]configEntry
}

type configEntry struct {
	path   string
	values []string
}

const (
	maxConfigSize = 1 << 20
	// maxProjectOutput keeps a project from flooding a model.
	maxProjectOutput = 100_000
)

// The file in the working folder may have come with a cloned repository. It sets how things
// look, and never what runs, where traffic or files go, whose logins are used, or a guard.
var (
	// tastes count only when a session starts, so that a file in one folder does not lock a session out of it.
	tastes      = []string{"headed", "userAgent", "hideScrollbars"}
	projectKeys = append([]string{"json", "debug", "annotate", "colorScheme", "maxOutput", "screenshotQuality", "screenshotFormat", "idleTimeout"}, tastes...)
)

// configKey is a flag's name in camel case; that of a repeatable flag is plural.
func configKey(flag string) string {
	words := strings.Split(flag, "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "") + map[string]string{"extension": "s", "init-script": "s"}[flag]
}

func configKeys(flag *kong.Flag) (keys []string) {
	for _, name := range append([]string{flag.Name}, flag.Aliases...) {
		keys = append(keys, configKey(name))
	}
	return keys
}

// loadConfig reads the file that was named, or else the user's and the project's.
// A file of the user's may hold guards, so nothing runs if it cannot be read.
func (line *commandLine) loadConfig(around surroundings, named string) (config, error) {
	if around.withoutConfig {
		return config{}, nil
	}
	path := places.UserConfig(around.home)
	if named != "" {
		path = around.resolve(named)
	}
	entries, err := readConfig(path)
	if err != nil && (named != "" || !errors.Is(err, fs.ErrNotExist)) {
		return config{}, invalid("The config file %s cannot be used (%v). Correct it, or name another with --config.", path, err)
	}
	if named == "" {
		line.addProject(entries, filepath.Join(around.dir, places.ProjectConfig))
	}
	return config{entries}, nil
}

func (s surroundings) resolve(path string) string {
	if inHome, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(s.home, inHome)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.dir, path)
}

func (line *commandLine) addProject(entries map[string]configEntry, path string) {
	project, err := readConfig(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		line.warnings = append(line.warnings, fmt.Sprintf("./%s is ignored (%v).", places.ProjectConfig, err))
	}
	var ignored []string
	for _, key := range slices.Sorted(maps.Keys(project)) {
		_, userSet := entries[key]
		most, _ := strconv.Atoi(strings.Join(project[key].values, ""))
		switch {
		case !slices.Contains(projectKeys, key), key == "maxOutput" && (userSet || most < 1 || most > maxProjectOutput), key == "idleTimeout" && userSet:
			ignored = append(ignored, key)
		default:
			entries[key] = configEntry{"./" + places.ProjectConfig, project[key].values}
		}
	}
	if len(ignored) > 0 {
		line.warnings = append(line.warnings, fmt.Sprintf("./%s may not set %s. If you trust the file, pass it with --config.", places.ProjectConfig, nameKeys(ignored)))
	}
}

// nameKeys repeats only keys that abrowse knows: the others are a stranger's words.
func nameKeys(keys []string) string {
	shared := newGrammar(&globals{})
	names := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !isConfigKey(key, shared) })
	if others := len(keys) - len(names); others > 0 {
		names = append(names, fmt.Sprintf("%d unknown key(s)", others))
	}
	return strings.Join(names, ", ")
}

func isConfigKey(key string, shared *grammar) bool {
	return slices.ContainsFunc(shared.Model.Flags, func(flag *kong.Flag) bool { return slices.Contains(configKeys(flag), key) }) ||
		slices.ContainsFunc(leftOutSettings, func(s leftOut) bool { return s.key == key && key != "" })
}

// strays warns of the keys that nothing reads, such as a misspelt guard.
func (c config) strays(shared *grammar) (warnings []string) {
	for _, key := range slices.Sorted(maps.Keys(c.entries)) {
		if !isConfigKey(key, shared) {
			warnings = append(warnings, fmt.Sprintf("%s has the unknown key %.60q, which is ignored.", c.entries[key].path, key))
		}
	}
	return warnings
}

// readConfig never returns a nil map. Its errors quote nothing from the file.
func readConfig(path string) (map[string]configEntry, error) {
	entries := map[string]configEntry{}
	info, err := os.Stat(path)
	if err != nil {
		return entries, errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() || info.Size() > maxConfigSize {
		return entries, errors.New("it is not a file of at most 1 MB")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return entries, errors.Unwrap(err)
	}
	var object map[string]jsontext.Value
	if json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &object) != nil {
		return entries, errors.New("it is not one valid JSON object")
	}
	for key, value := range object {
		var items []jsontext.Value
		if json.Unmarshal(value, &items) != nil {
			items = []jsontext.Value{value}
		}
		entry := configEntry{path: path}
		for _, item := range items {
			text := string(item)
			// What is not a string stays as it was written.
			if item.Kind() == '"' {
				_ = json.Unmarshal(item, &text)
			}
			entry.values = append(entry.values, text)
		}
		if key != "$schema" && len(items) > 0 {
			entries[key] = entry
		}
	}
	return entries, nil
}
