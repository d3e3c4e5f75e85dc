package command

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/paths"
)

// The codes of what a confinement refuses.
const (
	CodeOutsideProject browser.Code = "outside_project"
	CodeOwnLogins      browser.Code = "own_logins"
)

// A Confinement limits a request whose input a model wrote, and that no person confirms.
// The daemon holds it where every command passes: in Call.invoke and in Call.path.
type Confinement struct {
	// Project is the folder, beside the artifacts, whose files may be read and written. It may be empty.
	Project string `json:"project,omitzero"`
	// AllowScripts lets the effects Scripts and Credentials be had on a person's own logins.
	AllowScripts bool `json:"allowScripts,omitzero"`
	// ProjectLogins names the saved state that only this project's clients have filled. It is not the person's own.
	ProjectLogins string `json:"projectLogins,omitzero"`
	// Owner is the process with whose end the session is closed; 0 is none.
	Owner int `json:"owner,omitzero"`
}

// An Aftermath is the data of a confined request's reply.
type Aftermath struct {
	// Pictures are the paths of the images that the command saved.
	Pictures []string `json:"pictures,omitempty"`
	// Changed is set if an action left the page different.
	Changed bool `json:"changed,omitzero"`
}

// An Escalator is an input with which a command can have more than its declared effect.
type Escalator interface {
	// escalation is that effect, or "".
	escalation() Effect
}

// IsForPersons reports whether no confined request may run the command, because it changes
// what all clients share, or shows logins that may be another project's.
func (c *Command) IsForPersons() bool {
	return c.Scope == OnDaemon && c.Effect != Reads && c.Name != "close"
}

// confine refuses what the request's confinement does not allow.
func (c *Call) confine(command *Command, input any) error {
	limits := c.Request.Confinement
	if limits == nil {
		return nil
	}
	if closing, ok := input.(*Close); ok && closing.All {
		return browser.Errorf(browser.CodePermission, "The other sessions are not this client's to close. Leave out all.")
	}
	if command.IsForPersons() {
		return browser.Errorf(browser.CodePermission, "%s reaches beyond this client's session. Ask the person to run it at a terminal.", command.Name)
	}
	if c.Session == nil {
		return nil
	}
	if limits.Owner != 0 {
		c.Sessions.CloseWith(c.Session, limits.Owner)
	}
	effects := command.effects(input)
	if (slices.Contains(effects, Scripts) || slices.Contains(effects, Credentials)) && !limits.AllowScripts && c.onOwnLogins() {
		return browser.Errorf(CodeOwnLogins, "This session has the person's own logins, so scripts, cookies, storage and raw CDP are off. "+
			"Read and act through the page instead. Only the person can turn them on, with `abrowse mcp --allow-scripts`.")
	}
	return nil
}

func (c *Call) onOwnLogins() bool {
	if b, limits := c.Session.Binding, c.Request.Confinement; limits != nil && b.Restore != "" && b.Restore == limits.ProjectLogins && b.Profile+b.State == "" {
		return false
	}
	info, listed := c.Sessions.Lookup(c.Session.Name)
	return info.OwnLogins || !listed
}

// base is the folder against which a relative path is resolved.
func (r Request) base() string {
	switch {
	case r.Confinement == nil:
		return r.Dir
	case r.Confinement.Project == "":
		return paths.Artifacts()
	}
	return r.Confinement.Project
}

// admit refuses a path that leads out of the project and the artifacts, through links too.
// Hidden files are refused as well: .env holds secrets, and .git/hooks runs what is put there.
func (limits *Confinement) admit(path string) error {
	if limits == nil {
		return nil
	}
	folders := []string{paths.Artifacts()}
	if limits.Project != "" {
		folders = []string{limits.Project, paths.Artifacts()}
	}
	for _, folder := range folders {
		if inside, ok := within(folder, path); ok && (inside == "." || !strings.Contains("/"+inside, "/.")) {
			return nil
		}
	}
	return browser.Errorf(CodeOutsideProject, "That path is not allowed. Name a file inside %s, with no part that begins with a dot.", strings.Join(folders, " or "))
}

// within returns the path from the folder, if that is where it really leads.
func within(folder, path string) (inside string, ok bool) {
	folder, errFolder := followLinks(folder)
	path, errPath := followLinks(path)
	inside, err := filepath.Rel(folder, path)
	return inside, errors.Join(errFolder, errPath, err) == nil && filepath.IsLocal(inside)
}

// followLinks resolves as much of a path as exists. A link to nothing is an error, since writing would follow it.
func followLinks(path string) (string, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return filepath.EvalSymlinks(path)
	}
	parent, err := followLinks(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

func (c *Call) aftermath(outcome *browser.Outcome) Aftermath {
	pictures := slices.DeleteFunc(c.saved, func(path string) bool { return !isImagePath(path) })
	// Nothing can be pictured behind a dialog, or in a tab that has gone.
	visible := outcome != nil && outcome.Dialog == nil && !outcome.TabClosed
	return Aftermath{pictures, visible && (outcome.Changes != "" || outcome.Navigated || outcome.IsPage)}
}

// escalation is Scripts for a wait that runs one.
func (w Wait) escalation() Effect {
	if w.Fn != "" {
		return Scripts
	}
	return ""
}
