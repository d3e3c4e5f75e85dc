package cli

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

var rewriteReference = flag.Bool("rewrite-reference", false, "write docs/commands.md from the declarations")

const (
	referenceFile = "../../docs/commands.md"
	referenceHead = "# Commands\n\n" +
		"`make reference` writes this page from the commands' declarations; `abrowse COMMAND --help` shows the same.\n" +
		"[Actions](actions.md) explains targets, and [the command line](command-line.md) replies and settings.\n"
)

func TestTheReferenceIsFresh(t *testing.T) {
	page := reference()
	if *rewriteReference {
		if err := os.WriteFile(referenceFile, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if kept, err := os.ReadFile(referenceFile); string(kept) != page {
		t.Errorf("docs/commands.md is stale (%v). Run `make reference`.", err)
	}
}

func reference() string {
	lines := []string{referenceHead}
	for _, group := range groupedVerbs() {
		lines = append(lines, "## "+group[0].Group+"\n", "| Command | What it does | Example |", "|---|---|---|")
		for _, each := range group {
			lines = append(lines, row(code(strings.TrimSuffix(usage(each), " [flags]")), description(each), code(each.Example)))
		}
		lines = append(lines, "")
	}
	free, bound := sharedFlags()
	return strings.Join(slices.Concat(lines, flagTable("Flags of every command", free), flagTable("Flags that a session keeps from its first command", bound)), "\n")
}

func description(v *verb) string {
	lines := []string{prose(v.Summary)}
	grammar := grammarOf(v.input)
	for _, argument := range grammar.Positional {
		// A target is explained once, not for each command.
		if argument.Help != "" && argument.Name != "target" {
			lines = append(lines, code(argument.Name)+" "+prose(argument.Help))
		}
	}
	for _, flag := range grammar.Flags {
		if !flag.Hidden {
			lines = append(lines, code(flag.String())+" "+prose(flag.Help))
		}
	}
	if len(v.Aliases) > 0 {
		lines = append(lines, "Also called "+code(strings.Join(v.Aliases, "`, `"))+".")
	}
	return strings.Join(lines, "<br>")
}

func flagTable(heading string, flags []*kong.Flag) []string {
	lines := []string{"## " + heading + "\n", "| Flag | Meaning | Variable |", "|---|---|---|"}
	for _, flag := range flags {
		if !flag.Hidden {
			lines = append(lines, row(code(flag.String()), prose(flag.Help), code(strings.Join(flag.Envs, "`, `"))))
		}
	}
	return append(lines, "")
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return fmt.Sprintf("| %s |", strings.Join(cells, " | "))
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

func prose(text string) string { return strings.NewReplacer("*", `\*`, "<", `\<`).Replace(text) }
