package credentials

import (
	"net/url"
	"strings"
)

// Each function here looks at the text around a sign, and returns the credential there or an empty span.
// They are written by hand because bodies can be cut short, or many megabytes long.

const (
	maxName = 80
	maxTag  = 4096
	// addressEnds are what cannot stand in an address or in form data.
	addressEnds = " \t\r\n\"'<>\\#"
)

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("_-.[]%$", c) >= 0
}

func nameBefore(text string, end int) string {
	start := end
	for start > 0 && end-start < maxName && isNameByte(text[start-1]) {
		start--
	}
	return text[start:end]
}

func until(text string, from int, ends string) int {
	if offset := strings.IndexAny(text[from:], ends); offset >= 0 {
		return from + offset
	}
	return len(text)
}

func nameEnd(text string, from int) int {
	for from < len(text) && (isNameByte(text[from]) && text[from] != ']' || strings.IndexByte("+/=~", text[from]) >= 0) {
		from++
	}
	return from
}

// wholeValue accepts a part of the text that is all of a string, a parameter or a line.
func wholeValue(text string, start, end int) span {
	if (start > 0 && strings.IndexByte("\"'=\n", text[start-1]) < 0) || (end < len(text) && strings.IndexByte(addressEnds+"&;", text[end]) < 0) {
		return span{}
	}
	return span{start: start, end: end}
}

// webToken finds a JWT: three parts, of which the first is JSON in base64.
func webToken(text string, at int) span {
	if at > 0 && isNameByte(text[at-1]) && !strings.HasSuffix(text[:at], "%3D") && !strings.HasSuffix(text[:at], "%20") {
		return span{}
	}
	end := at
	for end < len(text) && isNameByte(text[end]) && strings.IndexByte("[]%$", text[end]) < 0 {
		end++
	}
	if strings.Count(text[at:end], ".") < 2 {
		return span{}
	}
	return span{start: at, end: end}
}

func privateKey(text string, at int) span {
	start := at + len("PRIVATE KEY-----")
	if !strings.Contains(text[max(at-30, 0):at], "-----BEGIN") {
		return span{}
	}
	return span{start: start, end: until(text, start, `-"'`+"`")}
}

func bearer(text string, at int) span {
	start := at + len("Bearer ")
	if end := nameEnd(text, start); end-start >= minLearned {
		return span{start: start, end: end}
	}
	return span{}
}

// parameter finds the value of name=value.
func parameter(text string, at int) span {
	name := nameBefore(text, at)
	if before := text[:at-len(name)]; before != "" && strings.IndexByte("?&#;\"'\n\\", before[len(before)-1]) < 0 {
		return span{}
	}
	if plain, err := url.QueryUnescape(name); err == nil {
		name = strings.TrimPrefix(plain, "u0026")
	}
	if short := text[at+1 : min(at+1+minLearned, len(text))]; !namedInAddress(name, short[:until(short, 0, addressEnds+"&")]) {
		return span{}
	}
	return span{start: at + 1, end: until(text, at+1, addressEnds+"&")}
}

// userInfo finds the login of scheme://user:password@host.
func userInfo(text string, at int) span {
	start := at + len("://")
	return span{start: start, end: start + strings.LastIndexByte(text[start:until(text, start, addressEnds+"/?")], '@')}
}

// field finds the value of "name": value, also where that is JSON inside a string, or a script's object.
func field(text string, at int) span {
	before := strings.TrimRight(text[max(at-2*maxName, 0):at], " ")
	unquoted := strings.TrimRight(before, `"'\`)
	if !Named(nameBefore(unquoted, len(unquoted))) {
		return span{}
	}
	start := len(text) - len(strings.TrimLeft(text[at+1:], " \t\r\n"))
	if before[len(unquoted):] != `"` {
		return looseString(text, start)
	}
	if found := quoted(text, start); found.start > 0 || start == len(text) {
		return found
	}
	switch c := text[start]; {
	case c == '[' || c == '{':
		return span{start, closing(text, start), true}
	case c == '-' || '0' <= c && c <= '9':
		return span{start, until(text, start, ",}] \t\r\n"), true}
	}
	return span{}
}

// assignment finds the value of name = "value".
func assignment(text string, at int) span {
	before := strings.TrimRight(text[max(at-2*maxName, 0):at], " ")
	found := looseString(text, len(text)-len(strings.TrimLeft(text[at+1:], " ")))
	if found.start == 0 || !Named(nameBefore(before, len(before))) {
		return span{}
	}
	return found
}

// looseString is quoted for a place that may be inside a JSON string, where a quote can be that string's end.
func looseString(text string, start int) span {
	if found := quoted(text, start); !strings.HasPrefix(text[start:], `"`) || (found.start < len(text) && strings.IndexByte(",}]: \n", text[found.start]) < 0) {
		return found
	}
	return span{}
}

// quoted returns the inside of the string that opens at start, with a quote or with an escaped one.
func quoted(text string, start int) span {
	if strings.HasPrefix(text[start:], `\"`) {
		return span{start: start + 2, end: escapedStringEnd(text, start+2)}
	}
	if start == len(text) || (text[start] != '"' && text[start] != '\'') {
		return span{}
	}
	end := start + 1
	for ; end < len(text) && text[end] != text[start] && text[end] != '\n'; end++ {
		if text[end] == '\\' {
			end++
		} else if text[start] == '\'' && text[end] == '"' {
			// This may all be inside a JSON string, which ends here.
			break
		}
	}
	return span{start: start + 1, end: min(end, len(text))}
}

// escapedStringEnd reads a string inside a JSON string, to its own end or to that of the one around it.
func escapedStringEnd(text string, at int) int {
	for escaped := false; at < len(text) && text[at] != '"'; {
		unit := text[at : at+1]
		if unit == `\` {
			unit = text[at:min(at+2, len(text))]
		}
		if unit == `\"` && !escaped {
			break
		}
		escaped, at = unit == `\\` && !escaped, at+len(unit)
	}
	return at
}

// closing returns the end of the JSON array or object that opens at start.
func closing(text string, start int) int {
	for at, depth := start, 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = quoted(text, at).end
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// markup finds the value of a secret input or meta tag, and the text of an element such as <password>.
func markup(text string, at int) span {
	rest := text[at+1 : min(at+maxTag, len(text))]
	tag := rest[:until(rest, 0, "<>")]
	if !strings.HasPrefix(tag, "input ") && !strings.HasPrefix(tag, "meta ") {
		start := at + len(tag) + 2
		if tag == "" || start > len(text) || tag[0] == '/' || strings.Contains(tag, " ") || !Named(tag) {
			return span{}
		}
		return span{start: start, end: until(text, start, `<"\`)}
	}
	attribute := func(name string) span {
		offset := strings.Index(tag, " "+name+"=")
		if offset < 0 {
			return span{}
		}
		start := at + 1 + offset + len(name) + 2
		if found := quoted(text, start); found.start > 0 {
			return found
		}
		return span{start: start, end: until(text, start, addressEnds)}
	}
	for _, name := range []string{"name", "type", "id"} {
		if label := attribute(name); Named(text[label.start:label.end]) {
			if tag[0] == 'm' {
				return attribute("content")
			}
			return attribute("value")
		}
	}
	return span{}
}

// formPart finds the content of a multipart form's secret field.
func formPart(text string, at int) span {
	name := quoted(text, at+len("; name="))
	offset := strings.Index(text[name.end:min(name.end+maxTag, len(text))], "\r\n\r\n")
	if offset < 0 || !Named(text[name.start:name.end]) {
		return span{}
	}
	start := name.end + offset + len("\r\n\r\n")
	content, _, _ := strings.Cut(text[start:], "\r\n--")
	return span{start: start, end: start + len(content)}
}
