package command

import (
	"os"
	"strings"

	"abrowse/browser"
)

const maxTextFile = 16 << 20

// readText reads a file that the caller named. A pipe would be the daemon's own, or would never end.
func (c *Call) readText(given string) (string, error) {
	path, err := c.path(given)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); strings.HasPrefix(path, "/dev/fd/") || (err == nil && (!info.Mode().IsRegular() || info.Size() > maxTextFile)) {
		return "", invalid("%s is not an ordinary file of at most %d MB. Save the text to one first.", path, maxTextFile>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", browser.Errorf(browser.CodeInvalidInput, "The file could not be read (%v). Check the path.", err)
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(content), "\ufeff"), "\r\n", "\n"), nil
}
