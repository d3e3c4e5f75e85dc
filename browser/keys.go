package browser

import (
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Key is one key of a US keyboard, in the DOM's terms.
type Key struct {
	Key     string `json:"key"`
	Code    string `json:"code"`
	KeyCode int    `json:"keyCode"`
	// Text is what it types.
	Text string `json:"text"`
}

// Modifiers are the modifier keys that are held.
type Modifiers int

// The modifiers.
const (
	Alt Modifiers = 1 << iota
	Control
	Meta
	Shift
)

// A chord is a key with the modifiers that are held for it.
type chord struct {
	key       Key
	modifiers Modifiers
}

var modifierKeys = [...]chord{
	{Key{"Control", "ControlLeft", 17, ""}, Control},
	{Key{"Alt", "AltLeft", 18, ""}, Alt},
	{Key{"Shift", "ShiftLeft", 16, ""}, Shift},
	{Key{"Meta", "MetaLeft", 91, ""}, Meta},
}

// namedKeys have the same key and code; the aliases are how else people spell them.
var namedKeys = [...]struct {
	name    string
	keyCode int
	aliases string
}{
	{"Backspace", 8, "bksp ⌫"}, {"Tab", 9, "⇥"}, {"Enter", 13, "return ret ↵ ⏎"}, {"Pause", 19, ""}, {"CapsLock", 20, "caps"},
	{"Escape", 27, "esc"}, {"PageUp", 33, "pgup"}, {"PageDown", 34, "pgdn pgdown"}, {"End", 35, ""}, {"Home", 36, ""},
	{"ArrowLeft", 37, "left leftarrow ←"}, {"ArrowUp", 38, "up uparrow ↑"}, {"ArrowRight", 39, "right rightarrow →"},
	{"ArrowDown", 40, "down downarrow ↓"}, {"PrintScreen", 44, ""}, {"Insert", 45, "ins"}, {"Delete", 46, "del"}, {"ContextMenu", 93, "menu"},
}

var symbolKeys = [...]struct {
	plain, shifted rune
	code           string
	keyCode        int
}{
	{' ', 0, "Space", 32}, {';', ':', "Semicolon", 186}, {'=', '+', "Equal", 187}, {',', '<', "Comma", 188},
	{'-', '_', "Minus", 189}, {'.', '>', "Period", 190}, {'/', '?', "Slash", 191}, {'`', '~', "Backquote", 192},
	{'[', '{', "BracketLeft", 219}, {'\\', '|', "Backslash", 220}, {']', '}', "BracketRight", 221}, {'\'', '"', "Quote", 222},
}

const shiftedDigits = ")!@#$%^&*("

// parseChord reads a key as people spell it: Return, esc, cmd+k, Ctrl-Shift-Tab.
func parseChord(spelled string) (chord, error) {
	rest := spelled
	if spelled != " " {
		rest = strings.TrimSpace(spelled)
	}
	var held Modifiers
	for {
		at := strings.IndexAny(rest, "+-")
		if at < 1 || at == len(rest)-1 || modifierNamed(rest[:at]) == 0 {
			break
		}
		held |= modifierNamed(rest[:at])
		rest = strings.TrimSpace(rest[at+1:])
	}
	if char, size := utf8.DecodeRuneInString(rest); size == len(rest) && char < utf8.RuneSelf && held&^Shift != 0 {
		// Nobody who writes Cmd+K means Shift.
		rest = string(unicode.ToLower(char))
	}
	pressed, ok := keyNamed(rest)
	if !ok {
		return chord{}, Errorf(CodeInvalidInput, "%q is not a key. Use a name such as Enter, Tab, Escape, ArrowDown or F5, one character, or a chord such as cmd+k.", spelled)
	}
	return pressed.with(held), nil
}

func (c chord) with(held Modifiers) chord {
	if char, _ := utf8.DecodeRuneInString(c.key.Text); held&Shift != 0 && c.key.Text == c.key.Key {
		c = chordFor(shifted(char))
	}
	c.modifiers |= held
	if c.modifiers&^Shift != 0 {
		c.key.Text = ""
	}
	return c
}

func shifted(char rune) rune {
	for _, symbol := range symbolKeys {
		if symbol.plain == char && symbol.shifted != 0 {
			return symbol.shifted
		}
	}
	if char >= '0' && char <= '9' {
		return rune(shiftedDigits[char-'0'])
	}
	return unicode.ToUpper(char)
}

func modifierNamed(name string) Modifiers {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "control", "ctrl", "⌃":
		return Control
	case "alt", "option", "opt", "⌥":
		return Alt
	case "shift", "⇧":
		return Shift
	case "meta", "cmd", "command", "super", "win", "⌘":
		return Meta
	case "mod", "controlormeta", "cmdorctrl":
		if runtime.GOOS == "darwin" {
			return Meta
		}
		return Control
	}
	return 0
}

func keyNamed(name string) (chord, bool) {
	word := strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(name))
	for _, named := range namedKeys {
		if word != "" && (word == strings.ToLower(named.name) || strings.Contains(" "+named.aliases+" ", " "+word+" ")) {
			return namedChord(named.name, named.keyCode), true
		}
	}
	for _, modifier := range modifierKeys {
		if modifierNamed(name) == modifier.modifiers {
			return chord{key: modifier.key}, true
		}
	}
	if char, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) && unicode.IsPrint(char) {
		return chordFor(char), true
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(word, "f")); err == nil && word[0] == 'f' && number >= 1 && number <= 24 {
		return namedChord("F"+strconv.Itoa(number), 111+number), true
	}
	for char := ' '; char <= '~'; char++ {
		if typed := chordFor(char); typed.modifiers == 0 && strings.ToLower(typed.key.Code) == word {
			return typed, true
		}
	}
	switch word {
	case "spacebar":
		return chordFor(' '), true
	case "plus":
		return chordFor('+'), true
	}
	return chord{}, false
}

func namedChord(name string, keyCode int) chord {
	key := Key{Key: name, Code: name, KeyCode: keyCode}
	if name == "Enter" {
		key.Text = "\r"
	}
	return chord{key: key}
}

// chordFor returns the keys that type a character. One that is not on the keyboard has no code.
func chordFor(char rune) chord {
	typed := chord{key: Key{Key: string(char), Text: string(char)}}
	upper, digit := unicode.ToUpper(char), strings.IndexRune(shiftedDigits, char)
	switch {
	case char < utf8.RuneSelf && unicode.IsLetter(char):
		typed.key.Code, typed.key.KeyCode = "Key"+string(upper), int(upper)
		if char == upper {
			typed.modifiers = Shift
		}
	case char >= '0' && char <= '9':
		typed.key.Code, typed.key.KeyCode = "Digit"+string(char), int(char)
	case digit >= 0:
		typed.key.Code, typed.key.KeyCode, typed.modifiers = "Digit"+strconv.Itoa(digit), '0'+digit, Shift
	}
	for _, symbol := range symbolKeys {
		if char == symbol.plain || (char == symbol.shifted && char != 0) {
			typed.key.Code, typed.key.KeyCode = symbol.code, symbol.keyCode
			if char == symbol.shifted {
				typed.modifiers = Shift
			}
		}
	}
	return typed
}

// events presses the modifiers, then the key, and lets go in the reverse order.
func (c chord) events() []KeyEvent {
	var events []KeyEvent
	var held Modifiers
	for _, modifier := range modifierKeys {
		if c.modifiers&modifier.modifiers != 0 {
			held |= modifier.modifiers
			events = append(events, KeyEvent{true, modifier.key, held})
		}
	}
	events = append(events, KeyEvent{true, c.key, held})
	for i := len(events) - 1; i >= 0; i-- {
		held &^= modifierNamed(events[i].Key.Key)
		events = append(events, KeyEvent{false, events[i].Key, held})
	}
	return events
}

// stroke is the key alone, with its modifiers as flags, which is how text is typed.
func (c chord) stroke() []KeyEvent {
	return []KeyEvent{{true, c.key, c.modifiers}, {false, c.key, c.modifiers}}
}
