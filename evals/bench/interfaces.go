package main

import (
	"context"
	"fmt"

	"abrowse/evals/site"
)

// interfaceTable times the same steps through each way into abrowse.
func (b *bench) interfaceTable(ctx context.Context) {
	if !b.wants("interfaces") {
		return
	}
	progress("the interfaces")
	table := "| Interface | Page | Open | Default snapshot | Settled click |\n|---|---|--:|--:|--:|\n"
	for _, c := range []client{
		cliClient{b.abrowse},
		toolClient{cliClient{b.abrowse}},
		b.ownServer(),
		newPackageClient(b.abrowse.Browser),
	} {
		for _, page := range []string{"small", "docs-10000"} {
			open := b.timed(c.name(), func() error { return c.open(ctx, b.url(page)) })
			if open.err != nil {
				table += fmt.Sprintf("| %s | %s | %s | | |\n", c.name(), page, open.format(""))
				break
			}
			snapshot := b.timed(c.name(), func() error { return expect(site.Counter)(c.snapshot(ctx)) })
			click := b.measureClick(ctx, c, "", true)
			table += fmt.Sprintf("| %s | %s | %s | %s | %s |\n", c.name(), page, open.format(""), snapshot.format(""), click.format(""))
		}
		if err := c.stop(ctx); err != nil {
			progress(err)
		}
	}
	b.tables = append(b.tables, table)
}
