package flow

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"
)

// An Argument is a word of a command's input, with the name of the field that it came from.
type Argument struct {
	// Field is empty for a flag's own name.
	Field string
	// Text is plain, and no template.
	Text   string
	IsText bool
}

// spellers has a grammar for each type of input, since every action is spelled and building one is slow.
var spellers = struct {
	sync.Mutex
	of map[reflect.Type]*kong.Kong
}{of: map[reflect.Type]*kong.Kong{}}

// Arguments spells an input struct, given by pointer, as the command line has it.
func Arguments(input any) (arguments []Argument, _ error) {
	spellers.Lock()
	defer spellers.Unlock()
	filled := reflect.ValueOf(input).Elem()
	grammar, known := spellers.of[filled.Type()]
	if !known {
		var err error
		if grammar, err = kong.New(reflect.New(filled.Type()).Interface(), kong.NoDefaultHelp()); err != nil {
			return nil, err
		}
		spellers.of[filled.Type()] = grammar
	}
	grammar.Model.Target.Set(filled)
	defer grammar.Model.Target.SetZero()
	given := grammar.Model.Positional
	for len(given) > 0 && isOmitted(given[len(given)-1]) {
		given = given[:len(given)-1]
	}
	for _, positional := range given {
		arguments = append(arguments, spell(positional.Name, positional.Target)...)
	}
	for _, flag := range grammar.Model.Flags {
		if isOmitted(flag.Value) {
			continue
		}
		for _, value := range spell(flag.Name, flag.Target) {
			if flag.IsBool() {
				arguments = append(arguments, Argument{Text: strings.TrimSuffix("--"+flag.Name+"="+value.Text, "=true")})
			} else {
				arguments = append(arguments, Argument{Text: "--" + flag.Name}, value)
			}
		}
	}
	return arguments, nil
}

// isOmitted is false for a zero that differs from the default.
func isOmitted(value *kong.Value) bool {
	return !value.Required && !value.HasDefault && value.Target.IsZero()
}

func spell(field string, value reflect.Value) (arguments []Argument) {
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Slice:
		for i := range value.Len() {
			arguments = append(arguments, spell(field, value.Index(i))...)
		}
		return arguments
	case reflect.Invalid:
		return nil
	}
	return []Argument{{field, fmt.Sprint(value.Interface()), value.Kind() == reflect.String}}
}

// Fill reads a step's words, after its command's name, into an input struct.
// It knows only the command's own flags, so a flow cannot loosen a guard.
func Fill(input any, words []Word, textOf func(Word) (string, error)) error {
	grammar, err := kong.New(input, kong.NoDefaultHelp())
	if err != nil {
		return err
	}
	var flags, positionals []string
	awaited := ""
	for _, word := range words {
		text, err := textOf(word)
		isFlag := !word.Quoted && strings.HasPrefix(word.Text, "--")
		takesValue := func(flag *kong.Flag) bool { return "--"+flag.Name == text && !flag.IsBool() }
		switch {
		case err != nil:
			return err
		case awaited != "":
			flags, awaited = append(flags, awaited+"="+text), ""
		case isFlag && slices.ContainsFunc(grammar.Model.Flags, takesValue):
			awaited = text
		case isFlag:
			flags = append(flags, text)
		default:
			positionals = append(positionals, text)
		}
	}
	if awaited != "" {
		return fmt.Errorf("%s needs a value", awaited)
	}
	_, err = grammar.Parse(slices.Concat(flags, []string{"--"}, positionals))
	return err
}
