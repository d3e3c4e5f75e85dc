package flow

import (
	"slices"
	"strings"
)

// SecretPrefix begins the environment variables that a flow can read. It can read no others.
const SecretPrefix = "ABROWSE_SECRET_"

// Literal is the template that stands for exactly the text.
func Literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// Variable is the template that stands for a secret.
func Variable(name string) string { return "${" + name + "}" }

// Expand fills a template: ${NAME} is a secret and $$ is a dollar sign, as is a $ before anything else.
func Expand(template string, secret func(name string) string) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(template, "$")
		if text.WriteString(before); !found {
			return text.String()
		}
		name, after, closed := strings.Cut(strings.TrimPrefix(rest, "{"), "}")
		if closed && rest[0] == '{' && name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == "" {
			text.WriteString(secret(name))
			template = after
		} else {
			text.WriteByte('$')
			template = strings.TrimPrefix(rest, "$")
		}
	}
}

// Secrets lists the names of the secrets that the flow needs.
func (f Flow) Secrets() (names []string) {
	for _, step := range f {
		for _, word := range step.Words {
			Expand(word.Text, func(name string) string {
				if !slices.Contains(names, name) && !step.IsSkipped() {
					names = append(names, name)
				}
				return ""
			})
		}
	}
	return names
}
