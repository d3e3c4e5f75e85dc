package browser

// KeyName returns the DOM's name for the key that a chord presses, however it
// is spelled: "Enter" for cmd+return. It is "" for what Press would refuse.
func KeyName(key string) string {
	pressed, err := parseChord(key)
	if err != nil {
		return ""
	}
	return pressed.key.Key
}
