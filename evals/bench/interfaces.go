package main

import (
	"context"
	"fmt"

	"abrowse/evals/site"
)

// interfaceTable times the opening of a page, which has no goal, through each way into abrowse.
func (b *bench) interfaceTable(ctx context.Context) {
	if !b.wants("interfaces") {
		return
	}
	progress("the interfaces")
	table := "| Interface | Page | Open | Default snapshot |\n|---|---|--:|--:|\n"
	for _, c := range b.interfaces() {
		for _, page := range []string{"small", "docs-10000"} {
			open := b.timedCall(c, func() error { return c.open(ctx, b.url(page)) })
			if open.err != nil {
				table += fmt.Sprintf("| %s | %s | %s | |\n", c.name(), page, open.format(""))
				break
			}
			snapshot := b.timedCall(c, func() error { return expect(site.Counter)(c.snapshot(ctx)) })
			table += fmt.Sprintf("| %s | %s | %s | %s |\n", c.name(), page, open.format(""), snapshot.format(""))
		}
		if err := c.stop(ctx); err != nil {
			progress(err)
		}
	}
	b.tables = append(b.tables, table)
}
