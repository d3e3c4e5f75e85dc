package cli

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"

	"abrowse/internal/command"
)

// A verb is a declared command, or a program that runs in this process.
type verb struct {
	command.Spec
	input      reflect.Type
	local      func(ctx context.Context, run *invocation, input any) (exitCode int)
	alwaysJSON bool
	// onlySends is set for a program whose one effect is a request, so that the daemon can run it.
	onlySends bool
	// detached is set for a verb that takes nothing from the environment or a config file.
	detached bool
}

const groupPrograms = "Set-up and other front ends"

var programs []*verb

// program declares a verb that needs no daemon, or that talks to one in its own way.
func program[Input any](spec command.Spec, local func(context.Context, *invocation, Input) int) *verb {
	declared := &verb{Spec: spec, input: reflect.TypeFor[Input](), local: func(ctx context.Context, run *invocation, input any) int {
		return local(ctx, run, *input.(*Input))
	}}
	programs = append(programs, declared)
	return declared
}

func allVerbs() []*verb { return slices.Clone(declaredVerbs()) }

var declaredVerbs = sync.OnceValue(func() []*verb {
	verbs := slices.Clone(programs)
	for _, each := range command.All() {
		// A command without a group is for another front end.
		if each.Group != "" {
			verbs = append(verbs, &verb{Spec: each.Spec, input: each.Input})
		}
	}
	return verbs
})

// findVerb returns the verb with the longest name that the words begin with, and the count of its words.
func findVerb(words []string) (found *verb, length int) {
	for _, each := range declaredVerbs() {
		for _, name := range each.names() {
			if count := matchedWords(name, words); count > length {
				found, length = each, count
			}
		}
	}
	return found, length
}

func (v *verb) names() []string { return append([]string{v.Name}, v.Aliases...) }

// matchedWords counts the words of a name if the words begin with it, and is 0 if not.
func matchedWords(name string, words []string) int {
	if count := strings.Count(name, " ") + 1; count <= len(words) && strings.EqualFold(name, strings.Join(words[:count], " ")) {
		return count
	}
	return 0
}

// verbsBelow returns the verbs whose names go on after these words.
func verbsBelow(start string) []*verb {
	return slices.DeleteFunc(allVerbs(), func(v *verb) bool { return v.Group == "" || !strings.HasPrefix(v.Name, start+" ") })
}

func beginsCommand(word string) bool {
	found, _ := findVerb([]string{word})
	return found != nil || len(verbsBelow(strings.ToLower(word))) > 0 || refuseLeftOutVerb([]string{word}, 0) != nil
}

// habits are what people and models type after using other tools.
var habits = map[string]string{
	"visit": "open", "go": "open", "title": "get title", "url": "get url", "text": "get text", "html": "get html", "tabs": "tab list",
	"evaluate": "eval", "js": "eval", "refresh": "reload", "sleep": "wait", "logs": "console", "resize": "set viewport", "viewport": "set viewport",
}

func unknownVerb(words []string) error {
	first := strings.ToLower(words[0])
	if looksLikeFlag(words[0]) {
		return unknownFlag(words[0], newGrammar(&globals{}))
	}
	var names, rests []string
	for _, each := range verbsBelow(first) {
		names, rests = append(names, each.Name), append(rests, each.Name[len(first)+1:])
	}
	switch {
	case len(names) > 0 && len(words) == 1:
		return misuse("missing_arguments", "%s is followed by one of: %s.", first, strings.Join(rests, ", "))
	case len(names) > 0:
		return misuse("unknown_subcommand", "%s is followed by one of: %s.%s", first, strings.Join(rests, ", "), didYouMean(first+" "+words[1], names))
	}
	for _, each := range allVerbs() {
		if start, _, _ := strings.Cut(each.Name, " "); each.Group != "" {
			names = append(names, start)
		}
	}
	hint := didYouMean(first, names)
	if meant, ok := habits[first]; ok {
		hint = didYouMean(meant, []string{meant})
	}
	return misuse("unknown_command", "There is no command %.60q.%s Run `abrowse --help` for the list.", words[0], hint)
}
