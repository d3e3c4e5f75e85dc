package cli

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"abrowse/browser"
	"abrowse/internal/command"
)

// A commandLine is a parsed call. Without a verb, it asks for help or the version.
type commandLine struct {
	globals
	verb  *verb
	input any
	// topic is the first word of a group of verbs, if help is asked for that.
	topic string
	// preferred names the flags that a config file set as a matter of taste.
	preferred []string
	warnings  []string
	// typed are the shared flags that stood on the line itself.
	typed []givenFlag
}

var takeHeaders = []string{"open", "tab new", "read", "diff url", "batch", "mcp", "tool", "replay"}

// A usageError is a line that does not parse. Its kind is agent-browser's word for the mistake.
type usageError struct {
	kind  string
	cause *browser.Error
}

func (e usageError) Error() string { return e.cause.Error() }
func (e usageError) Unwrap() error { return e.cause }

func misuse(kind, format string, args ...any) error {
	return usageError{kind, browser.Errorf(browser.CodeInvalidInput, format, args...)}
}

func invalid(format string, args ...any) error { return misuse("invalid_value", format, args...) }

// parse builds a grammar only for the verb that is named, since building all would slow every call.
func (line *commandLine) parse(args []string, around surroundings, shared *grammar) error {
	defer shared.release()
	own := shared
	leading, rest := takeFlags(args, true, shared)
	// Flags may stand between a verb's words.
	_, words := takeFlags(rest, false, shared)
	var length int
	if line.verb, length = findVerb(words); line.verb != nil {
		line.input = reflect.New(line.verb.input).Interface()
		own = newGrammar(line.input)
		defer own.release()
	}
	// After the verb, its own flag hides a shared one of the same name: wait --state.
	trailing, words := takeFlags(rest, false, own, shared)
	all := slices.Concat(leading, trailing)
	line.Help, line.Version = hasFlag(all, "help") || len(args) == 0, hasFlag(all, "version")
	if line.verb == nil && len(words) > 0 {
		line.topic = strings.ToLower(words[0])
	}
	if err := refuseLeftOutVerb(words, length); err != nil {
		return err
	}
	if line.verb == nil && len(words) > 0 && (!line.Help || len(verbsBelow(line.topic)) == 0) {
		return unknownVerb(words)
	}
	if line.Help || line.Version || line.verb == nil {
		return nil
	}
	if err := line.distribute(all, own); err != nil {
		return err
	}
	line.typed = slices.Clone(shared.given)
	if hasFlag(shared.given, "headers") && !slices.Contains(takeHeaders, line.verb.Name) {
		line.warnings = append(line.warnings, "--headers has no effect on "+line.verb.Name+": it goes with the address of open, tab new or read.")
	}
	if !line.verb.detached {
		if err := line.addSurroundings(around, shared, own); err != nil {
			return err
		}
	}
	if err := shared.fill(nil); err != nil {
		return invalid("%.300s. Run `abrowse --help` for the flags.", err)
	}
	return line.fillInput(own, shared, words[min(length, len(words)):])
}

// distribute hands each flag to its grammar. agent-browser takes screenshot's flags before the verb too.
func (line *commandLine) distribute(flags []givenFlag, own *grammar) error {
	for _, flag := range flags {
		if flag.owner == nil && own.flag(flag.name) != nil {
			flag.owner = own
		}
		if flag.owner != nil {
			flag.owner.given = append(flag.owner.given, flag)
		} else if err := line.meet(leftOutFlag("--"+flag.name), "--"+flag.name, flag.value); err != nil {
			return err
		}
	}
	return nil
}

func (line *commandLine) fillInput(own, shared *grammar, words []string) error {
	words, err := positionals(words, own, shared)
	if err != nil {
		return err
	}
	// A flag with the tag unnamed may be given as the only argument: snapshot @e5.
	if at := slices.IndexFunc(own.Model.Flags, func(flag *kong.Flag) bool { return flag.Tag.Has("unnamed") }); at >= 0 && len(words) == 1 {
		own.given, words = append(own.given, givenFlag{name: own.Model.Flags[at].Name, value: words[0]}), nil
	}
	// The words of a text need no quotes around them.
	if last := len(own.Model.Positional) - 1; last >= 0 && last < len(words) && own.Model.Positional[last].Tag.Has("rest") {
		words = append(words[:last:last], strings.Join(words[last:], " "))
	}
	if err := own.fill(words); err != nil {
		kind := "invalid_value"
		if all := own.Model.Positional; len(words) < len(all) && all[len(words)].Required {
			kind = "missing_arguments"
		}
		return misuse(kind, "%.300s. Usage: abrowse %s", err, usage(line.verb))
	}
	return command.CheckValues(line.input)
}
