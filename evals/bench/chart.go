package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// chart draws each row's advantage over the rival as a bar on a logarithmic
// scale, with a tick at its goal.
func chart(rows []row) string {
	const (
		width, top, rowHeight = 900, 48, 20
		even, decade          = 440, 170 // where a ratio of 1 lies, and the length of a factor of 10
	)
	rows = slices.DeleteFunc(rows, func(r row) bool { return !r.ran() || r.key == "scaling" })
	height := top + rowHeight*len(rows) + 10
	x := func(ratio float64) float64 { return even + decade*math.Log10(min(max(ratio, 0.3), 250)) }

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="10" y="18" font-weight="bold">Times better than the best rival. A tick marks the goal; an orange bar falls short of it, or of the rival.</text>
`, width, height)
	for _, ratio := range []float64{0.5, 1, 2, 5, 10, 20, 50, 100} {
		fmt.Fprintf(&svg, `<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle" fill="#666">%g×</text>`+"\n",
			x(ratio), top-4, height-6, top-8, ratio)
	}
	for i, r := range rows {
		y, end, colour := top+i*rowHeight, x(r.advantage()), "#2b7bba"
		if !r.reached() || (r.goal.factor == 0 && r.advantage() < 1) {
			colour = "#e08214"
		}
		fmt.Fprintf(&svg, `<text x="10" y="%d">%s</text>`, y+13, html.EscapeString(strings.ReplaceAll(r.work, "`", "")))
		fmt.Fprintf(&svg, `<path d="M%d %dH%.0f" stroke="%s" stroke-width="14"/>`, even, y+9, end, colour)
		tick := float64(even)
		if r.goal.factor > 0 {
			tick = x(r.goal.advantage())
			fmt.Fprintf(&svg, `<path d="M%.0f %dv18" stroke="#000" stroke-width="2"/>`, tick, y)
		}
		fmt.Fprintf(&svg, `<text x="%.0f" y="%d">%.1f×</text>`+"\n", max(end, even, tick)+6, y+13, r.advantage())
	}
	return svg.String() + "</svg>\n"
}
