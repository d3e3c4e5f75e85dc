package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A figure is one tool's result, or the reason why there is none.
type figure struct {
	tool  string
	value float64
	err   error
}

// Work that has had its patience stops after the fewest runs that give a median.
const (
	patience   = 2 * time.Second
	fewestRuns = 3
)

// median takes samples of one tool.
func (b *bench) median(tool string, sample func() (float64, error)) figure {
	return alternate(b.runs, patience, func(int) (float64, error) { return sample() }, tool)[0]
}

// alternate takes a sample of each tool in turn, and gives their medians. It drops
// the first round, a warm-up, unless the work is too slow to spare it.
func alternate(runs int, limit time.Duration, sample func(tool int) (float64, error), tools ...string) []figure {
	figures, values := make([]figure, len(tools)), make([][]float64, len(tools))
	fewest := min(fewestRuns, runs)
	for round, start := 0, time.Now(); round <= runs && (round < fewest || time.Since(start) < limit); round++ {
		for i := range tools {
			if figures[i].err == nil {
				var value float64
				value, figures[i].err = sample(i)
				values[i] = append(values[i], value)
			}
		}
	}
	for i, tool := range tools {
		if figures[i].tool = tool; len(values[i]) > fewest {
			values[i] = values[i][1:]
		}
		figures[i].value = middle(values[i])
	}
	return figures
}

func middle(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// timedCall gives the median time of a call. An MCP reply counts once it has arrived: decoding it is the benchmark's own work.
func (b *bench) timedCall(c client, call func() error) figure {
	return b.median(c.name(), func() (float64, error) {
		start := time.Now()
		took, err := clock(call)
		if server, ok := c.(interface{ repliedAt() time.Time }); ok {
			took = milliseconds(server.repliedAt().Sub(start))
		}
		return took, err
	})
}

// clock returns the milliseconds that the work took.
func clock(work func() error) (float64, error) {
	start := time.Now()
	err := work()
	return milliseconds(time.Since(start)), err
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// expect turns a reply without the wanted text into an error, so that a wrong answer is never timed.
func expect(wanted string) func(reply string, err error) error {
	return func(reply string, err error) error {
		if err == nil && !strings.Contains(reply, wanted) {
			return fmt.Errorf("the reply lacks %q", wanted)
		}
		return err
	}
}
