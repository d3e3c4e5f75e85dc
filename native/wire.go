package native

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A request is one line to the worker. Operation names one of the operations
// in workerSource.
type request struct {
	Operation   string   `json:"operation"`
	App         string   `json:"app,omitzero"`
	Args        []string `json:"args,omitzero"`
	Expressions []Expr   `json:"expressions,omitzero"`
	WantsValue  bool     `json:"wantsValue,omitzero"`
}

type reply struct {
	Value jsontext.Value `json:"value"`
	Error *EventError    `json:"error"`
}

// encodeLine writes a request as one line of ASCII.
func encodeLine(req request) ([]byte, error) {
	encoded, err := json.Marshal(req, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	line := make([]byte, 0, len(encoded)+1)
	for _, r := range string(encoded) {
		if r < utf8.RuneSelf {
			line = append(line, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			line = fmt.Appendf(line, `\u%04x`, unit)
		}
	}
	return append(line, '\n'), nil
}

// decode reads JSON in which a page may have left half an emoji.
func decode(data []byte, into any) error {
	return json.Unmarshal(data, into, jsontext.AllowInvalidUTF8(true))
}

// literal writes a value as JavaScript source that is only ever that value.
func literal(value any) string {
	// Strings, numbers and structs of them cannot fail to encode.
	encoded, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	return string(encoded)
}
