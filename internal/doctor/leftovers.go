package doctor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"abrowse/internal/daemon"
)

func init() { register(40, "Leftovers", checkLeftovers) }

func checkLeftovers(context.Context, Request) (findings []Finding) {
	for _, dir := range daemon.AbandonedScratch() {
		findings = append(findings, Finding{
			ID: "leftovers.profiles", Status: Warn, Message: "A daemon that was killed left temporary profiles, which may hold logins, in " + dir + ".",
			repair: func() error { return daemon.RemoveScratch(dir) },
		})
	}
	for _, path := range unfinishedSaves() {
		findings = append(findings, Finding{
			ID: "leftovers.saves", Status: Warn, Message: "A save of logins was cut short, and left " + path + ".",
			repair: func() error { return os.Remove(path) },
		})
	}
	if len(findings) == 0 {
		return []Finding{{ID: "leftovers.none", Status: Pass, Message: "No temporary profile or unfinished save is left."}}
	}
	return findings
}

// unfinishedSaves are the hidden files from which a save is renamed, once they are too old to be in use.
func unfinishedSaves() (found []string) {
	for _, store := range stores() {
		files, _ := os.ReadDir(string(store))
		for _, file := range files {
			name := file.Name()
			isTemporary := strings.HasPrefix(name, ".") && strings.Contains(name, ".json") && strings.TrimRight(name, "0123456789") != name
			if info, err := file.Info(); err == nil && isTemporary && time.Since(info.ModTime()) > time.Minute {
				found = append(found, filepath.Join(string(store), name))
			}
		}
	}
	return found
}
