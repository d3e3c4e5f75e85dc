package journal

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/flow"
)

const (
	maxNameLength = 30
	maxRemembered = 50
)

// secretNames gives the same secret the same variable each time, and two secrets two.
type secretNames struct {
	// values are the latest secrets, which a page may repeat, and names their variables.
	values, names []string
	uses          map[string]int
}

// variable returns the template that stands for a secret. label is what the page or the address calls it.
func (n *secretNames) variable(label, secret string) string {
	if at := slices.Index(n.values, secret); at >= 0 {
		return flow.Variable(n.names[at])
	}
	if n.uses == nil || len(n.uses) > 2*MaxEntries {
		n.uses = map[string]int{}
	}
	words := strings.FieldsFunc(strings.ToUpper(label), func(r rune) bool { return r < 'A' || r > 'Z' })
	name := cmp.Or(strings.Join(words, "_"), "SECRET")
	name = name[:min(len(name), maxNameLength)]
	if n.uses[name]++; n.uses[name] > 1 {
		name += "_" + strconv.Itoa(n.uses[name])
	}
	from := max(len(n.values)-maxRemembered+1, 0)
	n.values, n.names = append(n.values[from:], secret), append(n.names[from:], name)
	return flow.Variable(name)
}

// hide takes the secrets out of lines. A single key would take out too much.
func (n *secretNames) hide(lines []string) {
	values := slices.DeleteFunc(slices.Clone(n.values), func(value string) bool { return len(value) < 3 })
	for i := range lines {
		lines[i] = boundary.Redact(lines[i], values)
	}
}

// namesSecret judges a field's label or a parameter's name. It takes in more than the guard
// on entering secrets does, since a flow gets committed, and a needless variable costs little.
func namesSecret(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	joined := strings.Join(words, "")
	holds := func(part string) bool { return strings.Contains(joined, part) }
	isWord := func(word string) bool { return slices.Contains(words, word) }
	return slices.ContainsFunc([]string{"passw", "passcode", "passphrase", "secret", "token", "sessionid", "sessid", "credential", "apikey", "accesskey", "authoriz"}, holds) ||
		slices.ContainsFunc([]string{"pwd", "pin", "otp", "jwt", "auth"}, isWord) || slices.Contains([]string{"pass", "sig", "sid", "session", "headers"}, joined)
}

// looksRandom tells a token from a word, a slug and a UUID, whose runs of letters and digits are shorter.
func looksRandom(text string) bool {
	runs := strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.In(r, unicode.Letter, unicode.Digit) })
	return slices.ContainsFunc(runs, func(run string) bool {
		return len(run) >= 16 && strings.ContainsAny(run, "0123456789") && strings.Trim(run, "0123456789") != ""
	})
}

// addressParts finds what stands before the host's @, each parameter, and each other run.
var addressParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:[\w+-]+://)?)([^/?#]*)@|([?&#;][^=?&#;/]*=)([^&#]*)|[^/?&#;:]+|(?s:.)`)
})

// address returns the template of an address, with a variable for each credential and token in it.
func (n *secretNames) address(address string) string {
	if len(address) > maxInput {
		return ""
	}
	var template strings.Builder
	for _, part := range addressParts().FindAllStringSubmatch(address, -1) {
		whole, scheme, login, key, value := part[0], part[1], part[2], part[3], part[4]
		name := strings.Trim(key, "?&#;=")
		// These also name harmless things, as in code=US.
		maybe := slices.Contains([]string{"code", "key", "ticket", "state", "nonce", "signature"}, strings.ToLower(name)) && len(value) >= 6 && strings.ContainsAny(value, "0123456789")
		switch {
		case login != "":
			template.WriteString(scheme + n.variable("login", login) + "@")
		case value != "" && (namesSecret(name) || maybe || looksRandom(value) || strings.Contains(value, "?")):
			template.WriteString(flow.Literal(key) + n.variable(name, value))
		case key == "" && looksRandom(whole) && !strings.Contains(browser.Origin(address), whole):
			template.WriteString(n.variable("token", whole))
		default:
			template.WriteString(flow.Literal(whole))
		}
	}
	return template.String()
}

// without returns a copy that spells none of the secrets, with its Action filled in.
func (e Entry) without(secrets []string) Entry {
	escaped := make([]string, len(secrets))
	for i, secret := range secrets {
		escaped[i] = flow.Literal(secret)
	}
	replace := func(text string, secrets []string, with string) string {
		if hidden := boundary.Redact(text, secrets); hidden != text {
			return strings.ReplaceAll(hidden, browser.HiddenValue, with)
		}
		return text
	}
	e.from = replace(e.from, slices.Concat(escaped, secrets), flow.Variable("SECRET"))
	e.arguments, e.Shown, e.Gone = slices.Clone(e.arguments), slices.Clone(e.Shown), slices.Clone(e.Gone)
	for i := range e.arguments {
		if word := &e.arguments[i]; word.Element != nil {
			word.Element = new(*word.Element)
			word.Element.Name, word.Element.Within = replace(word.Element.Name, secrets, "*"), replace(word.Element.Within, secrets, "*")
		} else if word.Quoted {
			word.Text = replace(word.Text, slices.Concat(escaped, secrets), flow.Variable("SECRET"))
		}
	}
	for _, lines := range [][]string{e.Shown, e.Gone} {
		for i := range lines {
			lines[i] = boundary.Redact(lines[i], secrets)
		}
	}
	e.Action = cmp.Or(e.step().String(), "a person took over")
	return e
}

func (e Entry) step() flow.Step {
	return flow.Step{Words: slices.Concat(flow.Bare(e.Command), e.arguments)}
}
