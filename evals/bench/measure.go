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

// median takes samples. It drops the first, a warm-up, unless the work is too slow to spare it.
func (b *bench) median(tool string, sample func() (float64, error)) figure {
	var values []float64
	for start := time.Now(); len(values) <= b.runs; {
		if len(values) >= min(fewestRuns, b.runs) && time.Since(start) > patience {
			break
		}
		value, err := sample()
		if err != nil {
			return figure{tool: tool, err: err}
		}
		values = append(values, value)
	}
	if len(values) > min(fewestRuns, b.runs) {
		values = values[1:]
	}
	return figure{tool: tool, value: middle(values)}
}

func middle(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// timed gives the median time of the work.
func (b *bench) timed(tool string, work func() error) figure {
	return b.median(tool, func() (float64, error) { return clock(work) })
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
