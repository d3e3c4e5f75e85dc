// Command bench measures abrowse beside its rivals, and prints the results as
// Markdown. It touches only its temporary homes, and with -write the docs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"time"

	"abrowse/evals/rig"
	"abrowse/evals/site"
)

// A bench is one run.
type bench struct {
	root, origin string
	only, pages  *regexp.Regexp
	runs         int

	abrowse, agentBrowser *rig.CLI
	// homes are removed when the run ends.
	homes []*rig.Home
	report
}

// rowKeys are the words that -only matches, in the table's order.
var rowKeys = []string{
	"uncapped", "capped", "size", "click", "keyboard", "tasks", "first-open", "further-open", "memory",
	"title", "eval", "screenshot", "a11y", "har-load", "har-fetches", "har-reload", "profile", "scaling", "interfaces", "events",
}

func main() {
	only := flag.String("only", ".*", fmt.Sprint("a regular expression for the rows to run, out of ", rowKeys))
	pages := flag.String("pages", ".*", "a regular expression for the pages to run them on")
	runs := flag.Int("runs", 9, "how often to measure; slow work stops at three")
	write := flag.Bool("write", false, "put the tables and a chart into docs/performance.md")
	flag.Parse()
	if err := run(*only, *pages, *runs, *write); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(only, pages string, runs int, write bool) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{runs: max(runs, 1)}
	if b.only, err = regexp.Compile("^(" + only + ")$"); err != nil {
		return err
	}
	if b.pages, err = regexp.Compile("^(" + pages + ")$"); err != nil {
		return err
	}
	if !b.wants(rowKeys...) {
		return fmt.Errorf("-only %q matches none of %v", only, rowKeys)
	}
	if b.root, err = rig.Root(); err != nil {
		return err
	}
	defer func() {
		for _, home := range b.homes {
			err = errors.Join(err, home.Remove())
		}
	}()
	if err := b.install(); err != nil {
		return err
	}
	server := site.Serve(b.root)
	defer server.Close()
	b.origin = server.URL

	start := time.Now()
	for _, part := range []func(context.Context){
		b.pageRows, b.keyboardRow, b.taskRows, b.sessionRows, b.commandRows, b.profileRow, b.interfaceTable, b.eventTable,
	} {
		part(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	tables := b.markdown() + "\n" + conditions(time.Since(start)) + "\n"
	fmt.Print(tables)
	if write {
		return writeDocs(b.root, tables, chart(b.sortedRows()))
	}
	return nil
}

func (b *bench) wants(keys ...string) bool { return slices.ContainsFunc(keys, b.only.MatchString) }

func (b *bench) url(page string) string { return b.origin + "/bench/" + page }

func progress(what ...any) { fmt.Fprintln(os.Stderr, what...) }
