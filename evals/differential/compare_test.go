package differential

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// These differ in every workflow, as docs/agent-browser.md says.
var alwaysLoose = []string{"-lifecycle", "warning", "error", "snapshot", "-refs", "targetId"}

// compare lists what a script that was written for theirs would find different in ours. Ours may have more fields.
func (s step) compare(theirs, ours answer) []string {
	want := map[bool]int{false: 0, true: 1}[s.fails]
	if theirs.exitCode != want || ours.exitCode != want {
		return []string{fmt.Sprintf("want the exit code %d\nagent-browser: %d %.400s\nabrowse: %d %.400s", want, theirs.exitCode, strings.TrimSpace(theirs.stdout), ours.exitCode, strings.TrimSpace(ours.stdout))}
	}
	if s.text {
		return s.differences("standard output", strings.TrimSpace(theirs.stdout), strings.TrimSpace(ours.stdout))
	}
	var values [2]any
	for i, each := range []answer{theirs, ours} {
		if err := json.Unmarshal([]byte(each.stdout), &values[i]); err != nil {
			return []string{fmt.Sprintf("not JSON: %.400s", each.stdout)}
		}
	}
	return s.differences("", values[0], values[1])
}

func (s step) differences(path string, theirs, ours any) (found []string) {
	name, loose := path[strings.LastIndex(path, ".")+1:], slices.Concat(s.loose, alwaysLoose)
	differs := []string{fmt.Sprintf("%s is %.300s in agent-browser, and %.300s in abrowse", path, fmt.Sprintf("%#v", theirs), fmt.Sprintf("%#v", ours))}
	if reflect.TypeOf(theirs) != reflect.TypeOf(ours) {
		return differs
	}
	if slices.Contains(loose, name) {
		return nil
	}
	switch theirs := theirs.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(theirs)) {
			own, present := ours.(map[string]any)[key]
			switch {
			case slices.Contains(loose, "-"+key):
			case !present:
				found = append(found, fmt.Sprintf("abrowse lacks %s.%s, which is %.200s", path, key, fmt.Sprintf("%#v", theirs[key])))
			default:
				found = append(found, s.differences(path+"."+key, theirs[key], own)...)
			}
		}
	case []any:
		if len(theirs) != len(ours.([]any)) {
			return differs
		}
		for i, item := range theirs {
			found = append(found, s.differences(fmt.Sprint(path, ".", i), item, ours.([]any)[i])...)
		}
	default:
		if theirs != ours {
			return differs
		}
	}
	return found
}

func TestCompareFindsDifferences(t *testing.T) {
	theirs := answer{stdout: `{"data": {"a": [1], "b": null}}`}
	for ours, want := range map[string]int{
		`{"data": {"a": [1], "b": null, "more": 1}}`: 0, `{"data": {"a": [2], "b": null}}`: 1, `{"data": {"a": []}}`: 2, `{"data": null}`: 1, `text`: 1,
	} {
		if got := (step{}).compare(theirs, answer{stdout: ours}); len(got) != want {
			t.Errorf("%s: %q", ours, got)
		}
	}
}
