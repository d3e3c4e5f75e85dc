package fakehome

import (
	"os"
	"slices"
	"strings"
)

// DataDirs returns the usual data folder of the browser with this name or path, or that of every Chromium browser for "".
func DataDirs(nameOrPath string) (dirs []string) {
	if o, known := ownerNamed(nameOrPath); known {
		return []string{o.dataDir()}
	}
	switch appName(nameOrPath) {
	case "arc":
		return []string{inConfigDir(arcDir)}
	case "dia":
		return []string{inConfigDir(diaDir)}
	}
	if strings.TrimSpace(nameOrPath) != "" {
		return nil
	}
	for _, o := range owners {
		dirs = append(dirs, o.dataDir())
	}
	return append(dirs, inConfigDir(arcDir), inConfigDir(diaDir))
}

// ExtensionHosts returns the data folders in which browsers look for an extension's native host. Those of
// the five common browsers count even if they are not there: on macOS, Brave is reported to look in Chrome's.
func ExtensionHosts() []string {
	common := slices.Concat(DataDirs("chrome"), DataDirs("chromium"), DataDirs("brave"), DataDirs("edge"), DataDirs("arc"))
	return slices.DeleteFunc(DataDirs(""), func(dir string) bool {
		_, err := os.Stat(dir)
		return dir == "" || (err != nil && !slices.Contains(common, dir))
	})
}
