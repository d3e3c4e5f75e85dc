package browser_test

import (
	"context"
	"os"
	"runtime"
	"sync"
	"testing"

	"abrowse/browser"
	"abrowse/dia"
	"abrowse/internal/standin"
	"abrowse/internal/standin/standintest"
	"abrowse/native"
	"abrowse/safari"
)

// Dia and Safari run on the stand-in, with the quirks in ABROWSE_STAND_IN_QUIRKS.

var bareLacks = []need{crossOriginFrames, closedShadowRoots, realInput, sightOfTheLoad, heldDialogs, popups, devTools}

func init() {
	engines = append(engines, appEngine("dia", dia.Dictionary{}))
	// WebKitGTK plays Safari.
	if runtime.GOOS == "linux" {
		engines = append(engines, appEngine("safari", safari.Dictionary{}))
	}
}

func appEngine(name string, dictionary native.Dictionary) engine {
	var mac *standintest.Mac
	start := sync.OnceValue(func() error {
		quirks, err := standin.ParseQuirks(os.Getenv("ABROWSE_STAND_IN_QUIRKS"))
		if err == nil {
			mac, err = standintest.Start(quirks...)
		}
		return err
	})
	open := func(t testing.TB) *browser.Browser {
		if err := start(); err != nil {
			t.Fatal(err)
		}
		worker := native.NewWorker(mac.Osascript)
		b := browser.New(func(context.Context) (browser.Driver, error) {
			return native.NewDriver(worker, dictionary, native.Options{}), nil
		}, browser.Settings{})
		t.Cleanup(func() {
			defer worker.Close()
			if err := b.Close(context.Background()); err != nil {
				t.Error(err)
			}
		})
		return b
	}
	return engine{name: name, open: open, lacks: bareLacks, stop: func(context.Context) error {
		if mac == nil {
			return nil
		}
		return mac.Close()
	}}
}
