// Package tracefile sums up a trace in the Trace Event Format. It touches nothing.
package tracefile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Summary is what a reader would look for first.
type Summary struct {
	Events int `json:"eventCount"`
	// LongTasks are those of over 50 ms on a page's main thread.
	LongTasks   int        `json:"longTasks"`
	LongestTask float64    `json:"longestTaskMs"`
	Hottest     []Function `json:"hottest"`
}

// A Function is a script's, with the time that the samples found it running itself.
type Function struct {
	Name string  `json:"name"`
	URL  string  `json:"url"`
	Line int     `json:"line"`
	Ms   float64 `json:"selfMs"`
}

type event struct {
	Name     string         `json:"name"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	ID       jsontext.Value `json:"id"`
	Start    float64        `json:"ts"`
	Duration float64        `json:"dur"`
	Args     jsontext.Value `json:"args"`
}

type arguments struct {
	Name string `json:"name"`
	Data struct {
		Deltas  []float64 `json:"timeDeltas"`
		Profile struct {
			Samples []int `json:"samples"`
			Nodes   []struct {
				ID    int `json:"id"`
				Frame struct {
					Name string `json:"functionName"`
					URL  string `json:"url"`
					Line int    `json:"lineNumber"`
				} `json:"callFrame"`
				Parent int `json:"parent"`
			} `json:"nodes"`
		} `json:"cpuProfile"`
	} `json:"data"`
}

type (
	thread struct{ process, id int }
	node   struct {
		process int
		profile string
		id      int
	}
)

const (
	longTaskMs = 50
	maxHottest = 5
)

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Summarize reads a whole trace.
func Summarize(trace []byte) (Summary, error) {
	var file struct {
		Events []event `json:"traceEvents"`
	}
	if err := json.Unmarshal(trace, &file, lenient); err != nil {
		return Summary{}, err
	}
	summary := Summary{Events: len(file.Events), Hottest: hottest(file.Events)}
	isMain, setUps := map[thread]bool{}, []event{}
	for _, e := range file.Events {
		if e.Name == "thread_name" && e.arguments().Name == "CrRendererMain" {
			isMain[thread{e.Process, e.Thread}] = true
		} else if e.Name == "CpuProfiler::StartProfiling" {
			setUps = append(setUps, e)
		}
	}
	for _, e := range file.Events {
		if e.Name != "RunTask" || !isMain[thread{e.Process, e.Thread}] {
			continue
		}
		ms := e.Duration / 1000
		// The profiler's own start is not the page's doing.
		for _, setUp := range setUps {
			if setUp.Process == e.Process && setUp.Thread == e.Thread && e.Start <= setUp.Start && setUp.Start <= e.Start+e.Duration {
				ms -= setUp.Duration / 1000
			}
		}
		if ms > longTaskMs {
			summary.LongTasks, summary.LongestTask = summary.LongTasks+1, max(summary.LongestTask, ms)
		}
	}
	return summary, nil
}

// arguments gives the zero value for those of another shape.
func (e event) arguments() (args arguments) {
	_ = json.Unmarshal(e.Args, &args, lenient)
	return args
}

func hottest(events []event) []Function {
	functions, times := map[node]Function{}, map[Function]float64{}
	for _, e := range events {
		if e.Name != "ProfileChunk" {
			continue
		}
		data := e.arguments().Data
		at := func(id int) node { return node{e.Process, string(e.ID), id} }
		for _, each := range data.Profile.Nodes {
			// The browser's own functions, such as a forced layout, count for the script that called them.
			functions[at(each.ID)] = functions[at(each.Parent)]
			if frame := each.Frame; frame.URL != "" {
				functions[at(each.ID)] = Function{Name: cmp.Or(frame.Name, "(anonymous)"), URL: frame.URL, Line: frame.Line + 1}
			}
		}
		for i, id := range data.Profile.Samples[:min(len(data.Profile.Samples), len(data.Deltas))] {
			times[functions[at(id)]] += data.Deltas[i] / 1000
		}
	}
	maps.DeleteFunc(times, func(f Function, ms float64) bool { return f.URL == "" || ms < 1 })
	ranked := slices.SortedFunc(maps.Keys(times), func(a, b Function) int { return cmp.Compare(times[b], times[a]) })
	ranked = ranked[:min(len(ranked), maxHottest)]
	for i, f := range ranked {
		ranked[i].Ms = times[f]
	}
	return ranked
}
