//go:build raycast

package tool

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"abrowse/internal/command"
)

type schema struct {
	Type       string            `json:"type"`
	Enum       []string          `json:"enum"`
	Properties map[string]schema `json:"properties"`
	Required   []string          `json:"required"`
	Items      *schema           `json:"items"`
}

// TestBuiltSchemas needs the extension's build, so `make check-raycast` runs it.
func TestBuiltSchemas(t *testing.T) {
	manifest, err := os.ReadFile("../../raycast/dist/package.json")
	if err != nil {
		t.Fatal(err)
	}
	var built struct {
		Tools []struct {
			Name  string `json:"name"`
			Input schema `json:"input"`
		} `json:"tools"`
	}
	if err := json.Unmarshal(manifest, &built); err != nil || len(built.Tools) != 5 {
		t.Fatalf("got %d tools, %v", len(built.Tools), err)
	}
	for _, tool := range built.Tools {
		compareSchema(t, tool.Name, tool.Input, reflect.TypeOf(newInput(tool.Name)))
	}
}

func compareSchema(t *testing.T, path string, built schema, goType reflect.Type) {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	kinds := map[string]reflect.Kind{"object": reflect.Struct, "array": reflect.Slice, "string": reflect.String, "number": reflect.Int, "boolean": reflect.Bool}
	switch {
	case kinds[built.Type] != goType.Kind():
		t.Errorf("%s is a %q in the extension and a %v in Go", path, built.Type, goType)
	case built.Type == "array":
		compareSchema(t, path+"[]", *built.Items, goType.Elem())
	case built.Type == "object":
		fields := command.FieldsOf(goType)
		if len(fields) != len(built.Properties) {
			t.Errorf("%s has %d fields in the extension and %d in Go", path, len(built.Properties), len(fields))
		}
		for _, field := range fields {
			at, property := path+"."+field.Key, built.Properties[field.Key]
			compareSchema(t, at, property, field.Type)
			// One Go type serves for a step and for the single action, which may be left out.
			required := field.Required || at == "interact-with-page.steps[].action"
			if required != slices.Contains(built.Required, field.Key) {
				t.Errorf("%s is required on one side only", at)
			}
			choices := strings.FieldsFunc(field.Tag.Get("oneof"), func(r rune) bool { return r == ',' })
			slices.Sort(choices)
			if slices.Sort(property.Enum); !slices.Equal(choices, property.Enum) {
				t.Errorf("%s offers %v in the extension and %v in Go", at, property.Enum, choices)
			}
		}
	}
}
