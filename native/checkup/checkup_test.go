package checkup_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"abrowse/dia"
	"abrowse/internal/standin"
	"abrowse/internal/standin/standintest"
	"abrowse/native"
	"abrowse/native/checkup"
	"abrowse/safari"
)

func TestFindingsMatchTheApp(t *testing.T) {
	mac, err := standintest.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer mac.Close()
	worker := native.NewWorker(mac.Osascript)
	defer worker.Close()

	for name, c := range map[string]struct {
		dictionary native.Dictionary
		quirks     []standin.Quirk
		want       []string
		failures   int
	}{
		"dia":         {dia.Dictionary{}, []standin.Quirk{standin.Isolated, standin.NoByID}, []string{"isolated", "byId does not work", `as "a"`}, 0},
		"safari":      {safari.Dictionary{}, []standin.Quirk{standin.Frozen}, []string{"the page's", "no timer ran", "as a ", "CSP refused"}, 0},
		"scripts off": {dia.Dictionary{}, []standin.Quirk{standin.ScriptsOff}, []string{"quit Dia once", "error -10006"}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "safari" && runtime.GOOS != "linux" {
				t.Skip("the stand-in for Safari is WebKitGTK")
			}
			mac.SetQuirks(c.quirks...)
			findings, err := checkup.Run(t.Context(), worker, c.dictionary)
			report := fmt.Sprint(findings)
			if err != nil || strings.Count(report, " true}") != c.failures || mac.HasTabs() {
				t.Fatalf("%v; tab left open: %v; %s", err, mac.HasTabs(), report)
			}
			for _, words := range c.want {
				if !strings.Contains(report, words) {
					t.Errorf("no %q in %s", words, report)
				}
			}
		})
	}

	mac.SetQuirks(standin.NotInstalled)
	if _, err := checkup.Run(t.Context(), worker, dia.Dictionary{}); !errors.Is(err, checkup.ErrNotInstalled) {
		t.Fatal(err)
	}
}
