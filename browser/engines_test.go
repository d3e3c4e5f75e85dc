package browser_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

// This is the conformance suite: the package's tests run once for each engine,
// and newPage gives a session on the engine of the round.
//
//	go test ./browser -run Click -engines chromium,safari
var chosenEngines = flag.String("engines", "", "the engines to test, separated by commas; the default is all")

// A need is what a test asks of an engine beyond the Driver interface. Give it to newPage.
type need string

const (
	crossOriginFrames need = "cross-origin frames"
	closedShadowRoots need = "closed shadow roots and ElementInternals"
	realInput         need = "trusted input, and the browser's own pickers"
	sightOfTheLoad    need = "sight of what a page does before the script arrives"
	heldDialogs       need = "dialogs that stay open until they are answered"
	popups            need = "popups that know their opener"
	viewTransitions   need = "view transitions"
	devTools          need = "what only the DevTools protocol offers"
)

type engine struct {
	name string
	// open gives a session that ends with the test.
	open  func(testing.TB) *browser.Browser
	lacks []need
	// shares, if set, picks the engine's rows of each table of trials, unless -engines names it.
	shares func(row int) bool
	// stop ends what the engine's sessions shared, if anything.
	stop func(context.Context) error
}

var engines = []engine{{name: "chromium", open: browsertest.Chromium}}

func (e engine) takes(row int) bool { return e.shares == nil || *chosenEngines != "" || e.shares(row) }

// round is the engine under test.
var round engine

func TestMain(m *testing.M) { browsertest.Main(rounds{m}) }

type rounds struct{ *testing.M }

func (r rounds) Run() (code int) {
	flag.Parse()
	wanted := strings.Fields(strings.ReplaceAll(*chosenEngines, ",", " "))
	for _, name := range wanted {
		if !slices.ContainsFunc(engines, func(e engine) bool { return e.name == name }) {
			fmt.Println("no engine is named", name)
			return 2
		}
	}
	for _, round = range engines {
		if len(wanted) > 0 && !slices.Contains(wanted, round.name) {
			continue
		}
		fmt.Println("engine:", round.name)
		code = max(code, r.M.Run())
		narrowToConformance()
		if round.stop == nil {
			continue
		}
		if err := round.stop(context.Background()); err != nil {
			fmt.Println(err)
			code = 1
		}
	}
	return code
}

// conforming are the names of the tests that have asked for a session.
var conforming sync.Map

func enrol(t *testing.T) {
	name, _, _ := strings.Cut(t.Name(), "/")
	conforming.Store(name, true)
}

// narrowToConformance leaves the tests that ask for no session out of the rounds after the first.
var narrowToConformance = sync.OnceFunc(func() {
	var names []string
	for name := range conforming.Range {
		names = append(names, name.(string))
	}
	run := flag.Lookup("test.run").Value
	_, subtests, _ := strings.Cut(run.String(), "/")
	_ = run.Set("^(" + strings.Join(names, "|") + ")$/" + subtests)
})

// has reports whether the engine of the round meets a need, for a test that checks more where it does.
func has(wanted need) bool { return !slices.Contains(round.lacks, wanted) }

// openSession skips the test on an engine that lacks one of its needs.
func openSession(t *testing.T, needs ...need) *browser.Browser {
	t.Helper()
	enrol(t)
	for _, wanted := range needs {
		if !has(wanted) {
			t.Skipf("%s lacks %s", round.name, wanted)
		}
	}
	return round.open(t)
}
