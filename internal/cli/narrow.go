package cli

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"abrowse/internal/places"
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
	return s.namesConfig(args) || (!s.withoutConfig && places.MayHaveConfig(s.home, s.dir))
}

func (s surroundings) namesConfig(args []string) bool {
	return s.getenv(variablePrefix+"CONFIG") != "" || slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--config") })
}

// A sharedField is a field of globals, with its tags read.
type sharedField struct {
	reflect.StructField
	spellings, variables []string
	hasDefault           bool
}

var sharedFields = sync.OnceValue(func() (fields []sharedField) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[globals]()) {
		if field.Tag.Get("name") == "" {
			continue
		}
		list := func(tag, prefix string) (items []string) {
			for item := range strings.FieldsFuncSeq(field.Tag.Get(tag), func(r rune) bool { return r == ',' }) {
				items = append(items, prefix+item)
			}
			return items
		}
		fields = append(fields, sharedField{
			reflect.StructField{Name: field.Name, Type: field.Type, Tag: field.Tag},
			slices.Concat(list("name", "--"), list("aliases", "--"), list("short", "-")), list("env", ""), field.Tag.Get("default") != "",
		})
	}
	return fields
})

func sharedFieldsInPlay(args []string, around surroundings) (fields []reflect.StructField) {
	for _, field := range sharedFields() {
		named := slices.ContainsFunc(args, func(arg string) bool {
			spelled, _, _ := strings.Cut(arg, "=")
			return slices.Contains(field.spellings, spelled)
		})
		if named || field.hasDefault || slices.ContainsFunc(field.variables, func(variable string) bool { return around.getenv(variable) != "" }) {
			fields = append(fields, field.StructField)
		}
	}
	return fields
}
