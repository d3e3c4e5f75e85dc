package mcp

import (
	"slices"
	"strings"

	"abrowse/internal/command"
)

// choose returns the default tools, and those of the commands that the words name. A command's
// tool takes the place of a default one of the same name, which offers only a part of its input.
func choose(words []string) ([]tool, error) {
	tools := defaults()
	var covered []string
	for _, each := range tools {
		covered = append(covered, each.covers...)
	}
	offered := slices.DeleteFunc(command.All(), func(c *command.Command) bool { return c.Group == "" || c.IsForPersons() })
	offered = append(offered, replayCommand())
	for _, word := range words {
		word = strings.ToLower(strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSpace(word)))
		known := word == "" || word == "core"
		for _, c := range offered {
			if word != "all" && word != groupOf(c) && !strings.HasPrefix(strings.ReplaceAll(c.Name, "-", " ")+" ", word+" ") {
				continue
			}
			if known = true; !slices.Contains(covered, c.Name) {
				added := derived(c)
				tools = append(slices.DeleteFunc(tools, func(t tool) bool { return t.name == added.name }), added)
			}
		}
		if !known {
			return nil, invalid("--tools has no %.60q. Give all, a command such as upload, or a group: %s.", word, strings.Join(groupsOf(offered), ", "))
		}
	}
	return tools, nil
}

// groupOf is the first word of the command's heading in the help.
func groupOf(c *command.Command) string {
	first, _, _ := strings.Cut(c.Group, " ")
	return strings.ToLower(strings.TrimSuffix(first, ","))
}

func groupsOf(commands []*command.Command) (groups []string) {
	for _, c := range commands {
		groups = append(groups, groupOf(c))
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}
