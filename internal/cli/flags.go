package cli

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
)

// A givenFlag is a flag under its long name, with its value.
type givenFlag struct {
	name, value string
	// missing is set if the line ended where the value should be.
	missing bool
	// owner is nil for a flag of agent-browser's that no grammar has.
	owner *grammar
}

func hasFlag(flags []givenFlag, name string) bool {
	return slices.ContainsFunc(flags, func(flag givenFlag) bool { return flag.name == name })
}

// takeFlags sorts arguments into known flags and the rest. agent-browser allows
// flags anywhere, `--headed false`, and text that begins with a dash.
//
// A flag with the tag bare:"VALUE" may stand without a value, and then has that one.
func takeFlags(args []string, onlyLeading bool, grammars ...*grammar) (flags []givenFlag, rest []string) {
	for i := 0; i < len(args); i++ {
		spelled, value, hasValue := strings.Cut(args[i], "=")
		flag, declared, known := identify(spelled, grammars)
		if args[i] == "--" || (!known && onlyLeading) {
			return flags, append(rest, args[i:]...)
		}
		if !known {
			rest = append(rest, args[i])
			continue
		}
		next := args[i+1:]
		switch {
		case hasValue:
		case declared != nil && declared.IsBool(), declared == nil && leftOutFlag(spelled).isSwitch:
			if value = "true"; len(next) > 0 && (next[0] == "true" || next[0] == "false") {
				value, i = next[0], i+1
			}
		case declared != nil && declared.Tag.Has("bare") && spelled == "--"+declared.Name && (!onlyLeading || len(next) == 0 || strings.HasPrefix(next[0], "-") || beginsCommand(next[0])):
			value = declared.Tag.Get("bare")
		case len(next) > 0:
			value, i = next[0], i+1
		default:
			flag.missing = true
		}
		flag.value = value
		flags = append(flags, flag)
	}
	return flags, rest
}

func identify(spelled string, grammars []*grammar) (_ givenFlag, declared *kong.Flag, known bool) {
	if !strings.HasPrefix(spelled, "-") {
		return givenFlag{}, nil, false
	}
	long, isLong := strings.CutPrefix(spelled, "--")
	for _, g := range grammars {
		if declared = g.flag(long); !isLong {
			declared = nil
		}
		if at := slices.IndexFunc(g.Model.Flags, func(flag *kong.Flag) bool { return flag.Short != 0 && spelled == "-"+string(flag.Short) }); at >= 0 {
			declared = g.Model.Flags[at]
		}
		if declared != nil {
			return givenFlag{name: declared.Name, owner: g}, declared, true
		}
	}
	if foreign := leftOutFlag(spelled); foreign != nil {
		return givenFlag{name: foreign.flag}, nil, true
	}
	return givenFlag{}, nil, false
}

// positionals refuses what looks like a flag, so that none is ever typed into a page or ignored. Text after -- is safe.
func positionals(words []string, grammars ...*grammar) ([]string, error) {
	for i, word := range words {
		if word == "--" {
			return slices.Concat(words[:i], words[i+1:]), nil
		}
		if looksLikeFlag(word) {
			return nil, unknownFlag(word, grammars...)
		}
	}
	return words, nil
}

func looksLikeFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	long := strings.HasPrefix(name, "--") && len(name) > 2 && name[2] != '-'
	return (long || len(word) == 2 && word[0] == '-' && word[1] != '-') && strings.Trim(strings.ToLower(name), "-abcdefghijklmnopqrstuvwxyz") == ""
}

func unknownFlag(word string, grammars ...*grammar) error {
	name, _, _ := strings.Cut(word, "=")
	var known []string
	for _, g := range grammars {
		for _, flag := range g.Model.Flags {
			known = append(known, "--"+flag.Name)
		}
	}
	return invalid("This command has no flag %.60s.%s If it is text, put -- before it.", name, didYouMean(name, known))
}

// didYouMean returns a sentence, with a space before it, or "" if nothing is near.
func didYouMean(typed string, known []string) string {
	best, least := "", min(len(strings.TrimLeft(typed, "-"))/2, 2)+1
	typed = strings.ToLower(typed[:min(len(typed), 100)])
	for _, each := range known {
		if distance := levenshtein.ComputeDistance(typed, each); distance < least {
			best, least = each, distance
		}
	}
	if best == "" {
		return ""
	}
	return " Did you mean `" + best + "`?"
}
