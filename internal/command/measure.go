package command

import (
	"context"
	"fmt"
	"math"
	"strings"

	"abrowse/browser"
	"abrowse/internal/basic"
)

const groupMeasure = "Measure"

// Visit is the input of a command that can open a page first.
type Visit struct {
	URL string `json:"url,omitzero" arg:"" optional:"" help:"An address to open first."`
}

type vitalsData struct {
	URL  string   `json:"url"`
	TTFB *float64 `json:"ttfb"`
	FCP  *float64 `json:"fcp"`
	LCP  *lcpData `json:"lcp"`
	CLS  clsData  `json:"cls"`
	INP  *float64 `json:"inp"`
	// Vitals has the ratings and the causes.
	Vitals map[string]browser.Vital `json:"vitals"`
}

type lcpData struct {
	StartTime float64 `json:"startTime"`
	Size      float64 `json:"size"`
	Element   string  `json:"element"`
	URL       *string `json:"url"`
}

type clsData struct {
	Score   float64               `json:"score"`
	Entries []browser.LayoutShift `json:"entries"`
}

type metricsData struct {
	Metrics map[string]float64 `json:"metrics"`
}

func init() {
	declare(Spec{Name: "vitals", Aliases: []string{"web-vitals"}, Group: groupMeasure, Effect: Navigates, Summary: "Show the page's Web Vitals, and the elements behind them.", Example: "vitals"}, vitals)
	declare(Spec{Name: "metrics", Group: groupMeasure, Effect: Reads, Summary: "Show the page's memory, nodes, listeners and time spent.", Example: "metrics"}, metrics)
}

func (c *Call) visit(ctx context.Context, in Visit) (err error) {
	if in.URL != "" {
		// Through the command, so that whatever judges or records a navigation sees this one.
		_, err = c.invoke(ctx, Lookup("open"), &Open{URL: in.URL})
	}
	return err
}

func vitals(ctx context.Context, c *Call, in Visit) (Result, error) {
	if err := c.visit(ctx, in); err != nil {
		return Result{}, err
	}
	all, err := c.Browser.Vitals(ctx)
	if err != nil {
		return Result{}, err
	}
	valueOf := func(name string) *float64 {
		if vital, ok := all[name]; ok {
			return new(math.Round(vital.Value*10) / 10)
		}
		return nil
	}
	data := vitalsData{URL: c.address(ctx), TTFB: valueOf("TTFB"), FCP: valueOf("FCP"), INP: valueOf("INP"), CLS: clsData{all["CLS"].Value, all["CLS"].Shifts}, Vitals: all}
	if lcp, ok := all["LCP"]; ok {
		if data.LCP = (&lcpData{StartTime: lcp.Value, Size: lcp.Size, Element: lcp.Element}); lcp.URL != "" {
			lcp.URL = short(c.Browser.Hider().Addresses(lcp.URL), 200)
			all["LCP"], data.LCP.URL = lcp, &lcp.URL
		}
	}
	var lines []string
	for _, name := range []string{"TTFB", "FCP", "LCP", "CLS", "INP"} {
		lines = append(lines, vitalText(name, all[name]))
	}
	return Result{PageText: strings.Join(lines, "\n"), Data: data}, nil
}

func vitalText(name string, vital browser.Vital) string {
	text := fmt.Sprintf("%s %.0f ms (%s)", name, vital.Value, vital.Rating)
	switch {
	case vital.Rating == "" && name == "INP":
		return "INP: none until something is clicked or typed"
	case vital.Rating == "":
		return name + ": none, as the page has not finished loading or has painted nothing"
	case name == "CLS":
		text = fmt.Sprintf("CLS %.3f (%s)", vital.Value, vital.Rating)
	}
	if vital.Element != "" {
		text += ": " + basic.Squeeze(vital.Element+" "+refMark(vital.Ref)+" "+vital.URL)
	}
	for _, part := range vital.Parts {
		if part.Ms >= 1 {
			text += fmt.Sprintf("; %s %.0f", part.Name, part.Ms)
		}
	}
	return text
}

func refMark(ref string) string {
	if ref == "" {
		return ""
	}
	return "[ref=" + ref + "]"
}

func metrics(ctx context.Context, c *Call, _ None) (Result, error) {
	m, err := browser.Use(ctx, c.Browser, "performance metrics", func(ctx context.Context, meter browser.Meter) (map[string]float64, error) {
		return meter.Metrics(ctx)
	})
	return Result{Data: metricsData{m}, Said: fmt.Sprintf(
		"Now: %s of JavaScript heap, %.0f nodes, %.0f event listeners, %.0f documents.\n"+
			"Since the first `metrics` on this page: %.0f ms of tasks, of which scripts %.0f ms, %.0f layouts %.0f ms, and %.0f style recalculations %.0f ms.",
		byteSize(m["JSHeapUsedSize"]), m["Nodes"], m["JSEventListeners"], m["Documents"],
		1000*m["TaskDuration"], 1000*m["ScriptDuration"], m["LayoutCount"], 1000*m["LayoutDuration"], m["RecalcStyleCount"], 1000*m["RecalcStyleDuration"],
	)}, err
}
