package suite

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A target names an element as a reader of snapshots would.
type target struct {
	// role may be empty, for any.
	role, name string
	// below is text that comes earlier, which tells one row's button from another's.
	below string
}

func (t target) String() string { return strings.TrimSpace(t.role + ` "` + t.name + `"`) }

// A line is one node of a snapshot.
type line struct {
	role, name, ref string
	text            string
}

var (
	linePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^- (\w+)(?: "((?:[^"\\]|\\.)*)")?`) })
	refPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bref=(e\d+)[,\]]`) })
)

func parseLine(text string) (line, bool) {
	text = strings.TrimSpace(text)
	match := linePattern().FindStringSubmatch(text)
	if match == nil {
		return line{}, false
	}
	parsed := line{role: match[1], name: strings.TrimSpace(match[2]), text: text}
	if ref := refPattern().FindStringSubmatch(text[len(match[0]):]); ref != nil {
		parsed.ref = ref[1]
	}
	return parsed, true
}

// A view is what a script knows of the page, from the replies alone.
type view []line

// read takes in a reply: a whole page, or the changes to the known one.
func (v *view) read(reply string) {
	var page, added, gone view
	section := &page
	for text := range strings.Lines(reply) {
		switch parsed, ok := parseLine(text); {
		case ok:
			*section = append(*section, parsed)
		case strings.HasPrefix(text, "New or changed:"), strings.HasPrefix(text, "Shown for a moment:"):
			section = &added
		case strings.HasPrefix(text, "Gone:"):
			section = &gone
		}
	}
	if len(page) > 0 {
		*v = page
	}
	for _, old := range gone {
		if i := v.index(old); i >= 0 {
			*v = slices.Delete(*v, i, i+1)
		}
	}
	// What is new goes first, where a reader looks first.
	*v = slices.DeleteFunc(*v, func(old line) bool { return old.ref != "" && added.index(old) >= 0 })
	*v = append(added, *v...)
}

func (v view) index(wanted line) int {
	return slices.IndexFunc(v, func(l line) bool { return l.text == wanted.text || wanted.ref != "" && l.ref == wanted.ref })
}

// find returns the ref of the first line with the target's name, or else of
// the first that mentions it, unless the name is a single key.
func (v view) find(t target) (ref string, ok bool) {
	if t.below != "" {
		start := slices.IndexFunc(v, func(l line) bool { return mentions(l.text, t.below) })
		if start < 0 {
			return "", false
		}
		v = v[start:]
	}
	for _, matches := range []func(line) bool{
		func(l line) bool { return strings.EqualFold(l.name, t.name) },
		func(l line) bool { return len(t.name) > 1 && mentions(l.text, t.name) },
	} {
		for _, l := range v {
			if l.ref != "" && (t.role == "" || l.role == t.role) && matches(l) {
				return "@" + l.ref, true
			}
		}
	}
	return "", false
}

func (v view) shows(text string) bool {
	return slices.ContainsFunc(v, func(l line) bool { return mentions(l.text, text) })
}

func mentions(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
