package cli

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

// surroundings are where settings come from, beside the command line.
type surroundings struct {
	getenv    func(string) string
	dir, home string
	// withoutConfig is set if it is known that there is no config file.
	withoutConfig bool
}

const variablePrefix = "AGENT_BROWSER_"

// addSurroundings gives each flag that the line leaves out its value from the environment, or else from a config file.
func (line *commandLine) addSurroundings(around surroundings, grammars ...*grammar) error {
	for _, g := range grammars {
		for _, flag := range g.Model.Flags {
			for _, variable := range flag.Envs {
				if err := g.fallBack(flag, variable, around.variable(variable, flag.IsBool(), flag.IsSlice())); err != nil {
					return err
				}
			}
		}
	}
	config, err := line.loadConfig(around, grammars[0].valueOf("config"))
	if err != nil {
		return err
	}
	for _, g := range grammars {
		for _, flag := range g.Model.Flags {
			// Of a verb's own flags, only those that agent-browser has as settings can be in a file.
			if g == grammars[0] || leftOutFlag("--"+flag.Name) != nil {
				if err := line.configure(g, flag, config); err != nil {
					return err
				}
			}
		}
	}
	if dir := around.variable(variablePrefix+"SOCKET_DIR", false, false); dir != nil && !filepath.IsAbs(dir[0]) {
		return invalid("%sSOCKET_DIR must be an absolute path.", variablePrefix)
	}
	line.warnings = append(line.warnings, config.strays(grammars[0])...)
	return line.meetLeftOut(around, config, grammars)
}

func (line *commandLine) configure(g *grammar, flag *kong.Flag, config config) error {
	for _, key := range configKeys(flag) {
		if entry, ok := config.entries[key]; ok && !hasFlag(g.given, flag.Name) {
			if slices.Contains(tastes, key) {
				line.preferred = append(line.preferred, flag.Name)
			}
			return g.fallBack(flag, key+" in "+entry.path, entry.values)
		}
	}
	return nil
}

func (line *commandLine) meetLeftOut(around surroundings, config config, grammars []*grammar) error {
	for i, s := range leftOutSettings {
		if slices.ContainsFunc(grammars, func(g *grammar) bool { return g.flag(s.flag) != nil }) {
			continue
		}
		name, values := variablePrefix+s.variable, around.variable(variablePrefix+s.variable, s.isSwitch, false)
		if entry := config.entries[s.key]; values == nil {
			name, values = s.key+" in "+entry.path, entry.values
		}
		if len(values) > 0 {
			if err := line.meet(&leftOutSettings[i], name, values[0]); err != nil {
				return err
			}
		}
	}
	return nil
}

// variable reads as agent-browser does: empty is unset, a switch is on unless it says no, and a list has commas.
func (s surroundings) variable(name string, isSwitch, isList bool) []string {
	switch value := strings.TrimSpace(s.getenv(name)); {
	case value == "":
		return nil
	case isSwitch:
		return []string{strconv.FormatBool(!slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(value)))}
	case isList:
		return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == '\n' })
	default:
		return []string{value}
	}
}

// fallBack gives values to a flag that has none yet. A bad one is reported under the name of its source.
func (g *grammar) fallBack(flag *kong.Flag, source string, values []string) error {
	if len(values) == 0 || hasFlag(g.given, flag.Name) {
		return nil
	}
	if !flag.IsSlice() {
		values = []string{strings.Join(values, cmp.Or(flag.Tag.Get("join"), ","))}
	}
	for _, value := range values {
		if err := flag.Parse(kong.ScanFromTokens(kong.Token{Type: kong.FlagValueToken, Value: value}), reflect.New(flag.Target.Type()).Elem()); err != nil {
			return invalid("%s does not hold a valid value for --%s. Correct it, or remove it.", source, flag.Name)
		}
		g.given = append(g.given, givenFlag{name: flag.Name, value: value, owner: g})
	}
	return nil
}

// valueOf returns the last value that a flag was given.
func (g *grammar) valueOf(name string) (value string) {
	for _, flag := range g.given {
		if flag.name == name {
			value = flag.value
		}
	}
	return value
}
