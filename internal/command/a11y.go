package command

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"abrowse/browser"
)

// a11yInput is the input of a11y.
type a11yInput struct {
	Visit
	Tags     string `json:"tags,omitzero" placeholder:"LIST" help:"Only the rules with these axe-core tags, such as wcag2a,wcag2aa."`
	Selector string `json:"selector,omitzero" short:"s" placeholder:"TARGET" help:"Only this element."`
}

type auditData struct {
	URL string `json:"url"`
	browser.Audit
}

const maxShownOffenders = 5

func init() {
	declare(Spec{Name: "a11y", Group: groupMeasure, Effect: Navigates, Summary: "Check accessibility with axe-core, and give refs for the elements at fault.", Example: "a11y --tags wcag2a,wcag2aa"}, a11y)
}

func a11y(ctx context.Context, c *Call, in a11yInput) (Result, error) {
	if err := c.visit(ctx, in.Visit); err != nil {
		return Result{}, err
	}
	audit, err := c.Browser.Audit(ctx, browser.AuditOptions{Tags: listOf(in.Tags), Scope: optionalTarget(in.Selector)})
	if err != nil {
		return Result{}, err
	}
	hider := c.Browser.Hider()
	for _, finding := range slices.Concat(audit.Violations, audit.Incomplete) {
		for i, node := range finding.Nodes {
			finding.Nodes[i].HTML, finding.Nodes[i].Target = hider.Text(node.HTML), []byte(hider.Addresses(string(node.Target)))
		}
	}
	gravity := func(f browser.Finding) int {
		return slices.Index([]string{"minor", "moderate", "serious", "critical"}, f.Impact)
	}
	slices.SortStableFunc(audit.Violations, func(a, b browser.Finding) int { return gravity(b) - gravity(a) })
	var lines []string
	for _, finding := range audit.Violations {
		lines = append(lines, findingText(finding)...)
	}
	for _, finding := range audit.Incomplete {
		lines = append(lines, fmt.Sprintf("to check by eye: %s (%s)", finding.ID, counted(finding.NodeCount, "element")))
	}
	result := Result{
		Said:     fmt.Sprintf("%s broken, %d passed.", counted(audit.Counts.Violations, "rule"), audit.Counts.Passes),
		PageText: strings.Join(lines, "\n"), Data: auditData{c.address(ctx), audit},
	}
	if audit.SkippedFrames > 0 {
		result.Notes = []string{"Not checked, for want of an answer: " + counted(audit.SkippedFrames, "frame") + "."}
	}
	return result, nil
}

func findingText(finding browser.Finding) []string {
	lines := []string{fmt.Sprintf("%s (%s): %s", finding.ID, finding.Impact, finding.Help)}
	for _, node := range finding.Nodes[:min(len(finding.Nodes), maxShownOffenders)] {
		lines = append(lines, "  - "+strings.TrimSpace(short(node.HTML, 120)+" "+refMark(node.Ref)))
		// With one way to fix it, the summary has the facts, such as the colours and their contrast.
		if ways := strings.Split(node.FailureSummary, "\n"); len(ways) == 2 && strings.ContainsAny(ways[1], "0123456789") {
			lines = append(lines, "    "+short(ways[1], 220))
		}
	}
	if more := finding.NodeCount - maxShownOffenders; more > 0 {
		lines = append(lines, fmt.Sprintf("  - … %d more", more))
	}
	return lines
}
