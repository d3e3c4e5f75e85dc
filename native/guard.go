package native

import (
	"strings"

	"abrowse/browser"
)

// guardSource runs a script only in the document that bears the call's mark.
// The check and the script are one Apple event, so tabs cannot change places
// between them. Anywhere else it reads a few facts and changes nothing.
//
// A document's mark dies with it. On leaving, it passes the mark on through
// sessionStorage; a duplicate of the tab copies that storage earlier, and so
// gets none.
const guardSource = `(function (call, run) {
  "use strict";
  const key = Symbol.for("abrowse.tab"), baton = "abrowse.tab", timing = performance.timing;
  const storage = (use) => { try { return use(sessionStorage); } catch (denied) { return null; } };
  let held = window[key];
  if (!held || held.mark !== call.mark) {
    if (call.adopt !== timing.navigationStart + " " + timing.domLoading) {
      return "?" + JSON.stringify({
        mark: (held && held.mark) || storage((items) => items.getItem(baton)) || "",
        origin: location.origin,
        referrer: document.referrer,
        history: history.length,
        repeated: performance.navigation.type !== 0,
        requestedAt: timing.navigationStart,
        arrivedAt: timing.domLoading,
      });
    }
    if (!held) {
      held = Object.defineProperty(window, key, { value: {} })[key];
      if (call.passOn) addEventListener("pagehide", () => storage((items) => items.setItem(baton, held.mark)));
    }
    if (call.passOn) storage((items) => items.removeItem(baton));
    held.mark = call.mark;
  }
  if (held.id !== call.id) {
    if (Date.now() > call.expires) return "";
    held.id = call.id;
    try { held.answer = "=" + run(); } catch (error) { held.answer = "!" + error; }
  }
  return held.answer;
})`

// A guardedCall is what guardSource needs to know.
type guardedCall struct {
	Mark string `json:"mark"`
	// Adopt names an unmarked document that is to get the mark.
	Adopt  string `json:"adopt"`
	PassOn bool   `json:"passOn"`
	// A call whose ID is repeated is answered from memory.
	ID string `json:"id"`
	// Expires, in Unix milliseconds, stops an event that waited behind a
	// dialog from acting after its failure was reported.
	Expires int64 `json:"expires"`
}

func (c guardedCall) source(expression string) string {
	return guardSource + "(" + literal(c) + ", () => (" + expression + "\n))"
}

// An outcome is the guard's answer. With neither field set, the answer was lost.
type outcome struct {
	value    *string
	stranger *document
}

func parseOutcome(answer string) (outcome, error) {
	// Dia encodes the answer as JSON once more. None of the guard's own begins with a quote.
	for strings.HasPrefix(answer, `"`) {
		if decode([]byte(answer), &answer) != nil {
			return outcome{}, nil //nolint:nilerr // An answer that was cut short is as good as lost.
		}
	}
	if answer == "" {
		return outcome{}, nil
	}
	switch rest := answer[1:]; answer[0] {
	case '=':
		return outcome{value: &rest}, nil
	case '!':
		return outcome{}, browser.Errorf(browser.CodeScript, "A script failed in the page.").Quoting(rest)
	case '?':
		var stranger document
		if decode([]byte(rest), &stranger) == nil {
			return outcome{stranger: &stranger}, nil
		}
	}
	return outcome{}, nil
}
