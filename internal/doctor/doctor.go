// Package doctor checks an installation, and says what to do about each fault.
// Each check is a file that calls register. It changes nothing unless it is
// asked to fix, and then only what abrowse itself has left behind.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"abrowse/internal/session"
)

// Flags are those of the doctor command. A check that runs only on request adds its flag here.
type Flags struct {
	Fix     bool `help:"Repair what can be repaired: remove leftovers and tighten permissions."`
	Quick   bool `help:"Do not start a browser."`
	Native  bool `help:"Also try Dia and Safari, each in a tab of its own. This starts them if they are not running."`
	Offline bool `help:"Accepted for agent-browser's scripts: no check uses the network."`
}

// A Request is what the checks go by.
type Request struct {
	Flags
	// Binding is the launch options that a session would get.
	Binding session.Binding
}

// A Status says how a check came out. Only Fail makes the doctor fail.
type Status string

// The statuses.
const (
	Pass Status = "pass"
	Info Status = "info"
	Warn Status = "warn"
	Fail Status = "fail"
)

// A Finding is one line of the report. It holds no word from a page.
type Finding struct {
	// ID is stable, such as "browser.found".
	ID string `json:"id"`
	// Category is filled in from the check.
	Category string `json:"category"`
	Status   Status `json:"status"`
	Message  string `json:"message"`
	// Remedy is what a person can do. Every Warn and Fail has one, or a repair.
	Remedy string `json:"fix,omitzero"`
	// repair is what --fix does about it.
	repair func() error
}

type check struct {
	// order places the check's category in the report.
	order    int
	category string
	run      func(context.Context, Request) []Finding
}

var checks []check

func register(order int, category string, run func(context.Context, Request) []Finding) {
	checks = append(checks, check{order, category, run})
}

// A Report is all that was found.
type Report struct {
	Checks  []Finding `json:"checks"`
	Fixed   []string  `json:"fixed"`
	Summary struct {
		Pass int `json:"pass"`
		Warn int `json:"warn"`
		Fail int `json:"fail"`
	} `json:"summary"`
}

// Run runs every check in turn.
func Run(ctx context.Context, request Request) (report Report) {
	for _, each := range slices.SortedFunc(slices.Values(checks), func(a, b check) int { return a.order - b.order }) {
		for _, finding := range each.run(ctx, request) {
			finding.Category = each.category
			report.add(finding, request.Fix)
		}
	}
	return report
}

func (r *Report) add(finding Finding, fix bool) {
	if finding.repair != nil && !fix {
		finding.Remedy = cmp.Or(finding.Remedy, "Run `abrowse doctor --fix`.")
	} else if finding.repair != nil {
		if err := finding.repair(); err != nil {
			finding.Remedy = fmt.Sprintf("The repair failed (%v). Do it by hand.", err)
		} else {
			r.Fixed = append(r.Fixed, finding.Message)
			finding.Status, finding.Message, finding.Remedy = Pass, "Fixed: "+finding.Message, ""
		}
	}
	switch finding.Status {
	case Pass:
		r.Summary.Pass++
	case Warn:
		r.Summary.Warn++
	case Fail:
		r.Summary.Fail++
	case Info:
	}
	r.Checks = append(r.Checks, finding)
}

func (r Report) String() string {
	var text strings.Builder
	for i, finding := range r.Checks {
		if i == 0 || finding.Category != r.Checks[i-1].Category {
			text.WriteString(finding.Category + "\n")
		}
		fmt.Fprintf(&text, "  %s  %s\n", finding.Status, finding.Message)
		if finding.Remedy != "" {
			fmt.Fprintf(&text, "        → %s\n", finding.Remedy)
		}
	}
	fmt.Fprintf(&text, "\nPassed: %d. Warnings: %d. Failed: %d.", r.Summary.Pass, r.Summary.Warn, r.Summary.Fail)
	return text.String()
}
