package cli

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"
)

// The groups that come first in the help; the others follow by name.
var leadingGroups = []string{"Navigate", "See", "Act", "Wait", "Tabs and dialogs", "Sessions"}

// grammarOf returns a struct's flags and arguments. A test builds every verb's, so this cannot fail.
func grammarOf(input reflect.Type) *kong.Node {
	return kong.Must(reflect.New(input).Interface(), kong.NoDefaultHelp()).Model.Node
}

func usage(v *verb) string {
	words := []string{v.Name}
	grammar := grammarOf(v.input)
	for _, argument := range grammar.Positional {
		words = append(words, argument.Summary())
	}
	if len(grammar.Flags) > 0 {
		words = append(words, "[flags]")
	}
	return strings.Join(words, " ")
}

// help is for one verb, or for all if v is nil.
func help(v *verb) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format, args...) }
	writeFlags := func(grammar *kong.Node) {
		for _, flag := range grammar.Flags {
			write("  %s\t%s\n", flag.String(), flag.Help)
		}
	}
	if v != nil {
		write("Usage: abrowse %s\n\n%s\n\n", usage(v), v.Summary)
		for _, argument := range grammarOf(v.input).Positional {
			write("  %s\t%s\n", argument.Summary(), argument.Help)
		}
		writeFlags(grammarOf(v.input))
		write("\nExample: abrowse %s\n", v.Example)
	} else {
		write("abrowse lets an AI use a browser.\n\nUsage: abrowse COMMAND [flags]\n")
		for _, group := range groupedVerbs() {
			write("\n%s:\n", group[0].Group)
			for _, each := range group {
				write("  %s\t%s\n", each.Name, each.Summary)
			}
		}
		write("\nFlags of every command:\n")
		writeFlags(grammarOf(reflect.TypeFor[globals]()))
		write("\nRun `abrowse COMMAND --help` for a command's arguments and an example.\n")
	}
	_ = table.Flush()
	return strings.TrimSpace(text.String())
}

func groupedVerbs() (groups [][]*verb) {
	rank := func(v *verb) string {
		if at := slices.Index(leadingGroups, v.Group); at >= 0 {
			return fmt.Sprint(at, " ", v.Name)
		}
		return v.Group + " " + v.Name
	}
	verbs := slices.DeleteFunc(allVerbs(), func(v *verb) bool { return v.Group == "" })
	slices.SortFunc(verbs, func(a, b *verb) int { return strings.Compare(rank(a), rank(b)) })
	for i, each := range verbs {
		if i == 0 || each.Group != verbs[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], each)
	}
	return groups
}
