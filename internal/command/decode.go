package command

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decode reads a JSON object into an input struct, and holds it to the struct's tags:
//
//	json:"name"      required, unless it has omitzero
//	oneof:"a,b"      one of these words, in any letter case; it is stored as spelled here
//	range:"1,10"     a number within these bounds
func Decode(encoded []byte, input any) error {
	encoded = bytes.TrimSpace(bytes.TrimPrefix(encoded, []byte("\ufeff")))
	if len(encoded) == 0 {
		encoded = []byte("{}")
	}
	if err := checkFields(encoded, reflect.TypeOf(input).Elem()); err != nil {
		return err
	}
	err := json.Unmarshal(encoded, input, jsontext.AllowInvalidUTF8(true))
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok && mismatch.GoType != nil {
		return invalid("%s must be %s.", strings.TrimPrefix(string(mismatch.JSONPointer), "/"), kindOf(mismatch.GoType))
	}
	if err != nil {
		return invalid("The input is not valid JSON. Send one JSON object.")
	}
	return CheckValues(input)
}

// A Field is one field of an input struct, as JSON has it.
type Field struct {
	reflect.StructField
	Key      string
	Required bool
}

// knownFields maps a type to its fields, which every request needs several times.
var knownFields sync.Map

// FieldsOf lists an input's fields, with those of the structs that it embeds. The list is shared.
func FieldsOf(input reflect.Type) (fields []Field) {
	if known, ok := knownFields.Load(input); ok {
		return known.([]Field)
	}
	for _, field := range reflect.VisibleFields(input) {
		if key, options, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			fields = append(fields, Field{field, key, options == ""})
		}
	}
	knownFields.Store(input, slices.Clip(fields))
	return fields
}

func checkFields(encoded []byte, input reflect.Type) error {
	var given map[string]jsontext.Value
	if err := json.Unmarshal(encoded, &given, jsontext.AllowInvalidUTF8(true)); err != nil {
		return invalid("The input is not a valid JSON object. Send one object, with each field once.")
	}
	fields := FieldsOf(input)
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = field.Key
	}
	for key := range given {
		if !slices.Contains(keys, key) {
			return invalid("There is no field %.60q. The fields are: %s.", key, strings.Join(keys, ", "))
		}
	}
	for _, field := range fields {
		value := given[field.Key]
		if field.Required && (value == nil || value.Kind() == 'n') {
			return invalid("%s is required.", field.Key)
		}
		var items []jsontext.Value
		if isList(field.Type) && json.Unmarshal(value, &items, jsontext.AllowInvalidUTF8(true)) == nil {
			for _, item := range items {
				if err := checkFields(item, field.Type.Elem()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func isList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct
}

// CheckValues holds a struct, given by pointer, to its oneof and range tags.
func CheckValues(input any) error {
	whole := reflect.ValueOf(input).Elem()
	for _, field := range FieldsOf(whole.Type()) {
		value := whole.FieldByIndex(field.Index)
		if value.IsZero() && !field.Required {
			continue
		}
		if err := checkValue(field, reflect.Indirect(value)); err != nil {
			return err
		}
	}
	return nil
}

func checkValue(field Field, value reflect.Value) error {
	if choices := field.Tag.Get("oneof"); choices != "" {
		words := strings.Split(choices, ",")
		at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, strings.TrimSpace(value.String())) })
		if at < 0 {
			return invalid("%s cannot be %.60q. Use one of: %s.", field.Key, value.String(), strings.Join(words, ", "))
		}
		value.SetString(words[at])
	}
	if low, high, bounded := strings.Cut(field.Tag.Get("range"), ","); bounded {
		least, _ := strconv.ParseFloat(low, 64)
		most, _ := strconv.ParseFloat(high, 64)
		if number := value.Convert(reflect.TypeFor[float64]()).Float(); number < least || number > most {
			return invalid("%s must be from %s to %s.", field.Key, low, high)
		}
	}
	if isList(field.Type) {
		for i := range value.Len() {
			if err := CheckValues(value.Index(i).Addr().Interface()); err != nil {
				return err
			}
		}
	}
	return nil
}

func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
