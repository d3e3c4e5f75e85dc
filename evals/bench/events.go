package main

import (
	"context"
	"errors"
	"fmt"

	"abrowse/browser"
	"abrowse/dia"
	"abrowse/evals/site"
	"abrowse/internal/standin/standintest"
	"abrowse/native"
	"abrowse/safari"
)

// eventTable counts the Apple events that each step costs in Dia and Safari, on the stand-in.
func (b *bench) eventTable(ctx context.Context) {
	if !b.wants("events") {
		return
	}
	progress("Apple events")
	table := "| Apple events | Open in the session's tab | Snapshot | Settled click |\n|---|--:|--:|--:|\n| Budget | | 1 | 3 |\n"
	for _, app := range []native.Dictionary{dia.Dictionary{}, safari.Dictionary{}} {
		counts, err := b.countEvents(ctx, app)
		if err != nil {
			counts = figure{err: err}.format("") + " | |"
		}
		table += fmt.Sprintf("| %s (stand-in) | %s |\n", app.Product().Name, counts)
	}
	b.tables = append(b.tables, table)
}

func (b *bench) countEvents(ctx context.Context, app native.Dictionary) (_ string, err error) {
	mac, err := standintest.Start()
	if err != nil {
		return "", err
	}
	worker := native.NewWorker(mac.Osascript)
	tabs := native.Launch(worker, app, native.Options{}, browser.Settings{})
	defer func() {
		err = errors.Join(err, tabs.Close(ctx))
		worker.Close()
		err = errors.Join(err, mac.Close())
	}()
	open := func() error {
		outcome, err := tabs.Open(ctx, b.url("small"))
		return expect(site.Counter)(outcome.Changes, err)
	}
	snapshot := func() error {
		seen, err := tabs.Snapshot(ctx, browser.SnapshotOptions{})
		return expect(site.Counter)(seen.Text, err)
	}
	click := func() error {
		outcome, err := tabs.Click(ctx, browser.Select("text="+site.Counter), browser.ClickOptions{})
		return expect("Count")(outcome.Changes, err)
	}
	if err := open(); err != nil {
		return "", err
	}
	var counts []any
	for _, step := range []func() error{open, snapshot, click} {
		count := b.median("", func() (float64, error) {
			before := mac.Events()
			err := step()
			return float64(mac.Events() - before), err
		})
		if count.err != nil {
			return "", count.err
		}
		counts = append(counts, count.value)
	}
	return fmt.Sprintf("%g | %g | %g", counts...), nil
}
