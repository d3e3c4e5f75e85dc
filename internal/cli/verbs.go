package cli

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"abrowse/internal/command"
)

// A verb is a declared command, or a program that runs in this process.
type verb struct {
	command.Spec
	input      reflect.Type
	local      func(ctx context.Context, run *invocation, input any) (exitCode int)
	alwaysJSON bool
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

func allVerbs() []*verb {
	verbs := slices.Clone(programs)
	for _, each := range command.All() {
		// A command without a group is for another front end.
		if each.Group != "" {
			verbs = append(verbs, &verb{Spec: each.Spec, input: each.Input})
		}
	}
	return verbs
}

// findVerb returns the verb with the longest name that the words begin with, and the count of its words.
func findVerb(words []string) (found *verb, length int) {
	for _, each := range allVerbs() {
		for _, name := range append([]string{each.Name}, each.Aliases...) {
			count := strings.Count(name, " ") + 1
			if count > length && count <= len(words) && strings.EqualFold(name, strings.Join(words[:count], " ")) {
				found, length = each, count
			}
		}
	}
	return found, length
}

func unknownVerb(words []string) error {
	var below []string
	for _, each := range allVerbs() {
		if rest, ok := strings.CutPrefix(each.Name, strings.ToLower(words[0])+" "); ok {
			below = append(below, rest)
		}
	}
	if len(below) > 0 {
		return invalid("%s is followed by one of: %s.", words[0], strings.Join(below, ", "))
	}
	return invalid("There is no command %.60q. Run `abrowse --help` for the list.", words[0])
}
