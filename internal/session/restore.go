package session

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"sync"
	"time"

	"abrowse/browser"
	"abrowse/internal/basic"
	"abrowse/internal/statefile"
)

// The statuses of a restore, in agent-browser's words.
const (
	restoreMissing = "missing"
	restoreLoaded  = "loaded"
	restoreFailed  = "load_failed"
	restoreInvalid = "loaded_but_invalid"
)

const defaultAutosave = 30 * time.Second

// A RestoreReport says how a session with --restore stands.
type RestoreReport struct {
	RestoreStatus string `json:"restoreStatus,omitzero"`
	// SaveStatus is not_attempted, saved, disabled, skipped_restore_failed or error.
	SaveStatus string `json:"saveStatus,omitzero"`
	StatePath  string `json:"statePath,omitzero"`
}

// A restorer keeps a session's logins in the file that its --restore names.
type restorer struct {
	browser *browser.Browser
	binding Binding
	store   statefile.Store
	path    string
	key     statefile.Key
	// stop ends the autosave.
	stop func()

	// saving is held for a whole save, and guards the two fields below it.
	saving sync.Mutex
	// saved is what the file holds, if this session has written it.
	saved     *browser.State
	keptAside bool

	mu     sync.Mutex
	report RestoreReport
	// unchecked is set from the load until the checks have seen a page.
	unchecked bool
	warnings  []string
}

// loadLogins follows the start of a new session's engine. given is the file of --state, if any.
func (m *Manager) loadLogins(ctx context.Context, s *Session, given *statefile.File, key statefile.Key) error {
	if s.Binding.Restore != "" {
		r := &restorer{browser: s.Browser, binding: s.Binding, store: statefile.StoreOf(m.namespace), key: key}
		if err := r.load(ctx, s); err != nil {
			return err
		}
		m.locked(func() { s.restorer = r })
	}
	if given != nil {
		warning, err := LoadFile(ctx, s.Browser, *given)
		if s.warn(warning); err != nil {
			// Half a load must not be saved.
			m.locked(func() { s.restorer = nil })
			return err
		}
	}
	if s.restorer != nil {
		s.restorer.beginAutosave()
	}
	return nil
}

// LoadFile puts a file's logins into a session. The warning says what was left out.
func LoadFile(ctx context.Context, b *browser.Browser, file statefile.File) (warning string, _ error) {
	refused, err := b.LoadState(ctx, file.State)
	return leftOut(len(refused), file), err
}

func (r *restorer) load(ctx context.Context, s *Session) (err error) {
	if r.path, err = r.store.Path(r.binding.Restore); err != nil {
		return err
	}
	r.report = RestoreReport{restoreMissing, "not_attempted", r.path}
	var file statefile.File
	if path, exists := statefile.Find(r.path); exists {
		r.report.RestoreStatus, r.report.StatePath = restoreLoaded, path
		if file, err = statefile.Read(r.path, r.key); err != nil {
			r.report.RestoreStatus = restoreFailed
			s.warn(err.Error() + " The session starts signed out. " + r.consequence())
		}
	}
	r.unchecked = r.report.RestoreStatus == restoreLoaded && r.binding.hasRestoreChecks()
	// Even an empty state is loaded, so that an engine without saved logins says so now.
	warning, err := LoadFile(ctx, r.browser, file)
	s.warn(warning)
	return cmp.Or(err, r.browser.CarryState(ctx, file.State))
}

func (r *restorer) consequence() string {
	if r.binding.RestoreSave == "always" {
		return "The next save keeps the old file under a name that begins with kept-."
	}
	return "The file will not be overwritten; to start afresh, close the session and run `abrowse state clear " + r.binding.Restore + "`."
}

func (r *restorer) beginAutosave() {
	interval := defaultAutosave
	if given := r.binding.AutosaveInterval; given != nil {
		interval = time.Duration(*given) * time.Millisecond
	}
	open, cancel := context.WithCancel(context.Background())
	if r.stop = cancel; interval == 0 {
		return
	}
	go func() {
		for failing := false; ; {
			if basic.Sleep(open, interval) != nil {
				return
			}
			err := r.save(open)
			if err != nil && open.Err() == nil && !failing && browser.CodeOf(err) != browser.CodeBrowserGone {
				slog.Warn("saving logins", "code", browser.CodeOf(err))
				r.change(func() { r.warnings = append(r.warnings, "The autosave failed. "+browser.AsError(err).Message) })
			}
			failing = err != nil
		}
	}()
}

func (r *restorer) change(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

// finish is the last save. A browser that has gone leaves the autosave's file as the best there is.
func (r *restorer) finish(ctx context.Context) error {
	r.stop()
	if err := r.save(ctx); err != nil && browser.CodeOf(err) != browser.CodeBrowserGone {
		return browser.Prefixed(err, "The session is closed, but its latest logins were not saved.")
	}
	return nil
}

func (r *restorer) save(ctx context.Context) error {
	r.saving.Lock()
	defer r.saving.Unlock()
	status, path, err := r.write(ctx)
	r.change(func() { r.report.SaveStatus, r.report.StatePath = status, cmp.Or(path, r.report.StatePath) })
	return err
}

func (r *restorer) write(ctx context.Context) (status, path string, _ error) {
	var doubtful bool
	r.change(func() {
		doubtful = r.unchecked || r.report.RestoreStatus == restoreFailed || r.report.RestoreStatus == restoreInvalid
	})
	switch {
	case r.binding.RestoreSave == "never":
		return "disabled", "", nil
	case doubtful && r.binding.RestoreSave != "always":
		return "skipped_restore_failed", "", nil
	}
	state, err := r.browser.SaveState(ctx)
	if err == nil && doubtful && !r.keptAside {
		err = r.store.SetAside(r.path)
		r.keptAside = err == nil
	}
	if err == nil && (r.saved == nil || !reflect.DeepEqual(*r.saved, state)) {
		path, err = r.store.Save(r.path, state, r.key)
	}
	if err != nil {
		return "error", "", err
	}
	r.saved = &state
	return "saved", path, nil
}

// Restoring returns a function that reports on the open session's --restore, and goes on doing so after it has closed.
func (m *Manager) Restoring(name string) func() RestoreReport {
	var r *restorer
	m.locked(func() {
		if s := m.sessions[name]; s != nil {
			r = s.restorer
		}
	})
	return r.status
}

func (r *restorer) status() (report RestoreReport) {
	if r == nil {
		return RestoreReport{RestoreStatus: "not_configured", SaveStatus: "not_configured"}
	}
	r.change(func() { report = r.report })
	return report
}

// Shortfall is the warning for a session that has closed without a last save, or "".
func (r RestoreReport) Shortfall() string {
	switch r.SaveStatus {
	case "skipped_restore_failed":
		return "The logins were not saved, because the saved ones failed to load or did not pass their check. " + r.StatePath + " is unchanged."
	case "error":
		return "The logins could not be saved at the end. " + r.StatePath + " is as the last autosave left it."
	}
	return ""
}
