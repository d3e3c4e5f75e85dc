package mcp

import (
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"abrowse/internal/command"
)

// A tool turns its arguments into commands.
type tool struct {
	name, description string
	// effect is the most that it can do.
	effect command.Effect
	input  reflect.Type
	// steps gets a pointer to the input.
	steps func(input any) ([]command.Step, error)
	// covers names the commands that need no tool of their own beside this one.
	covers []string
}

// writingKeys are the inputs with which a command that only reads the page still overwrites or erases something.
var writingKeys = []string{"path", "output", "file", "clear"}

func (t tool) definition() *sdk.Tool {
	writes := slices.ContainsFunc(command.FieldsOf(t.input), func(field command.Field) bool { return slices.Contains(writingKeys, field.Key) })
	annotations := &sdk.ToolAnnotations{ReadOnlyHint: t.effect == command.Reads && !writes}
	if !annotations.ReadOnlyHint {
		annotations.DestructiveHint = new(writes || (t.effect != command.Navigates && t.effect != adjusts))
	}
	return &sdk.Tool{Name: t.name, Description: t.description, InputSchema: schemaOf(t.input), Annotations: annotations}
}

// adjusts is the effect of a tool that changes a setting and loses nothing. Manages also closes sessions.
const adjusts command.Effect = "adjust"

func (t tool) plan(arguments []byte) ([]command.Step, error) {
	input := reflect.New(t.input).Interface()
	if string(arguments) == "null" {
		arguments = nil
	}
	if err := command.Decode(arguments, input); err != nil {
		return nil, err
	}
	return t.steps(input)
}

// composed makes a tool with an input of its own.
func composed[Input any](name, description string, effect command.Effect, steps func(Input) ([]command.Step, error), covers ...string) tool {
	return tool{name, description, effect, reflect.TypeFor[Input](), func(input any) ([]command.Step, error) { return steps(*input.(*Input)) }, covers}
}

// derived makes the tool of a command, with all of its input.
func derived(c *command.Command) tool {
	t := passing(c, command.FieldsOf(c.Input))
	if _, escalates := reflect.New(c.Input).Interface().(command.Escalator); escalates {
		t.effect = command.Scripts
	}
	return t
}

// narrowed makes a tool that offers a command with only some of its input.
func narrowed(name, description, commandName string, keys ...string) tool {
	c := command.Lookup(commandName)
	all := command.FieldsOf(c.Input)
	kept := slices.DeleteFunc(slices.Clone(all), func(field command.Field) bool { return !slices.Contains(keys, field.Key) })
	t := passing(c, kept)
	if t.name, t.description = name, description; len(kept) == len(all) {
		t.covers = []string{commandName}
	}
	return t
}

// passing hands the fields on to the command. What the command line calls selector is target here, as in every other tool.
func passing(c *command.Command, fields []command.Field) tool {
	hasTarget := slices.ContainsFunc(fields, func(field command.Field) bool { return field.Key == "target" })
	offered := make([]reflect.StructField, len(fields))
	for i, field := range fields {
		offered[i] = reflect.StructField{Name: field.Name, Type: field.Type, Tag: field.Tag}
		if field.Key == "selector" && !hasTarget {
			offered[i].Tag = reflect.StructTag(strings.Replace(string(field.Tag), `json:"selector`, `json:"target`, 1))
		}
	}
	return tool{
		name: "browser_" + strings.NewReplacer(" ", "_", "-", "_").Replace(c.Name), description: c.Summary, effect: c.Effect, input: reflect.StructOf(offered),
		steps: func(given any) ([]command.Step, error) {
			input := reflect.New(c.Input)
			for i, field := range fields {
				input.Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(given).Elem().Field(i))
			}
			return one(c.Name, input.Interface())
		},
	}
}

func one(name string, input any) ([]command.Step, error) {
	return []command.Step{command.NewStep(name, input)}, nil
}
