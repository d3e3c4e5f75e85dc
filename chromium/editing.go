package chromium

import "abrowse/browser"

// editingCommands names what a shortcut does to text. On macOS the system does
// that and not the browser, so a key event edits only if it carries the command.
// The Command shortcuts are given everywhere, since elsewhere they mean nothing else.
func editingCommands(event browser.KeyEvent, onMac bool) []string {
	held, shift := event.Modifiers&^browser.Shift, event.Modifiers&browser.Shift != 0
	if held != browser.Meta && !onMac {
		return nil
	}
	for _, binding := range keyBindings {
		if binding.held != held || binding.code != event.Code {
			continue
		}
		switch {
		case !shift:
			return []string{binding.command}
		case binding.command == "undo":
			return []string{"redo"}
		case binding.command[:4] == "move":
			return []string{binding.command + "AndModifySelection"}
		}
	}
	return nil
}

var keyBindings = [...]struct {
	held          browser.Modifiers
	code, command string
}{
	{browser.Meta, "KeyA", "selectAll"},
	{browser.Meta, "KeyC", "copy"},
	{browser.Meta, "KeyX", "cut"},
	{browser.Meta, "KeyV", "paste"},
	{browser.Meta, "KeyZ", "undo"},
	{browser.Meta, "Backspace", "deleteToBeginningOfLine"},
	{browser.Meta, "ArrowLeft", "moveToLeftEndOfLine"},
	{browser.Meta, "ArrowRight", "moveToRightEndOfLine"},
	{browser.Meta, "ArrowUp", "moveToBeginningOfDocument"},
	{browser.Meta, "ArrowDown", "moveToEndOfDocument"},
	{browser.Alt, "Backspace", "deleteWordBackward"},
	{browser.Alt, "Delete", "deleteWordForward"},
	{browser.Alt, "ArrowLeft", "moveWordLeft"},
	{browser.Alt, "ArrowRight", "moveWordRight"},
	// A Mac moves to the line's start here, but every script and model means "select all".
	{browser.Control, "KeyA", "selectAll"},
	{browser.Control, "KeyE", "moveToEndOfParagraph"},
	{browser.Control, "KeyK", "deleteToEndOfParagraph"},
	{0, "Backspace", "deleteBackward"},
	{0, "Delete", "deleteForward"},
	{0, "ArrowLeft", "moveLeft"},
	{0, "ArrowRight", "moveRight"},
	{0, "ArrowUp", "moveUp"},
	{0, "ArrowDown", "moveDown"},
	{0, "Home", "moveToBeginningOfLine"},
	{0, "End", "moveToEndOfLine"},
}
