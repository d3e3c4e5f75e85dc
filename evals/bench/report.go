package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"abrowse/evals/rig"
)

// A goal bounds abrowse's figure against another. Lower figures are better. The zero value is for a row that only informs.
type goal struct {
	factor float64
	// ceiling reads "at most factor times theirs" instead of "factor times better".
	ceiling bool
}

func timesBetter(factor float64) goal { return goal{factor: factor} }
func atMost(factor float64) goal      { return goal{factor: factor, ceiling: true} }

// advantage is the least that theirs divided by ours may be.
func (g goal) advantage() float64 {
	if g.ceiling {
		return 1 / g.factor
	}
	return g.factor
}

// A row compares abrowse with one other figure.
type row struct {
	key, work string
	// unit is empty for milliseconds.
	unit         string
	ours, theirs figure
	// all has every figure, where ours is the slowest interface's and theirs the fastest rival's.
	all  []figure
	goal goal
}

func (r row) ran() bool          { return r.ours.err == nil && r.theirs.err == nil }
func (r row) advantage() float64 { return r.theirs.value / r.ours.value }
func (r row) reached() bool      { return r.ran() && r.advantage() >= r.goal.advantage() }

func (r row) markdown() string {
	ratio, goal, verdict := fmt.Sprintf("%.1f× better", r.advantage()), fmt.Sprintf("%g×", r.goal.factor), "**no**"
	if r.goal.ceiling || r.advantage() < 1 {
		ratio = fmt.Sprintf("%.2f× as much", 1/r.advantage())
	}
	if r.goal.ceiling {
		goal = "at most " + goal
	}
	if r.goal.factor == 0 {
		goal, verdict = "none", ""
	} else if r.reached() {
		verdict = "yes"
	} else if !r.ran() {
		ratio, verdict = "", "not run"
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %s | %s |\n",
		r.work, r.ours.format(r.unit), r.theirs.tool, r.theirs.format(r.unit), ratio, goal, verdict)
}

func (f figure) format(unit string) string {
	switch {
	case f.err != nil:
		cause, _, _ := strings.Cut(strings.ReplaceAll(f.err.Error(), "|", "/"), "\n")
		return fmt.Sprintf("%.100s", cause)
	case unit == "" && f.value < 100:
		return fmt.Sprintf("%.1f ms", f.value)
	}
	return fmt.Sprintf("%.0f %s", f.value, cmp.Or(unit, "ms"))
}

// A report is the rows, and the further tables that follow them.
type report struct {
	rows   []row
	tables []string
}

func (r *report) add(added row) { r.rows = append(r.rows, added) }

func (r *report) sortedRows() []row {
	return slices.SortedStableFunc(slices.Values(r.rows), func(a, b row) int {
		return cmp.Compare(slices.Index(rowKeys, a.key), slices.Index(rowKeys, b.key))
	})
}

func (r *report) markdown() string {
	var goals, all strings.Builder
	var columns []string
	for _, row := range r.sortedRows() {
		goals.WriteString(row.markdown())
		for _, each := range row.all {
			if !slices.Contains(columns, each.tool) {
				columns = append(columns, each.tool)
			}
		}
	}
	for _, row := range r.sortedRows() {
		if len(row.all) > 0 {
			cells := make([]string, len(columns))
			for _, each := range row.all {
				cells[slices.Index(columns, each.tool)] = each.format(row.unit)
			}
			fmt.Fprintf(&all, "| %s | %s |\n", row.work, strings.Join(cells, " | "))
		}
	}
	tables := slices.Clone(r.tables)
	if goals.Len() > 0 {
		tables = slices.Insert(tables, 0, "| Work | abrowse | Against | Its figure | Ratio | Goal | Reached |\n|---|--:|---|--:|--:|--:|---|\n"+goals.String())
	}
	if all.Len() > 0 {
		tables = append(tables, fmt.Sprintf("| Every interface and rival | %s |\n|---|%s\n%s", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)), &all))
	}
	return strings.Join(tables, "\n")
}

// conditions says what the figures were measured on.
func conditions(took time.Duration) string {
	chromium, _ := rig.Chromium() // The run would not have begun without it.
	version, _ := exec.Command(chromium, "--version").Output()
	return fmt.Sprintf("Measured on %s/%s with %d cores and %s, in %s.",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), strings.TrimSpace(string(version)), took.Round(time.Second))
}

// writeDocs replaces the results in docs/performance.md, and its chart.
func writeDocs(root, tables, chart string) error {
	const begin, end = "<!-- results -->\n", "<!-- end of results -->"
	path := filepath.Join(root, "docs", "performance.md")
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, hasBegin := strings.Cut(string(page), begin)
	_, after, hasEnd := strings.Cut(rest, end)
	if !hasBegin || !hasEnd {
		return fmt.Errorf("%s lacks the markers %q and %q", path, begin, end)
	}
	if err := os.WriteFile(filepath.Join(root, "docs", "performance.svg"), []byte(chart), 0o644); err != nil {
		return err
	}
	results := "\n![How many times better abrowse does than its best rival, row by row](performance.svg)\n\n" + tables + "\n"
	return os.WriteFile(path, []byte(before+begin+results+end+after), 0o644)
}
