package cli

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/alecthomas/kong"
)

// A grammar is the flags and arguments of one struct, with the values found for them so far.
type grammar struct {
	*kong.Kong
	given []givenFlag
	// into is the struct that fill sets. Kong has one of its own, so that it can serve again.
	into reflect.Value
}

// idleParsers has a pool of *kong.Kong for each type: in the daemon, building one is a tenth of a short command's time.
var idleParsers sync.Map

func parsersFor(t reflect.Type) *sync.Pool {
	pool, _ := idleParsers.LoadOrStore(t, &sync.Pool{New: func() any { return kong.Must(reflect.New(t).Interface(), kong.NoDefaultHelp()) }})
	return pool.(*sync.Pool)
}

// newGrammar takes a pointer to a struct. It cannot fail: a test builds every verb's.
func newGrammar(into any) *grammar {
	target := reflect.ValueOf(into).Elem()
	return &grammar{Kong: parsersFor(target.Type()).Get().(*kong.Kong), into: target}
}

// release lets another line have the parser, with nothing of this one in it.
func (g *grammar) release() {
	g.Model.Target.SetZero()
	for _, flag := range g.Model.Flags {
		flag.Set = false
	}
	for _, positional := range g.Model.Positional {
		positional.Set, positional.Active = false, false
	}
	parsersFor(g.into.Type()).Put(g.Kong)
}

func (g *grammar) flag(spelled string) *kong.Flag {
	for _, flag := range g.Model.Flags {
		if spelled == flag.Name || slices.Contains(flag.Aliases, spelled) {
			return flag
		}
	}
	return nil
}

// fill parses the flags that were gathered, and the arguments, into the struct.
func (g *grammar) fill(arguments []string) error {
	var args []string
	for _, flag := range g.given {
		if flag.missing {
			return errors.New("--" + flag.name + " needs a value")
		}
		args = append(args, "--"+flag.name+"="+flag.value)
	}
	for _, flag := range g.Model.Flags {
		// addSurroundings has read the environment already.
		flag.Tag.Envs = nil
	}
	_, err := g.Parse(slices.Concat(args, []string{"--"}, arguments))
	g.into.Set(g.Model.Target)
	return err
}
