package command

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A refList is a snapshot that is encoded as the role and name of each of its refs.
type refList string

type refData struct {
	Role string `json:"role"`
	Name string `json:"name"`
}

func (snapshot refList) MarshalJSONTo(out *jsontext.Encoder) error {
	return json.MarshalEncode(out, snapshot.refs())
}

func (snapshot refList) refs() map[string]refData {
	refs := map[string]refData{}
	for line := range strings.Lines(string(snapshot)) {
		if ref, data, ok := parseRefLine(line); ok {
			refs[ref] = data
		}
	}
	return refs
}

// parseRefLine reads `- role "name" [states, ref=e1]: value`, where page text can stand only in quotes or after the colon.
func parseRefLine(line string) (ref string, data refData, ok bool) {
	rest := strings.TrimPrefix(strings.TrimLeft(line, " "), "- ")
	data.Role, rest, _ = strings.Cut(rest, " ")
	if strings.HasSuffix(data.Role, ":") {
		return "", data, false
	}
	data.Name, rest = cutQuoted(rest)
	marks, isMarked := strings.CutPrefix(strings.TrimPrefix(rest, " "), "[")
	for isMarked {
		end := strings.IndexAny(marks, `,]"`)
		if end < 0 {
			break
		}
		if ref, ok = strings.CutPrefix(marks[:end], "ref="); ok {
			return ref, data, true
		}
		if marks[end] == '"' {
			_, marks = cutQuoted(marks[end:])
			marks, isMarked = strings.CutPrefix(marks, ", ")
		} else {
			marks, isMarked = strings.CutPrefix(marks[end:], ", ")
		}
	}
	return "", data, false
}

func cutQuoted(text string) (unquoted, rest string) {
	if !strings.HasPrefix(text, `"`) {
		return "", text
	}
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			plain, _ := jsontext.AppendUnquote(nil, text[:at+1])
			return string(plain), text[at+1:]
		}
	}
	return "", ""
}
