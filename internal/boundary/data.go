package boundary

import (
	"bytes"
	"math"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// A limiter copies JSON, and gives each field of the outermost object the cap for its text.
type limiter struct {
	in    *jsontext.Decoder
	out   *jsontext.Encoder
	rules Rules
	room  int
	cut   bool
	// flagged is set if the data has a "truncated" field of its own.
	flagged bool
}

// limitData adds "truncated": true to an object from which it left something out.
func limitData(data jsontext.Value, rules Rules) (jsontext.Value, error) {
	if len(rules.Secrets) == 0 && !bytes.Contains(data, []byte(keyMark)) && (rules.MaxOutput == 0 || len(data) <= rules.MaxOutput) {
		return data, nil
	}
	var out bytes.Buffer
	l := &limiter{in: jsontext.NewDecoder(bytes.NewBuffer(data), lenient), out: jsontext.NewEncoder(&out, lenient), rules: rules}
	l.refill()
	err := l.copyValue(true)
	return bytes.TrimSpace(out.Bytes()), err
}

func (l *limiter) refill() {
	if l.room = l.rules.MaxOutput; l.room == 0 {
		l.room = math.MaxInt
	}
}

func (l *limiter) copyValue(outermost bool) error {
	token, err := l.in.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case '{', '[':
		isObject := token.Kind() == '{'
		l.room--
		if err := l.out.WriteToken(token); err != nil {
			return err
		}
		return l.copyMembers(isObject, outermost && isObject)
	case '"':
		text, left := capText(Redact(token.String(), l.rules.Secrets), max(l.room, 1))
		l.room -= utf8.RuneCountInString(text) + 1
		l.cut = l.cut || left > 0
		return l.out.WriteToken(jsontext.String(text))
	}
	l.room -= len(token.String()) + 1
	return l.out.WriteToken(token)
}

func (l *limiter) copyMembers(isObject, outermost bool) error {
	for kind := l.in.PeekKind(); kind != '}' && kind != ']'; kind = l.in.PeekKind() {
		if err := l.copyMember(isObject, outermost); err != nil {
			return err
		}
	}
	end, err := l.in.ReadToken()
	if err != nil {
		return err
	}
	if outermost && (l.cut || l.flagged) {
		_ = l.out.WriteToken(jsontext.String("truncated"))
		_ = l.out.WriteToken(jsontext.Bool(l.cut))
	}
	return l.out.WriteToken(end)
}

func (l *limiter) copyMember(isObject, outermost bool) error {
	if outermost {
		l.refill()
	}
	skip := l.room <= 0
	if isObject {
		token, err := l.in.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		if outermost && name == "truncated" {
			// It is written last, when all is known.
			flag, err := l.in.ReadValue()
			l.cut, l.flagged = l.cut || flag.Kind() == 't', true
			return err
		}
		if !outermost {
			// The outermost names are the envelope's, which a password such as "result" must not break.
			name = Redact(name, l.rules.Secrets)
			l.room -= len(name)
			skip = l.room <= 0
		}
		if !skip {
			_ = l.out.WriteToken(jsontext.String(name))
		}
	}
	if skip {
		l.cut = true
		return l.in.SkipValue()
	}
	return l.copyValue(false)
}
