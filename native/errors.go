package native

import (
	"errors"
	"fmt"

	"abrowse/browser"
)

// The error numbers that any app can give. Their texts are localised.
const (
	numberNotRunning = -600
	numberQuit       = -609
	numberTimedOut   = -1712
	numberBadIndex   = -1719
	numberNoObject   = -1728
	numberDenied     = -1743
	numberNotAsked   = -1744
)

// An EventError is an app's or the system's refusal of an Apple event.
type EventError struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

func (e *EventError) Error() string { return fmt.Sprintf("%s (%d)", e.Text, e.Number) }

// Number returns the number of the EventError in err's chain, or 0.
func Number(err error) int {
	if refusal, ok := errors.AsType[*EventError](err); ok {
		return refusal.Number
	}
	return 0
}

// IsMissing reports whether an event named a window or a tab that is not there.
func IsMissing(err error) bool {
	return Number(err) == numberNoObject || Number(err) == numberBadIndex
}

// TabGone is the error for a tab that was closed, or cannot be told from the person's own.
func TabGone(cause string) error {
	return browser.Errorf(browser.CodeTabGone, "%s Open the page again to get a new tab.", cause)
}

// An explained error reads as its remedy, and still matches its cause.
type explained struct {
	remedy *browser.Error
	cause  error
}

func (e explained) Error() string   { return e.remedy.Error() }
func (e explained) Unwrap() []error { return []error{e.remedy, e.cause} }

// explain gives a failed event its code and its remedy.
func (p Product) explain(err error) error {
	if remedy := p.remedy(err); remedy != nil {
		return explained{remedy, err}
	}
	return err
}

func (p Product) remedy(err error) *browser.Error {
	const automation = "System Settings > Privacy & Security > Automation"
	switch number := Number(err); {
	case number == p.ScriptsOffNumber:
		return browser.Errorf(browser.CodePermission, "%s", p.ScriptsOffRemedy)
	case number == numberDenied:
		return browser.Errorf(browser.CodePermission,
			"macOS does not let this app control %[1]s. Ask the person to turn on %[1]s under Raycast (or the terminal in use) in %[2]s, then try again.", p.Name, automation)
	case number == numberNotAsked:
		return browser.Errorf(browser.CodePermission,
			"macOS has not yet asked whether this app may control %s. Try again, and ask the person to choose Allow; the choice is kept in %s.", p.Name, automation)
	case number == numberNotRunning:
		return browser.Errorf(browser.CodeBrowserGone, "%s is not running. Open the page again to start it.", p.Name)
	case number == numberQuit:
		return browser.Errorf(browser.CodeBrowserGone, "%s quit during the call. Open the page again to start it.", p.Name)
	case IsMissing(err):
		return browser.Errorf(browser.CodeTabGone, "The session's tab is no longer in %s. Open the page again to get a new tab.", p.Name)
	case number == numberTimedOut || errors.Is(err, errSilent):
		return browser.Errorf(browser.CodeTimeout,
			"%s did not answer. It may be showing a dialog, which the person has to answer. Then look at the page before repeating an action: it may have happened.", p.Name)
	case errors.Is(err, errWorkerEnded):
		return browser.Errorf(browser.CodeBrowserGone,
			"osascript ended before %s answered. Look at the page before repeating an action: it may have happened. If this recurs, run `abrowse doctor --native`.", p.Name)
	}
	if refusal, ok := errors.AsType[*EventError](err); ok {
		// The text can name a tab by its title.
		return browser.Errorf(browser.CodeUnsupported,
			"%s refused an Apple event with error %d. Run `abrowse doctor --native` to see what this version supports.", p.Name, refusal.Number).Quoting(refusal.Text)
	}
	return nil
}
