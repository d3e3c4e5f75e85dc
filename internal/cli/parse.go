package cli

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"abrowse/browser"
	"abrowse/internal/command"
)

// A commandLine is a verb with its input. Without a verb, it asks for help or the version.
type commandLine struct {
	verb  *verb
	input any
}

func invalid(format string, args ...any) error {
	return browser.Errorf(browser.CodeInvalidInput, format, args...)
}

// parse builds a grammar for the one verb that is named, since building all would slow every call.
func parse(args []string, into *globals) (line commandLine, _ error) {
	parser, err := kong.New(into, kong.NoDefaultHelp())
	if err != nil {
		return line, err
	}
	before, rest := takeFlags(args, parser.Model.Flags, true)
	words := slices.Clone(rest)
	if len(words) > 0 {
		// Global flags may stand between a verb's words.
		_, words = takeFlags(rest, parser.Model.Flags, false)
		var length int
		if line.verb, length = findVerb(words); line.verb == nil {
			return line, unknownVerb(words)
		}
		line.input = reflect.New(line.verb.input).Interface()
		if parser, err = newParser(line.input, into); err != nil {
			return line, err
		}
		var after []string
		after, words = takeFlags(rest, parser.Model.Flags, false)
		before, words = append(before, after...), words[min(length, len(words)):]
	}
	if slices.Contains(before, "--help") {
		into.Help = true
		return line, nil
	}
	if words, err = positionals(words); err == nil {
		_, err = parser.Parse(slices.Concat(before, []string{"--"}, words))
	}
	if err != nil && line.verb != nil {
		return line, invalid("%.300s. Usage: abrowse %s", err, usage(line.verb))
	} else if err != nil {
		return line, invalid("%.300s. Run `abrowse --help`.", err)
	}
	if line.input != nil {
		err = command.CheckValues(line.input)
	}
	return line, err
}

func newParser(input any, into *globals) (*kong.Kong, error) {
	return kong.New(input, kong.NoDefaultHelp(), kong.Embed(into))
}

// takeFlags sorts arguments into known flags, each as one word, and the rest.
// agent-browser allows flags anywhere, `--headed false`, and text that begins with a dash.
func takeFlags(args []string, known []*kong.Flag, onlyLeading bool) (flags, rest []string) {
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(args[i], "=")
		at := slices.IndexFunc(known, func(flag *kong.Flag) bool {
			return name == "--"+flag.Name || (flag.Short != 0 && name == "-"+string(flag.Short))
		})
		if args[i] == "--" || (at < 0 && onlyLeading) {
			return flags, append(rest, args[i:]...)
		}
		if at < 0 {
			rest = append(rest, args[i])
			continue
		}
		if !hasValue && i+1 < len(args) && (!known[at].IsBool() || args[i+1] == "true" || args[i+1] == "false") {
			i++
			value, hasValue = args[i], true
		}
		if name = "--" + known[at].Name; hasValue {
			name += "=" + value
		}
		flags = append(flags, name)
	}
	return flags, rest
}

// positionals refuses what looks like a flag, so that none is ever typed into a page or ignored. Text after -- is safe.
func positionals(words []string) ([]string, error) {
	for i, word := range words {
		if word == "--" {
			return slices.Delete(words, i, i+1), nil
		}
		name, _, _ := strings.Cut(word, "=")
		long := strings.HasPrefix(name, "--") && len(name) > 2 && name[2] != '-'
		if (long || len(word) == 2 && word[0] == '-') && strings.Trim(name, "-abcdefghijklmnopqrstuvwxyz") == "" && name != "--" {
			return nil, unknownFlag(name)
		}
	}
	return words, nil
}

type unknownFlag string

func (name unknownFlag) Error() string {
	return "unknown flag " + strconv.Quote(string(name)) + " (if it is text, put -- before it)"
}
