package browser

import (
	"context"
	"errors"
	"fmt"
)

// A Code is a stable word for a kind of failure.
type Code string

// The codes of the failures that the controller and its drivers report.
const (
	CodeInvalidInput Code = "invalid_input"
	CodeUnsupported  Code = "unsupported"
	CodeTimeout      Code = "timeout"
	CodeTooLarge     Code = "too_large"
	CodeInternal     Code = "internal"

	CodeNoBrowser   Code = "no_browser"
	CodeBrowserGone Code = "browser_gone"
	CodePermission  Code = "permission_denied"
	CodeTabGone     Code = "tab_gone"
	CodePageCrashed Code = "page_crashed"
	CodeNavigation  Code = "navigation_failed"
	CodeDialogOpen  Code = "dialog_open"
	CodeNoDialog    Code = "no_dialog"
	CodeScript      Code = "script_error"

	CodeBadSelector  Code = "bad_selector"
	CodeNotFound     Code = "not_found"
	CodeStaleRef     Code = "stale_ref"
	CodeHidden       Code = "hidden"
	CodeDisabled     Code = "disabled"
	CodeCovered      Code = "covered"
	CodeMoving       Code = "moving"
	CodeWrongElement Code = "wrong_element"
	CodeBadValue     Code = "bad_value"
	CodeNoOption     Code = "no_option"
	CodeNoKey        Code = "no_key"
	CodeNoEffect     Code = "no_effect"
	CodeSensitive    Code = "sensitive"
)

// An Error is a failure with its cause and the next step.
type Error struct {
	Code Code
	// Message holds no word from a page, so a model may trust it.
	Message string
	// PageText is whatever the page contributed: a name, a value, an address.
	PageText string
	// Data is a struct for a script to recover with, or nil. It may hold page text.
	Data any
}

// Errorf makes an Error. Page text goes into Quoting, never into the format.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Quoting returns a copy of the error that carries text from the page.
func (e *Error) Quoting(pageText string) *Error {
	quoted := *e
	quoted.PageText = pageText
	return &quoted
}

func (e *Error) Error() string {
	if e.PageText == "" {
		return e.Message
	}
	return e.Message + "\n" + e.PageText
}

// CodeOf returns the code of the Error in err's chain, or "" if there is none.
func CodeOf(err error) Code {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	return ""
}

// Prefixed puts a sentence before an error's own message, and keeps its code and page text.
func Prefixed(err error, format string, args ...any) *Error {
	failure := *AsError(err)
	failure.Message = fmt.Sprintf(format, args...) + " " + failure.Message
	return &failure
}

// AsError returns the Error in err's chain. Any other error may hold words
// from a page, so its text becomes the PageText of a new one.
func AsError(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return Errorf(CodeTimeout, "Time ran out. Look at the page before you try again.")
	}
	return &Error{Code: CodeInternal, Message: "The command failed. Try again; if it keeps failing, close the session and run `abrowse doctor`.", PageText: err.Error()}
}
