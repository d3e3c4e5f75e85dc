package debugtest

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"abrowse/internal/browsertest"
)

func TestVitalsAndProfilesFindTheShiftAndTheSlowHandler(t *testing.T) {
	d := newDeveloper(t)
	d.holds(d.run("vitals", d.Origin+"/bakery/"), "TTFB", "INP: none")
	d.run("wait", "--text", "Two for one")
	d.refused("not_recording", "profiler", "stop")
	d.run("profiler", "start")
	d.refused("already_recording", "trace", "start")
	d.run("metrics")
	d.run("click", "#sort")
	d.refused("permission_denied", "profiler", "stop", unwritable("a.json"))
	profile := d.run("profiler", "stop", "profile.json")
	if d.holds(profile, "long task"); d.find(profile, `ms in (\S+)`) != "comparePrices" {
		t.Error(profile)
	}
	var counters struct{ Metrics map[string]float64 }
	if d.data(&counters, "metrics"); counters.Metrics["ScriptDuration"] < 0.25 || counters.Metrics["Nodes"] < 20 {
		t.Error(counters)
	}

	var found struct {
		INP    float64
		CLS    struct{ Score float64 }
		LCP    struct{ StartTime float64 }
		Vitals map[string]struct{ Element, Ref, Rating string }
	}
	// The browser times an interaction only once its frame is on the screen.
	browsertest.Eventually(t, "an INP", func() bool { d.data(&found, "vitals"); return found.INP > 0 })
	if inp := found.Vitals["INP"]; found.INP < 290 || inp.Element != "#sort" || inp.Ref == "" || inp.Rating == "good" ||
		found.CLS.Score < 0.1 || found.Vitals["CLS"].Element == "" || found.LCP.StartTime == 0 {
		t.Errorf("%+v", found)
	}

	d.run("trace", "start")
	d.run("open", d.Origin+"/bakery/?token=planted")
	d.run("trace", "stop", "trace.json")
	var trace struct {
		Events []struct {
			Name string `json:"name"`
		} `json:"traceEvents"`
	}
	if err := json.Unmarshal([]byte(d.file("trace.json")), &trace); err != nil || len(trace.Events) == 0 {
		t.Error("the trace has no events:", err)
	}
	// DevTools finds the page by the first of these.
	d.holds(d.file("trace.json"), `"TracingStartedInBrowser"`, `"navigationStart"`, `"ResourceSendRequest"`, `"Layout"`)
	d.lacks(d.file("trace.json"), "=planted")
}

func TestAnAuditGivesRefsThatWork(t *testing.T) {
	d := newDeveloper(t)
	report := d.run("a11y", d.Origin+"/bakery/")
	d.holds(report, "2 rules broken", "color-contrast (serious)", "#bbbbbb")
	if id := d.box.OK("get", "attr", d.find(report, `button-name \(critical\).*\n.*ref=(e\d+)`), "id")["value"]; id != "basket" {
		t.Errorf("the ref is that of %v", id)
	}
	d.holds(d.run("a11y", "--selector", "#hours"), "1 rule broken")
	d.lacks(d.run("a11y", "--tags", "WCAG2A"), "color-contrast")
	d.holds(d.refused("invalid_input", "a11y", "--tags", "wcag9"), "wcag2aa")

	d.Page("/near", `<img id=near src=a.png>`)
	d.Page("/far", `<main><h1>Far</h1><img id=far src=a.png></main>`)
	d.show(`<script>window.axe = 'own'; window.define = () => log.push('define')</script><input type=password value=planted><input type=password>
		<div id=host><template shadowrootmode=open><img id=shadow src=a.png></template></div>
		<iframe title=near src=/near></iframe><iframe title=far src="` + d.Other + `/far"></iframe>`)
	report = d.run("a11y")
	for _, id := range []string{"shadow", "near", "far"} {
		if got := d.box.OK("get", "attr", d.find(report, `<img id="`+id+`".*ref=(e\d+)`), "id")["value"]; got != id {
			t.Errorf("the ref for %s is that of %v", id, got)
		}
	}
	d.lacks(report+d.run("--json", "a11y"), "planted", "page-has-heading-one")
	for _, scope := range []string{"#host >>> img", "[title=near] >>> img"} {
		if report = d.run("a11y", "-s", scope, "--tags", "wcag2a"); strings.Count(report, "<img") != 1 {
			t.Error(report)
		}
	}
	d.expect("[axe, log.length]", "own,0")
}

func TestRawCommandsStayWithinTheTab(t *testing.T) {
	d := newDeveloper(t)
	d.show("")
	d.run("cdp", "Emulation.setTimezoneOverride", `{"timezoneId": "Asia/Tokyo"}`)
	d.expect("new Date().getTimezoneOffset()", "-540")
	d.holds(d.file(d.box.OK("--max-output", "1000", "cdp", "Runtime.evaluate", `{"expression": "'y'.repeat(2000)"}`)["path"].(string)), "yyyy")
	d.holds(d.refused("invalid_input", "cdp", "Page.nothing"), "wasn't found")
	d.refused("invalid_input", "cdp", "Page.reload", "[1]")
	d.refused("permission_denied", "cdp", "Target.getTargets")
	d.refused("permission_denied", "cdp", "Fetch.disable")
}
