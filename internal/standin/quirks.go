package standin

import (
	"fmt"
	"slices"
	"strings"
)

// A Quirk is a reported fault, or the less convenient answer to an open question.
type Quirk string

// The quirks. Dia's second encoding of results, the lack of promises and the
// page's own CSP are no quirks: they always apply.
const (
	// Isolated runs Dia's scripts in a world apart from the page's.
	Isolated Quirk = "isolated"
	// NoByID makes Dia fail to find a tab through byId.
	NoByID Quirk = "no-by-id"
	// Lossy runs every third script and then drops its answer.
	Lossy Quirk = "lossy"
	// Asleep makes each tab ignore scripts until it is focused.
	Asleep Quirk = "asleep"
	// Frozen hides pages, and stops their timers and animation frames.
	Frozen Quirk = "frozen"
	// Unfocused keeps focus, blur and their change events from pages, as a window does while another app is in front.
	Unfocused Quirk = "unfocused"
	// Shuffled turns each list of tabs around before every seventh event.
	Shuffled Quirk = "shuffled"
	// Pinned gives each new Safari window a pinned tab.
	Pinned Quirk = "pinned"
	// ScriptsOff is Safari without its setting, and Dia started without its flag.
	ScriptsOff Quirk = "scripts-off"
	// Denied refuses the Automation permission to every osascript that meets it.
	Denied Quirk = "denied"
	// NotInstalled removes the apps.
	NotInstalled Quirk = "not-installed"
)

// ParseQuirks reads names that are separated by commas.
func ParseQuirks(list string) ([]Quirk, error) {
	known := []Quirk{Isolated, NoByID, Lossy, Asleep, Frozen, Unfocused, Shuffled, Pinned, ScriptsOff, Denied, NotInstalled}
	var quirks []Quirk
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		if !slices.Contains(known, Quirk(name)) {
			return nil, fmt.Errorf("no quirk is named %q; there are %v", name, known)
		}
		quirks = append(quirks, Quirk(name))
	}
	return quirks, nil
}

const unfocusSource = `(() => {
  if (window.unfocusedByStandIn) return;
  window.unfocusedByStandIn = true;
  document.hasFocus = () => false;
  const withhold = (event) => event.isTrusted && (event.type !== "change" || event.target.matches(":read-write")) && event.stopImmediatePropagation();
  for (const type of ["focus", "blur", "focusin", "focusout", "change"]) addEventListener(type, withhold, true);
})()`

// freezeSource makes a page behave as one in a covered window does.
const freezeSource = `(() => {
  if (window.frozenByStandIn) return;
  window.frozenByStandIn = true;
  let id = 1e6;
  window.setTimeout = window.setInterval = window.requestAnimationFrame = () => ++id;
  Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } });
})()`
