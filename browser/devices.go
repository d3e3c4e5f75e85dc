package browser

import (
	"slices"
	"strings"
	"unicode"
)

// A Device is a phone or a tablet, held upright.
type Device struct {
	Name string
	Screen
}

// knownDevices lists those that LookupDevice knows.
func knownDevices() []Device {
	apple := func(name string, width, height int, scale float64) Device {
		system := "iPhone; CPU iPhone OS"
		if strings.HasPrefix(name, "iPad") {
			system = "iPad; CPU OS"
		}
		agent := "Mozilla/5.0 (" + system + " 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1"
		return Device{name, Screen{width, height, scale, true, agent}}
	}
	android := func(name, model string, width, height int, scale float64) Device {
		agent := "Mozilla/5.0 (Linux; Android 15; " + model + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
		return Device{name, Screen{width, height, scale, true, agent}}
	}
	return []Device{
		apple("iPhone SE", 375, 667, 2), apple("iPhone 12", 390, 844, 3), apple("iPhone 14", 390, 844, 3),
		apple("iPhone 15", 393, 852, 3), apple("iPhone 15 Pro Max", 430, 932, 3),
		apple("iPhone 16", 393, 852, 3), apple("iPhone 16 Pro", 402, 874, 3), apple("iPhone 17", 402, 874, 3),
		apple("iPad", 820, 1180, 2), apple("iPad mini", 744, 1133, 2), apple("iPad Pro 11", 834, 1194, 2), apple("iPad Pro", 1024, 1366, 2),
		android("Galaxy S24", "SM-S921B", 360, 780, 3), android("Galaxy S25", "SM-S931B", 360, 780, 3),
		android("Pixel 8", "Pixel 8", 412, 915, 2.625), android("Pixel 9", "Pixel 9", 412, 923, 2.625),
	}
}

// LookupDevice finds a device by its name, in any letter case and with any spacing.
func LookupDevice(name string) (Device, error) {
	plain := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	devices, wanted := knownDevices(), strings.TrimPrefix(plain(name), "samsung")
	if at := slices.IndexFunc(devices, func(d Device) bool { return plain(d.Name) == wanted }); at >= 0 {
		return devices[at], nil
	}
	names := make([]string, len(devices))
	for i, device := range devices {
		names[i] = device.Name
	}
	return Device{}, Errorf(CodeInvalidInput, "There is no device %.60q. Set a viewport, or use one of: %s.", name, strings.Join(names, ", "))
}
