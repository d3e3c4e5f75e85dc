package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"

	"abrowse/evals/rig"
	"abrowse/evals/site"
)

// The sizes, in elements, from which the snapshot goals hold.
const (
	uncappedFrom = 2500
	cappedFrom   = 10000
)

// pageFigures is all that one tool scored on one page.
type pageFigures struct{ uncapped, capped, size, click figure }

// pageWork says what is to be measured on a page.
type pageWork struct {
	uncapped, capped, click bool
	// loads is how often the page is opened for its uncapped snapshots.
	loads int
}

// pageRows measures snapshots and clicks on every page, with every tool.
func (b *bench) pageRows(ctx context.Context) {
	if !b.wants("uncapped", "capped", "size", "click", "scaling") {
		return
	}
	waiting, err := b.mcpRivals()
	if err != nil {
		b.add(row{key: "uncapped", work: "Snapshots and clicks", ours: figure{err: err}})
		return
	}
	pages := slices.DeleteFunc(site.Pages(), func(p site.Page) bool { return !b.pages.MatchString(p.Name) })
	// One at a time, so that no other browser takes a core.
	measure := func(clients []client, isOurs bool) map[string][]pageFigures {
		results := map[string][]pageFigures{}
		for _, c := range clients {
			for _, page := range pages {
				results[page.Name] = append(results[page.Name], b.measurePage(ctx, c, page.Name, b.workFor(c.name(), page), isOurs))
			}
			if err := c.stop(ctx); err != nil {
				progress(err)
			}
		}
		return results
	}
	// Each list begins with a command line.
	ours, theirs := measure(b.interfaces(), true), measure(append([]client{cliClient{b.agentBrowser}}, waiting...), false)
	var sizes []pageFigures
	for _, page := range pages {
		b.addPageRows(page, ours[page.Name], theirs[page.Name])
		if page.Elements >= uncappedFrom {
			sizes = append(sizes, ours[page.Name][0], theirs[page.Name][0])
		}
	}
	b.addSizeRow(sizes)
	if small, large := ours["article"], ours["article-x10"]; small != nil && large != nil && b.wants("scaling") {
		small[0].uncapped.tool, small[0].capped.tool = "a tenth of the page", "a tenth of the page"
		b.add(row{key: "scaling", work: "Ten times the page, uncapped", ours: large[0].uncapped, theirs: small[0].uncapped, goal: atMost(12)})
		b.add(row{key: "scaling", work: "Ten times the page, capped", ours: large[0].capped, theirs: small[0].capped, goal: atMost(2)})
	}
}

func (b *bench) workFor(tool string, page site.Page) pageWork {
	isCLI := tool == rig.Abrowse || tool == rig.AgentBrowser
	scaling := tool == rig.Abrowse && b.wants("scaling") && (page.Name == "article" || page.Name == "article-x10")
	loads := 1
	if page.Elements < cappedFrom {
		// Its nine snapshots take a fifth of a second, all of which one stir of the machine can cover.
		loads = 3
	}
	return pageWork{
		loads:    loads,
		uncapped: scaling || page.Elements >= uncappedFrom && (b.wants("uncapped") || isCLI && b.wants("size")),
		capped:   scaling || page.Elements >= cappedFrom && b.wants("capped"),
		// agent-browser does not wait after a click.
		click: b.wants("click") && !page.Restless && tool != rig.AgentBrowser,
	}
}

func (b *bench) measurePage(ctx context.Context, c client, page string, work pageWork, tellsChanges bool) pageFigures {
	skipped := figure{tool: c.name(), err: errors.New("not measured")}
	result := pageFigures{skipped, skipped, skipped, skipped}
	if !work.uncapped && !work.capped && !work.click {
		return result
	}
	progress(c.name(), "on", page)
	if skipped.err = c.open(ctx, b.url(page)); skipped.err != nil {
		return pageFigures{skipped, skipped, skipped, skipped}
	}
	var snapshot string
	take := func(take func(context.Context) (string, error), wanted string) figure {
		return b.timedCall(c, func() (err error) {
			snapshot, err = take(ctx)
			return expect(wanted)(snapshot, err)
		})
	}
	// More runs on one load would only time ever warmer code, so the page is opened anew.
	takeWhole := func(snapshot func(context.Context) (string, error)) figure {
		var medians []float64
		for load := range work.loads {
			if load > 0 {
				if err := c.open(ctx, b.url(page)); err != nil {
					return figure{tool: c.name(), err: err}
				}
			}
			result := take(snapshot, site.LastLine)
			if result.err != nil {
				return result
			}
			medians = append(medians, result.value)
		}
		return figure{tool: c.name(), value: middle(medians)}
	}
	if capped, hasCap := c.(cappedClient); hasCap {
		if work.uncapped {
			result.uncapped = takeWhole(capped.uncappedSnapshot)
			result.size = figure{tool: c.name(), value: float64(utf8.RuneCountInString(snapshot)), err: result.uncapped.err}
		}
		if work.capped {
			result.capped = take(c.snapshot, site.Counter)
		}
	} else if work.uncapped || work.capped {
		result.uncapped = takeWhole(c.snapshot)
		result.capped = result.uncapped
	}
	if work.click {
		result.click = b.measureClick(ctx, c, snapshot, tellsChanges)
	}
	return result
}

// measureClick clicks the counter, and holds the page's own count against the clicks made.
func (b *bench) measureClick(ctx context.Context, c client, snapshot string, tellsChanges bool) figure {
	if snapshot == "" {
		var err error
		if snapshot, err = c.snapshot(ctx); err != nil {
			return figure{tool: c.name(), err: err}
		}
	}
	match := regexp.MustCompile(`uid=(\w+) button "` + site.Counter + `|button "` + site.Counter + `".*?ref=(\w+)`).FindStringSubmatch(snapshot)
	if match == nil {
		return figure{tool: c.name(), err: errors.New("the snapshot has no ref for the counter")}
	}
	clicks := 0
	result := b.timedCall(c, func() error {
		clicks++
		reply, err := c.click(ctx, match[1]+match[2])
		if tellsChanges {
			return expect(fmt.Sprint("Count ", clicks))(reply, err)
		}
		return err
	})
	result.err = cmp.Or(result.err, expect(fmt.Sprintf("clicked %d times", clicks))(c.eval(ctx, "`clicked ${clicks} times`")))
	return result
}

func (b *bench) addPageRows(page site.Page, ours, theirs []pageFigures) {
	add := func(key, work string, goal goal, pick func(pageFigures) figure) {
		pickAll := func(tools []pageFigures) (figures []figure) {
			for _, tool := range tools {
				figures = append(figures, pick(tool))
			}
			return figures
		}
		if own, rivals := pickAll(ours), pickAll(theirs); b.wants(key) {
			b.add(row{key: key, work: work + ", " + page.Name, ours: slices.MaxFunc(own, byTime), theirs: fastest(rivals), all: append(own, rivals...), goal: goal})
		}
	}
	if page.Elements >= uncappedFrom {
		add("uncapped", "Uncapped snapshot", timesBetter(5), func(f pageFigures) figure { return f.uncapped })
	}
	if page.Elements >= cappedFrom {
		add("capped", "Default snapshot", timesBetter(10), func(f pageFigures) figure { return f.capped })
	}
	if !page.Restless {
		theirs = theirs[1:]
		add("click", "Settled click", timesBetter(4), func(f pageFigures) figure { return f.click })
	}
}

func fastest(figures []figure) figure { return slices.MinFunc(figures, byTime) }

// byTime takes a failure for the slowest.
func byTime(a, b figure) int {
	time := func(f figure) float64 {
		if f.err != nil {
			return math.Inf(1)
		}
		return f.value
	}
	return cmp.Compare(time(a), time(b))
}

// addSizeRow takes abrowse's and agent-browser's figures, in pairs.
func (b *bench) addSizeRow(pairs []pageFigures) {
	if !b.wants("size") || len(pairs) == 0 {
		return
	}
	means := [2]figure{{tool: rig.Abrowse, value: 1}, {tool: rig.AgentBrowser, value: 1}}
	for i, page := range pairs {
		mean := &means[i%2]
		mean.value *= math.Pow(page.size.value, 2/float64(len(pairs)))
		mean.err = cmp.Or(mean.err, page.size.err)
	}
	b.add(row{key: "size", work: "Snapshot size, geometric mean", unit: "chars", ours: means[0], theirs: means[1], goal: timesBetter(2)})
}
