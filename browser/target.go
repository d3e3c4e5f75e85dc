package browser

import (
	"strconv"
	"strings"
)

// A Target says which element is meant. Make one with [Select] or as a literal.
type Target struct {
	// By is ref, css, xpath, text, label, aria, role, placeholder, alt, title,
	// name, testid, or focus for the element that has the focus.
	By    string `json:"by"`
	Value string `json:"value"`
	// Name narrows a role to the elements with that accessible name.
	Name string `json:"name,omitempty"`
	// Exact refuses a match in part or in another letter case.
	Exact bool `json:"exact,omitzero"`
	// Nth picks among several matches, from 0; -1 is the last. Without it the
	// first visible match is taken.
	Nth *int `json:"nth,omitempty"`
}

// Focused is the element that has the focus.
func Focused() Target { return Target{By: "focus", Value: "focus"} }

// Select reads a target as people write it: a ref (@e3), CSS (with
// `host >>> inner` for shadow roots and frames), `pierce/CSS`, `xpath=PATH`,
// `text=WORDS`, or one of the helpers label:, aria:, placeholder:, name:,
// role:, text: and css:. Quotes around the words ask for an exact match.
func Select(selector string) Target {
	selector = strings.TrimSpace(strings.TrimPrefix(selector, "\ufeff"))
	if ref, ok := parseRef(selector); ok {
		return byRef(ref)
	}
	if css, ok := strings.CutPrefix(selector, "pierce/"); ok {
		return Target{By: "css", Value: css}
	}
	if strings.HasPrefix(selector, "//") || strings.HasPrefix(selector, "(//") {
		return Target{By: "xpath", Value: selector}
	}
	if at := strings.IndexAny(selector, ":="); at > 0 {
		if target, ok := parseHelper(strings.ToLower(selector[:at]), selector[at+1:]); ok {
			return target
		}
	}
	return Target{By: "css", Value: selector}
}

func parseHelper(helper, value string) (Target, bool) {
	switch helper {
	case "css", "xpath":
		return Target{By: helper, Value: strings.TrimSpace(value)}, true
	case "role":
		return parseRole(strings.TrimSpace(value)), true
	case "label", "text", "aria", "placeholder", "name":
		words, exact := unquote(strings.TrimSpace(value))
		return Target{By: helper, Value: words, Exact: exact}, helper != "label" || !isPseudoClass(value)
	}
	return Target{}, false
}

// isPseudoClass tells the CSS `label:first-child` from the helper `label:First name`.
func isPseudoClass(value string) bool {
	for _, start := range []string{"first-child", "last-child", "only-child", "first-of-type", "last-of-type", "nth-", "has(", "not(", "is(", "where(", "hover", "focus-within"} {
		if strings.HasPrefix(value, start) {
			return true
		}
	}
	return false
}

// parseRole takes `button`, `button Save`, `button:Save` and `button[name="Save"]`.
func parseRole(value string) Target {
	at := strings.IndexAny(value, " :[")
	if at < 0 {
		return Target{By: "role", Value: value}
	}
	name := value[at+1:]
	if value[at] == '[' {
		name = strings.TrimSuffix(strings.TrimPrefix(name, "name="), "]")
	}
	name, _ = unquote(strings.TrimSpace(name))
	return Target{By: "role", Value: value[:at], Name: name}
}

func unquote(text string) (string, bool) {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return text[1:last], true
	}
	return text, false
}

// parseRef takes e3, @e3, ref=e3 and [ref=e3], in any letter case.
func parseRef(text string) (string, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if inner, ok := strings.CutPrefix(text, "[ref="); ok {
		text = strings.TrimSuffix(inner, "]")
	}
	text = strings.TrimPrefix(strings.TrimPrefix(text, "ref="), "@")
	digits, ok := strings.CutPrefix(text, "e")
	return text, ok && digits != "" && strings.Trim(digits, "0123456789") == ""
}

func byRef(ref string) Target { return Target{By: "ref", Value: ref} }

// documentOf returns the document in which to look for a target.
func (t *tab) documentOf(target Target) (*document, error) {
	if target.Value == "" {
		return nil, Errorf(CodeBadSelector, "The target is empty. Give a ref from a snapshot, such as @e3, or a selector.")
	}
	if target.By == "focus" {
		return t.top, nil
	}
	if target.By != "ref" {
		return t.searched(), nil
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(target.Value, "e"))
	owner := t.session.refs.owner(number)
	if owner == nil {
		return nil, Errorf(CodeStaleRef, "No snapshot of this session has that ref. Take a snapshot and use a ref from it.")
	}
	if owner.tab != t {
		return nil, Errorf(CodeStaleRef, "That ref belongs to tab %s, and the current tab is %s. Switch tabs, or take a snapshot of this one.", owner.tab.id, t.id)
	}
	return owner, nil
}

// targeted is the argument of the script's functions that take only a target.
type targeted struct {
	Target Target `json:"target"`
}

func alone(target Target) any { return targeted{target} }
