package cli

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"abrowse/internal/command"
)

type completionInput struct {
	Shell string `json:"shell" arg:"" oneof:"bash,zsh,fish" help:"bash, zsh or fish."`
}

type completeInput struct {
	Words []string `arg:"" optional:"" sep:"none"`
}

// Each script asks the program, so that it never goes out of date. Where there is no answer, the shell offers files.
var completionScripts = map[string]string{
	"bash": `_abrowse() {
  local IFS=$'\n'
  COMPREPLY=($(abrowse __complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _abrowse abrowse`,
	"zsh": `#compdef abrowse
_abrowse() {
  local -a choices
  choices=(${(f)"$(abrowse __complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#choices )); then compadd -a choices; else _files; fi
}
if [[ $funcstack[1] == _abrowse ]]; then _abrowse; else compdef _abrowse abrowse; fi`,
	"fish": `function __abrowse_choices
  set -l current (commandline -ct)
  abrowse __complete -- (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c abrowse -f -n 'count (__abrowse_choices) >/dev/null' -a '(__abrowse_choices)'`,
}

func init() {
	program(command.Spec{Name: "completion", Aliases: []string{"completions"}, Group: groupPrograms, Summary: "Print a shell's completion script.", Example: "completion zsh"},
		func(_ context.Context, run *invocation, in completionInput) int {
			return run.say(completionScripts[in.Shell])
		}).detached = true
	program(command.Spec{Name: "__complete"}, func(_ context.Context, run *invocation, in completeInput) int {
		for _, choice := range completions(in.Words) {
			run.say(choice)
		}
		return 0
	}).detached = true
}

// completions returns what the last of the words could become.
func completions(words []string) (choices []string) {
	if len(words) == 0 {
		words = []string{""}
	}
	typed, before := words[len(words)-1], words[:len(words)-1]
	shared, own := newGrammar(&globals{}), newGrammar(&command.None{})
	_, named := takeFlags(before, false, shared)
	v, length := findVerb(named)
	if v != nil {
		own = newGrammar(reflect.New(v.input).Interface())
	}
	flags, named := takeFlags(before, false, own, shared)
	switch last := len(flags) - 1; {
	case last >= 0 && flags[last].missing:
		if flag := flags[last]; flag.owner != nil {
			choices = choicesOf(flag.owner.flag(flag.name).Value)
		}
	case strings.HasPrefix(typed, "-"):
		for _, flag := range slices.Concat(own.Model.Flags, shared.Model.Flags) {
			if !flag.Hidden {
				choices = append(choices, "--"+flag.Name)
			}
		}
	default:
		for _, each := range allVerbs() {
			if parts := strings.Fields(each.Name); each.Group != "" && len(parts) > len(named) && slices.Equal(parts[:len(named)], named) {
				choices = append(choices, parts[len(named)])
			}
		}
		if at := len(named) - length; at >= 0 && at < len(own.Model.Positional) {
			choices = append(choices, choicesOf(own.Model.Positional[at])...)
		}
	}
	choices = slices.DeleteFunc(choices, func(choice string) bool { return choice == "" || !strings.HasPrefix(choice, typed) })
	slices.Sort(choices)
	return slices.Compact(choices)
}

func choicesOf(value *kong.Value) []string { return strings.Split(value.Tag.Get("oneof"), ",") }
