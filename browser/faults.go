package browser

// A fault is a failure as the page script reports it. In Dia and Safari a page
// can forge one, so the words that a model may trust are all here.
type fault struct {
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

func (f *fault) asError() *Error {
	code, message := explain(f.Reason)
	return &Error{Code: code, Message: message, PageText: f.Detail}
}

func explain(reason string) (Code, string) {
	switch reason {
	case "missing":
		return CodeNotFound, "No element matches the target. Take a snapshot and use a ref from it."
	case "selector":
		return CodeBadSelector, "The target is not a valid selector. Use a ref from a snapshot, such as @e3, or correct the selector."
	case "stale":
		return CodeStaleRef, "That ref's element is no longer on the page. Take a new snapshot and use a ref from it."
	case "cursor":
		return CodeWrongElement, "That ref marks where a snapshot was cut, and is no element. Continue the snapshot after it."
	case "hidden":
		return CodeHidden, "The element is hidden. Open the menu, tab or section that holds it first."
	case "offscreen":
		return CodeHidden, "The element cannot be scrolled into view. Open whatever holds it first, or use another element."
	case "disabled":
		return CodeDisabled, "The element is disabled. Do what the page asks for first, such as filling a required field."
	case "readonly":
		return CodeDisabled, "The field is read-only. If it opens a picker, click it and choose there."
	case "moving":
		return CodeMoving, "The element keeps moving. Wait, then try again."
	case "covered":
		return CodeCovered, "Another element covers the target, so nothing was done. Close or answer the cover first."
	case "untouchable":
		return CodeCovered, "The element takes no pointer input at the moment. Close any open menu, or focus it and press Enter."
	case "unfocusable":
		return CodeWrongElement, "The element did not take the focus. Close any open dialog, or target a field, button or link."
	case "option":
		return CodeWrongElement, "That is an option of a drop-down list. Use select on the list, with the option's label."
	case "notFrame":
		return CodeWrongElement, "The element is not a frame. Target an iframe, or go back to the main frame."
	case "frameGone":
		return CodeStaleRef, "The frame that was entered is gone, or shows another site now. Go back to the main frame."
	case "notField":
		return CodeWrongElement, "The element takes no text. Target a text field or an editor."
	case "isSelect":
		return CodeWrongElement, "The element is a drop-down list. Use select."
	case "notSelect":
		return CodeWrongElement, "The element is not a drop-down list, combobox, listbox or radio group. Click it, then click the choice."
	case "notToggle":
		return CodeWrongElement, "The element is not a checkbox, radio button or switch. Click it instead."
	case "noValue":
		return CodeWrongElement, "The element has no value. Get its text instead."
	case "format":
		return CodeBadValue, "The field cannot hold that value, and is unchanged. Use its type's form: 12.5, 2031-06-09, 14:30, 2031-06-09T14:30, 2031-06, 2031-W23 or #336699."
	case "single":
		return CodeBadValue, "The list takes one choice only. Give one value."
	case "noOption":
		return CodeNoOption, "No option has that value or label. Choose one of those listed."
	case "noOptionsYet":
		return CodeNotFound, "The list has no options. Fill in the field that it depends on first."
	case "manyOptions":
		return CodeNoOption, "Several options hold that text. Give the whole label of one of those listed."
	case "optionDisabled":
		return CodeDisabled, "That option is disabled. Choose another."
	case "foreign":
		return CodeUnsupported, "That is a frame from another site, where this browser lets no script act. Open the frame's address, or use a Chromium session."
	case "clipboard":
		return CodeUnsupported, "This browser keeps the clipboard from scripts, so the keys copied and pasted nothing. Get the text and fill it in instead."
	default:
		return CodeScript, "The page could not be read. Take a snapshot, or reload the page."
	}
}

// The failures of an Evaluator.
var (
	ErrScriptNavigated = &Error{Code: CodeNavigation, Message: "The page navigated while the script ran, so it has no result. Look at the page before you run it again."}
	ErrScriptNotData   = &Error{Code: CodeScript, Message: "The script ran, but its result is not plain data. Return a string, a number, or JSON."}
	ErrScriptThrew     = &Error{Code: CodeScript, Message: "The script threw an error. Correct it and run it again."}
)

// DialogError is what a Tab answers while a dialog blocks its page.
func DialogError(dialog Dialog) *Error {
	return Errorf(CodeDialogOpen, "A dialog is blocking the page.").Quoting(dialog.String())
}

func (d Dialog) String() string {
	if d.DefaultPrompt == "" {
		return d.Type + ": " + d.Message
	}
	return d.Type + ": " + d.Message + " (default: " + d.DefaultPrompt + ")"
}
