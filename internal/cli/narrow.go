package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// parse tries a grammar of only the shared flags that are in play, since kong takes over a millisecond to build
// them all. A config file can set any flag, and a mistake's message draws on all, so those get the whole grammar.
func parse(args []string, around surroundings) (*commandLine, error) {
	if !around.mayHaveConfig(args) {
		fields := sharedFieldsInPlay(args, around)
		narrow, line := reflect.New(reflect.StructOf(fields)).Elem(), &commandLine{}
		if line.parse(args, around, newGrammar(narrow.Addr().Interface())) == nil && line.verb != nil && !line.Help && !line.Version {
			for i, field := range fields {
				reflect.ValueOf(&line.globals).Elem().FieldByName(field.Name).Set(narrow.Field(i))
			}
			return line, nil
		}
	}
	return parseWhole(args, around)
}

func parseWhole(args []string, around surroundings) (*commandLine, error) {
	line := &commandLine{}
	return line, line.parse(args, around, newGrammar(&line.globals))
}

func (s surroundings) mayHaveConfig(args []string) bool {
	_, errUser := os.Stat(s.userConfig())
	_, errProject := os.Stat(filepath.Join(s.dir, projectConfig))
	return !os.IsNotExist(errUser) || !os.IsNotExist(errProject) || s.getenv(variablePrefix+"CONFIG") != "" ||
		slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--config") })
}

func sharedFieldsInPlay(args []string, around surroundings) (fields []reflect.StructField) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[globals]()) {
		name := field.Tag.Get("name")
		if name == "" {
			continue
		}
		alias, short := field.Tag.Get("aliases"), field.Tag.Get("short")
		named := slices.ContainsFunc(args, func(arg string) bool {
			spelled, _, _ := strings.Cut(arg, "=")
			long, isLong := strings.CutPrefix(spelled, "--")
			return (isLong && (long == name || (long != "" && strings.Contains(alias, long)))) || (short != "" && spelled == "-"+short)
		})
		set := slices.ContainsFunc(strings.Split(field.Tag.Get("env"), ","), func(variable string) bool { return around.getenv(variable) != "" })
		if named || set || field.Tag.Get("default") != "" {
			fields = append(fields, reflect.StructField{Name: field.Name, Type: field.Type, Tag: field.Tag})
		}
	}
	return fields
}
