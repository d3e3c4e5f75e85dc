package mcp

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"abrowse/internal/command"
)

// schemaOf says in JSON Schema what command.Decode holds an input to. Each value
// has one plain type, since some clients refuse unions.
func schemaOf(t reflect.Type) *jsonschema.Schema {
	if t == reflect.TypeFor[jsontext.Value]() {
		return &jsonschema.Schema{Type: "object"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.String:
		return &jsonschema.Schema{Type: "string"}
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Float32, reflect.Float64:
		return &jsonschema.Schema{Type: "number"}
	case reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: schemaOf(t.Elem())}
	case reflect.Struct:
		object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
		for _, field := range command.FieldsOf(t) {
			object.Properties[field.Key], object.PropertyOrder = propertyOf(field), append(object.PropertyOrder, field.Key)
			if field.Required {
				object.Required = append(object.Required, field.Key)
			}
		}
		return object
	default:
		return &jsonschema.Schema{Type: "integer"}
	}
}

func propertyOf(field command.Field) *jsonschema.Schema {
	property := schemaOf(field.Type)
	property.Description = field.Tag.Get("help")
	if choices := field.Tag.Get("oneof"); choices != "" {
		for choice := range strings.SplitSeq(choices, ",") {
			property.Enum = append(property.Enum, choice)
		}
	}
	if low, high, bounded := strings.Cut(field.Tag.Get("range"), ","); bounded {
		least, _ := strconv.ParseFloat(low, 64)
		most, _ := strconv.ParseFloat(high, 64)
		property.Minimum, property.Maximum = &least, &most
	}
	return property
}
