package mcp

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
)

const unnamedSession = "default"

func invalid(format string, args ...any) error {
	return browser.Errorf(browser.CodeInvalidInput, format, args...)
}

// confined gives the client a session of its own, unless the person names one.
func confined(request command.Request, flags Flags) (_ command.Request, err error) {
	limits := &command.Confinement{AllowScripts: flags.AllowScripts}
	if limits.Project, err = findProject(flags.Project, request.Dir); err != nil {
		return request, err
	}
	if request.Options.Session == unnamedSession {
		request.Options.Session, limits.Owner = nameFor(limits.Project)+"-"+strings.ToLower(rand.Text()[:6]), os.Getpid()
	}
	// A bare --restore would otherwise go by the session's name, which says nothing of the project.
	if strings.EqualFold(strings.TrimSpace(request.Options.Restore), "true") {
		if limits.Project == "" {
			return request, invalid("--restore keeps a project's logins, and the working folder is no project. Add --project DIR, or give --restore a name.")
		}
		// What comes from a profile or a state file stays apart from what the project signed in to itself.
		sum := sha256.Sum256([]byte(strings.Join([]string{limits.Project, request.Options.Profile, request.Options.State}, "\x00")))
		limits.ProjectLogins = nameFor(limits.Project) + "-" + hex.EncodeToString(sum[:8])
		request.Options.Restore = limits.ProjectLogins
	}
	request.Format, request.Phrases, request.Confinement = boundary.Model, phrases, limits
	err = request.Check()
	return request, err
}

// findProject gives none for a working folder that holds the home folder, where desktop clients start their servers.
func findProject(named, workingDir string) (string, error) {
	if named = strings.TrimSpace(named); named == "" {
		project, err := filepath.EvalSymlinks(workingDir)
		home, _ := filepath.EvalSymlinks(xdg.Home)
		if toHome, _ := filepath.Rel(project, home); err != nil || workingDir == "" || filepath.IsLocal(toHome) {
			return "", nil
		}
		return project, nil
	}
	project, err := filepath.EvalSymlinks(command.Request{Dir: workingDir}.Resolve(named))
	if info, errStat := os.Stat(project); err != nil || errStat != nil || !info.IsDir() {
		return "", invalid("The project %.200q is not a folder. Correct --project.", named)
	}
	return project, nil
}

// nameFor lets a person tell the clients' sessions apart in a list.
func nameFor(project string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' || r == '_' {
			return r
		}
		return -1
	}, strings.ToLower(filepath.Base(project)))
	return strings.TrimSuffix("mcp-"+name[:min(len(name), 32)], "-")
}
