package browser_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"abrowse/browser"
	"abrowse/dia"
	"abrowse/internal/browsertest"
	"abrowse/internal/standin"
	"abrowse/internal/standin/standintest"
	"abrowse/native"
	"abrowse/safari"
)

// Dia and Safari run on the stand-in, with the quirks in ABROWSE_STAND_IN_QUIRKS.

var bareLacks = []need{crossOriginFrames, closedShadowRoots, realInput, sightOfTheLoad, heldDialogs, popups, devTools}

func init() {
	engines = append(engines, appEngine("dia", dia.Dictionary{}, 0))
	// WebKitGTK plays Safari.
	if runtime.GOOS == "linux" {
		webKit := appEngine("safari", safari.Dictionary{}, 1)
		// Its session ends when a page starts one.
		webKit.lacks = append([]need{viewTransitions}, bareLacks...)
		engines = append(engines, webKit)
	}
}

// appEngine takes every other row of a table, because the two apps share all but their dictionaries, and a row costs each a page load.
func appEngine(name string, dictionary native.Dictionary, half int) engine {
	open := func(t testing.TB) *browser.Browser {
		quirks, err := standin.ParseQuirks(os.Getenv("ABROWSE_STAND_IN_QUIRKS"))
		if err != nil {
			t.Fatal(err)
		}
		return sessionOn(t, borrowMac(t, quirks...), dictionary)
	}
	return engine{name: name, open: open, lacks: bareLacks, shares: func(row int) bool { return row%2 == half }, stop: closeMacs}
}

// newAppPage is newPage for a test of Dia and Safari alone, under the quirks.
func newAppPage(t *testing.T, quirks ...standin.Quirk) (*page, *standintest.Mac) {
	t.Helper()
	enrol(t)
	dictionary := map[string]native.Dictionary{"dia": dia.Dictionary{}, "safari": safari.Dictionary{}}[round.name]
	if dictionary == nil {
		t.Skip("for Dia and Safari")
	}
	mac := borrowMac(t, quirks...)
	return &page{t, sessionOn(t, mac, dictionary), browsertest.NewSite(t)}, mac
}

// A desktop has one focus, so tests that run side by side each borrow their own.
var idleMacs struct {
	sync.Mutex
	list []*standintest.Mac
}

func borrowMac(t testing.TB, quirks ...standin.Quirk) (mac *standintest.Mac) {
	idleMacs.Lock()
	defer idleMacs.Unlock()
	var err error
	if len(idleMacs.list) > 0 {
		mac, idleMacs.list = idleMacs.list[0], idleMacs.list[1:]
	} else if mac, err = standintest.Start(); err != nil {
		t.Fatal(err)
	}
	mac.SetQuirks(quirks...)
	t.Cleanup(func() {
		idleMacs.Lock()
		defer idleMacs.Unlock()
		idleMacs.list = append(idleMacs.list, mac)
	})
	return mac
}

func closeMacs(context.Context) (err error) {
	for _, mac := range idleMacs.list {
		err = errors.Join(err, mac.Close())
	}
	idleMacs.list = nil
	return err
}

func sessionOn(t testing.TB, mac *standintest.Mac, dictionary native.Dictionary) *browser.Browser {
	worker := native.NewWorker(mac.Osascript)
	// The stand-in starts its browser within the first event, which can take long on a busy machine.
	worker.Patience = time.Minute
	b := native.Launch(worker, dictionary, native.Options{}, browser.Settings{Timeout: 2 * time.Minute})
	t.Cleanup(func() {
		defer worker.Close()
		if err := b.Close(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return b
}
