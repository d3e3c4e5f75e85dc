package promises

import (
	"fmt"
	"sync"
	"testing"
)

const (
	soakSessions = 8
	soakCommands = 5000
)

// Each round makes console lines, errors, requests, refs and journal entries, all of which the daemon keeps.
const soakPage = `<button onclick="out.innerHTML = '<a href=#' + ++n + '>Item ' + n + '</a>'">Add</button><input id=note aria-label=Note><p id=out></p><script>let n = 0</script>`

var soakRound = [][2]string{
	{"click", `{"target": "button"}`}, {"snapshot", `{}`}, {"get text", `{"target": "#out"}`}, {"fill", `{"target": "#note", "text": "soak"}`},
	{"get value", `{"target": "#note"}`}, {"eval", `{"script": ["console.log(n); setTimeout(() => missing); fetch('/late').then(() => n)"]}`},
	{"get title", `{}`}, {"get count", `{"target": "a"}`}, {"is visible", `{"target": "button"}`}, {"get url", `{}`},
}

// The records grow up to bounds that the soak does not reach, so they are emptied before each measurement.
var emptyRecords = [][2]string{{"journal clear", `{}`}, {"console", `{"clear": true}`}, {"errors", `{"clear": true}`}, {"network requests", `{"clear": true}`}}

func TestSoak(t *testing.T) {
	u := newUser(t)
	page := u.site.Page("/", soakPage)
	inEverySession := func(steps [][2]string, rounds int) {
		var sessions sync.WaitGroup
		for i := range soakSessions {
			sessions.Go(func() {
				for step := range rounds * len(steps) {
					command, input := steps[step%len(steps)][0], steps[step%len(steps)][1]
					if reply := u.send(request(fmt.Sprint("s", i), command, input, `, "settle": 0`)); !reply.Success {
						t.Errorf("%s: %+v", command, reply)
						return
					}
				}
			})
		}
		sessions.Wait()
	}
	measure := func() map[string]any {
		inEverySession(emptyRecords, 1)
		return u.send(`{"status": true}`).Data
	}
	navigate := [][2]string{{"open", fmt.Sprintf(`{"url": %q}`, page)}, {"tab new", fmt.Sprintf(`{"url": %q}`, page)}, {"tab close", `{}`}}
	rounds := soakCommands/soakSessions/len(soakRound)/2 + 1

	u.OK("--session", "s0", "open", page)
	inEverySession(navigate[:1], 1)
	inEverySession(soakRound, rounds)
	half := measure()
	inEverySession(navigate, 1)
	inEverySession(soakRound, rounds)
	end := measure()
	t.Logf("halfway %v, at the end %v", half, end)
	for name, slack := range map[string]float64{"goroutines": 8, "openFiles": 4, "heapBytes": 512 << 10} {
		if half[name].(float64) == 0 || end[name].(float64) > half[name].(float64)+slack {
			t.Errorf("%s went from %v to %v", name, half[name], end[name])
		}
	}
}
