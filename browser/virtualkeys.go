package browser

import (
	"slices"
	"strings"
	"unicode"
)

// A virtualKeyboard is one reading of an on-screen keyboard.
type virtualKeyboard struct {
	Keys   []virtualKey `json:"keys"`
	Secret bool         `json:"secret"`
	// Frames are the refs of the cross-origin frames to look in, if there are no keys.
	Frames []string `json:"frames"`
	// Echoed is set if the words on screen beside the keys have changed since the last reading.
	Echoed bool `json:"echoed"`
}

type virtualKey struct {
	Ref string `json:"ref"`
	// Char is what it types, or "" for a key such as Enter.
	Char string `json:"char"`
	// Names are its text, its accessible name and its data attributes.
	Names []string `json:"names"`
}

// The labels of the special keys, in lower case and apart by "|".
const (
	shiftLabels  = "shift|⇧|⬆|↑|caps|caps lock|capslock|lock|⇪|shiftleft|shiftright"
	layerLabels  = "123|?123|.?123|&123|12#|!#1|#+=|=\\<|abc|sym|symbols|numbers|letters|alt"
	submitLabels = "enter|return|↵|⏎|↩|submit|go|ok|done|✓|✔"
)

func (k virtualKey) isCalled(labels string) bool {
	return slices.ContainsFunc(k.Names, func(name string) bool {
		name = strings.TrimSuffix(strings.ToLower(strings.Trim(name, "{}")), " key")
		name = strings.TrimSpace(strings.TrimFunc(name, func(r rune) bool { return r == '\ufe0f' || r == '\ufe0e' }))
		_, afterIcon, _ := strings.Cut(name, " ")
		return slices.ContainsFunc(strings.Split(labels, "|"), func(label string) bool {
			return label == name || (label == afterIcon && !unicode.IsLetter([]rune(name)[0]))
		})
	})
}

func (k virtualKeyboard) called(labels string) []virtualKey {
	return slices.DeleteFunc(slices.Clone(k.Keys), func(key virtualKey) bool { return !key.isCalled(labels) })
}

// keyFor finds a character's key. Where there is no Shift, letter case cannot matter.
func (k virtualKeyboard) keyFor(char string, anyCase bool) (virtualKey, bool) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if at := slices.IndexFunc(k.Keys, func(key virtualKey) bool { return same(key.Char, char) }); at >= 0 {
			return k.Keys[at], true
		}
		if !anyCase && len(k.called(shiftLabels)) > 0 {
			break
		}
	}
	return virtualKey{}, false
}

// layer tells one layer from another, however its keys are shuffled.
func (k virtualKeyboard) layer() string {
	var chars []string
	for _, key := range k.Keys {
		if key.Char != "" {
			chars = append(chars, key.Char)
		}
	}
	slices.Sort(chars)
	return strings.Join(slices.Compact(chars), " ")
}

// switchesFor lists the keys that change the layer, the likeliest for the character first.
func (k virtualKeyboard) switchesFor(char string) []virtualKey {
	shifts, layers := k.called(shiftLabels), k.called(layerLabels)
	// Shift and Caps Lock lead to the same layer, and Shift undoes itself.
	if plain := k.called("shift|⇧|shiftleft"); len(plain) > 0 {
		shifts = plain
	}
	shifts = shifts[:min(len(shifts), 1)]
	if _, inOtherCase := k.keyFor(char, true); inOtherCase {
		return append(shifts, layers...)
	}
	return append(layers, shifts...)
}
