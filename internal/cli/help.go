package cli

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"abrowse/internal/command"
	"abrowse/internal/session"
)

// The groups that come first in the help; the others follow by name.
var leadingGroups = []string{"Navigate", "See", "Act", "Wait", "Tabs and dialogs", "Sessions"}

type helpInput struct {
	Words []string `arg:"" optional:"" name:"command" sep:"none" help:"A command, or the first word of several."`
}

func init() {
	program(command.Spec{Name: "help", Group: groupPrograms, Summary: "Show help for a command.", Example: "help get text"},
		func(ctx context.Context, run *invocation, in helpInput) int {
			return Run(ctx, append([]string{"--help"}, in.Words...), run.Process)
		}).detached = true
}

func grammarOf(input reflect.Type) *kong.Node {
	return newGrammar(reflect.New(input).Interface()).Model.Node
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

const introduction = `abrowse lets an AI use a browser.

Usage: abrowse COMMAND [flags]

  abrowse open example.com     opens a page, and shows it with refs
  abrowse click @e2            acts on a ref, waits, and shows what changed
  abrowse skills get core      prints the guide for coding agents
`

// A helpPage aligns the cells of its lines.
type helpPage struct{ *tabwriter.Writer }

func (p helpPage) write(format string, args ...any) { _, _ = fmt.Fprintf(p, format, args...) }

// help is for a verb, for the verbs that begin with the topic, or else for all.
func help(v *verb, topic string) string {
	var text strings.Builder
	page := helpPage{tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)}
	switch {
	case v != nil:
		page.writeVerb(v)
	case topic != "":
		page.writeVerbs(topic, verbsBelow(topic))
	default:
		page.write(introduction)
		for _, group := range groupedVerbs() {
			page.writeVerbs(group[0].Group, group)
		}
		page.writeSharedFlags()
		page.write("\nRun `abrowse COMMAND --help` for a command's arguments and an example.\n")
	}
	_ = page.Flush()
	return strings.TrimSpace(text.String())
}

func (p helpPage) writeVerb(v *verb) {
	p.write("Usage: abrowse %s\n\n%s\n\n", usage(v), v.Summary)
	grammar := grammarOf(v.input)
	for _, argument := range grammar.Positional {
		p.write("  %s\t%s\n", argument.Summary(), argument.Help)
	}
	p.writeFlags(grammar.Flags)
	if len(grammar.Positional)+len(grammar.Flags) > 0 {
		p.write("\n")
	}
	if len(v.Aliases) > 0 {
		p.write("Also called: %s\n", strings.Join(v.Aliases, ", "))
	}
	p.write("Example: abrowse %s\n", v.Example)
	if below := verbsBelow(v.Name); len(below) > 0 {
		p.writeVerbs("Related", below)
	}
}

func (p helpPage) writeVerbs(heading string, verbs []*verb) {
	p.write("\n%s:\n", heading)
	for _, each := range verbs {
		p.write("  %s\t%s\n", each.Name, each.Summary)
	}
	p.write("  Example: abrowse %s\n", verbs[len(verbs)/2].Example)
}

// sharedFlags returns the flags that count for one command, and those that a session keeps.
func sharedFlags() (free, bound []*kong.Flag) {
	bound = grammarOf(reflect.TypeFor[session.Binding]()).Flags
	free = slices.DeleteFunc(grammarOf(reflect.TypeFor[globals]()).Flags, func(flag *kong.Flag) bool {
		return slices.ContainsFunc(bound, func(other *kong.Flag) bool { return other.Name == flag.Name })
	})
	return free, bound
}

func (p helpPage) writeSharedFlags() {
	free, bound := sharedFlags()
	p.write("\nFlags of every command:\n")
	p.writeFlags(free)
	p.write("\nFlags that a session keeps from its first command:\n")
	p.writeFlags(bound)
}

func (p helpPage) writeFlags(flags []*kong.Flag) {
	for _, flag := range flags {
		if !flag.Hidden {
			p.write("  %s\t%s\n", flag.String(), flag.Help)
		}
	}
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
