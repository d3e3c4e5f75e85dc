package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
	"abrowse/internal/statefile"
)

// StatePath is the input of state save and state load.
type StatePath struct {
	Path string `json:"path" arg:"" help:"The file."`
}

// stateNameInput is the input of state show.
type stateNameInput struct {
	Name string `json:"name" arg:"" help:"A name from state list, or a file's path."`
}

// stateRenameInput is the input of state rename.
type stateRenameInput struct {
	From string `json:"from" arg:"" help:"A name from state list."`
	To   string `json:"to" arg:"" help:"Its new name."`
}

// stateClearInput is the input of state clear.
type stateClearInput struct {
	Name string `json:"name,omitzero" arg:"" optional:"" help:"A name from state list."`
	All  bool   `json:"all,omitzero" short:"a" help:"Delete every state of the namespace."`
}

// stateCleanInput is the input of state clean.
type stateCleanInput struct {
	OlderThan int `json:"olderThan" required:"" range:"0,100000" placeholder:"DAYS" help:"Delete the states that were last saved longer ago."`
}

type (
	stateSavedData struct {
		Saved bool   `json:"saved"`
		Path  string `json:"path"`
	}
	stateLoadedData struct {
		Loaded         bool     `json:"loaded"`
		Path           string   `json:"path"`
		SkippedOrigins []string `json:"skippedOrigins"`
	}
	stateListData struct {
		Files     []statefile.Entry `json:"files"`
		Directory string            `json:"directory"`
	}
	stateShownData struct {
		statefile.Entry
		Summary string `json:"summary"`
		// Sites are the cookies' domains and the origins. The values are never shown.
		Sites []string `json:"sites"`
	}
	stateRenamedData struct {
		Renamed bool   `json:"renamed"`
		From    string `json:"from"`
		To      string `json:"to"`
	}
	stateClearedData struct {
		Deleted int `json:"deleted"`
	}
	stateCleanedData struct {
		Cleaned int `json:"cleaned"`
		Kept    int `json:"keptCount"`
		Days    int `json:"days"`
	}
)

func savedLogins(verb string, scope Scope, summary, example string) Spec {
	return Spec{Name: "state " + verb, Group: "Saved logins", Effect: Credentials, Scope: scope, Summary: summary, Example: strings.TrimSpace("state " + verb + " " + example)}
}

func init() {
	declare(savedLogins("save", OnPage, "Save the session's cookies and web storage to a file.", "auth.json"), saveState)
	declare(savedLogins("load", OpensPage, "Add a file's cookies and web storage to the session.", "auth.json"), loadState)
	declare(savedLogins("list", OnDaemon, "List the states that --restore keeps.", ""), listStates)
	declare(savedLogins("show", OnDaemon, "Say which sites a state has, without its values.", "shop"), showState)
	declare(savedLogins("rename", OnDaemon, "Give a kept state another name.", "shop shop-old"), renameState)
	declare(savedLogins("clear", OnDaemon, "Delete a kept state.", "shop"), clearStates)
	declare(savedLogins("clean", OnDaemon, "Delete the kept states that are old.", "--older-than 30"), cleanStates)
}

func (c *Call) store() statefile.Store { return statefile.StoreOf(c.Request.Options.Namespace) }

func stateSummary(state browser.State) string {
	return fmt.Sprintf("%d cookies, %d origins", len(state.Cookies), len(state.Origins))
}

func saveState(ctx context.Context, c *Call, in StatePath) (Result, error) {
	path, err := c.path(in.Path)
	if err != nil {
		return Result{}, err
	}
	state, err := c.Browser.SaveState(ctx)
	if err == nil {
		path, err = statefile.Write(path, state, c.Request.StateKey)
	}
	return Result{Said: fmt.Sprintf("Saved %s to %s.", stateSummary(state), path), Data: stateSavedData{true, path}}, err
}

func (c *Call) readState(given string) (statefile.File, error) {
	path, err := c.path(given)
	if err != nil {
		return statefile.File{}, err
	}
	// The encrypted file beside it may be a link that leads elsewhere.
	found, _ := statefile.Find(path)
	if _, err := c.path(found); err != nil {
		return statefile.File{}, err
	}
	return statefile.Read(path, c.Request.StateKey)
}

func loadState(ctx context.Context, c *Call, in StatePath) (Result, error) {
	file, err := c.readState(in.Path)
	if err != nil {
		return Result{}, err
	}
	warning, err := session.LoadFile(ctx, c.Browser, file)
	said := fmt.Sprintf("Loaded %s. Open or reload a page to use them.", stateSummary(file.State))
	return Result{Said: said, Warning: warning, Data: stateLoadedData{true, file.Path, file.SkippedOrigins}}, err
}

func listStates(_ context.Context, c *Call, _ None) (Result, error) {
	entries, err := c.store().List()
	var lines []string
	for _, entry := range entries {
		lines = append(lines, fmt.Sprintf("%s  %d bytes  saved %s", entry.Path, entry.Size, time.Unix(entry.Modified, 0).Format(time.DateTime)))
	}
	return Result{Said: cmp.Or(boundary.Lines(lines...), "No state is kept. Open a session with --restore NAME to keep one."), Data: stateListData{entries, string(c.store())}}, err
}

// keptState returns the place of a state that is there.
func (c *Call) keptState(name string) (string, error) {
	path, err := c.store().Path(strings.TrimPrefix(name, string(c.store())+"/"))
	if _, exists := statefile.Find(path); err == nil && !exists {
		err = browser.Errorf(browser.CodeNotFound, "No state named %.80q is kept. Run `abrowse state list`.", name)
	}
	return path, err
}

func showState(_ context.Context, c *Call, in stateNameInput) (_ Result, err error) {
	var file statefile.File
	if path, notKept := c.keptState(in.Name); notKept == nil {
		file, err = statefile.Read(path, c.Request.StateKey)
	} else {
		file, err = c.readState(in.Name)
	}
	if err != nil {
		return Result{}, err
	}
	data := stateShownData{Summary: stateSummary(file.State)}
	for _, cookie := range file.Cookies {
		data.Sites = append(data.Sites, cookie.Domain)
	}
	for _, origin := range file.Origins {
		data.Sites = append(data.Sites, origin.Origin)
	}
	slices.Sort(data.Sites)
	data.Sites = slices.Compact(data.Sites)
	data.Entry, err = statefile.Describe(file.Path)
	return Result{Said: file.Path + ": " + data.Summary + ".", PageText: boundary.Lines(data.Sites...), Data: data}, err
}

func renameState(_ context.Context, c *Call, in stateRenameInput) (Result, error) {
	from, errFrom := c.keptState(in.From)
	to, errTo := c.store().Path(in.To)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return Result{}, err
	}
	to, err := c.store().Move(from, to)
	return Result{Said: "It is now " + to + ".", Data: stateRenamedData{true, from, to}}, err
}

func clearStates(_ context.Context, c *Call, in stateClearInput) (Result, error) {
	if in.All == (in.Name != "") {
		return Result{}, invalid("Name one state to delete, or give --all.")
	}
	var deleted int
	path, err := c.keptState(in.Name)
	if in.All {
		deleted, _, err = c.deleteStates(func(statefile.Entry) bool { return true })
	} else if err == nil {
		deleted, err = c.store().Remove(path)
	}
	return Result{Said: fmt.Sprintf("States deleted: %d.", deleted), Data: stateClearedData{deleted}}, err
}

func cleanStates(_ context.Context, c *Call, in stateCleanInput) (Result, error) {
	deleted, kept, err := c.deleteStates(func(entry statefile.Entry) bool {
		return entry.Modified <= time.Now().AddDate(0, 0, -in.OlderThan).Unix()
	})
	return Result{Said: fmt.Sprintf("States deleted: %d. Kept: %d.", deleted, kept), Data: stateCleanedData{deleted, kept, in.OlderThan}}, err
}

func (c *Call) deleteStates(unwanted func(statefile.Entry) bool) (deleted, kept int, _ error) {
	entries, err := c.store().List()
	for _, entry := range entries {
		if !unwanted(entry) {
			kept++
		} else if err = os.Remove(entry.Path); err != nil {
			break
		} else {
			deleted++
		}
	}
	return deleted, kept, err
}
