package session

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/internal/paths"
	"abrowse/internal/statefile"
)

// guards are the limits of a binding. They stand beside the session's record until somebody
// closes it, so that a session that crashed or expired does not come back without them.
type guards struct {
	Version        int    `json:"version"`
	AllowedDomains string `json:"allowedDomains,omitzero"`
	ActionPolicy   string `json:"actionPolicy,omitzero"`
	ConfirmActions string `json:"confirmActions,omitzero"`
}

const guardsVersion = 1

// No session's name has a tilde.
func guardsName(session string) string { return session + "~guards" }

// Guards returns the limits that the session of that name is held to, whether it is open or lost.
func (m *Manager) Guards(name string) (Binding, error) {
	content, err := os.ReadFile(m.recordPath(guardsName(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return Binding{}, nil
	}
	var kept guards
	if err != nil || json.Unmarshal(content, &kept) != nil || kept.Version != guardsVersion {
		return Binding{}, browser.Errorf(CodeSessionLost, "The limits of session %q cannot be read, so nothing was done. Close it, and open it again with them.", name)
	}
	return Binding{AllowedDomains: kept.AllowedDomains, ActionPolicy: kept.ActionPolicy, ConfirmActions: kept.ConfirmActions}, nil
}

func (m *Manager) keepGuards(s *Session) error {
	kept := guards{guardsVersion, s.Binding.AllowedDomains, s.Binding.ActionPolicy, s.Binding.ConfirmActions}
	if kept == (guards{Version: guardsVersion}) {
		return nil
	}
	content, err := json.Marshal(kept)
	return cmp.Or(err, m.writeRecord(guardsName(s.Name), content))
}

// CheckGuards refuses limits and saved-login options that could never work, and spells the rest in one way.
func (b *Binding) CheckGuards(session string) error {
	domains, err := browser.ParseDomains(b.AllowedDomains)
	if err != nil {
		return err
	}
	b.AllowedDomains, b.RestoreSave = domains.String(), strings.ToLower(strings.TrimSpace(b.RestoreSave))
	switch strings.ToLower(strings.TrimSpace(b.Restore)) {
	case "", "false":
		b.Restore = ""
	case "true":
		b.Restore = session
	default:
		b.Restore, err = paths.CheckName("restore", b.Restore)
	}
	return err
}

// conflict is stricter than the binding's, in that a preference counts too: no limit is ever dropped in
// silence. A policy is no conflict, because each command is held to its own beside the session's.
func (s *Session) conflict(claim Claim) error {
	given := s.withoutRespellings(claim.Binding)
	given.AllowedDomains = cmp.Or(given.AllowedDomains, claim.Preferences.AllowedDomains)
	given.ActionPolicy, given.ConfirmActions = "", ""
	return s.Binding.conflict(s.Name, given)
}

// startGuarded gives a new session its binding, its engine and its logins.
func (m *Manager) startGuarded(ctx context.Context, s *Session, claim Claim) error {
	inherited, err := m.Guards(s.Name)
	if err != nil {
		return err
	}
	m.locked(func() { s.Binding = claim.Binding.over(claim.Preferences).over(inherited) })
	var given *statefile.File
	if s.Binding.State != "" {
		file, err := statefile.Read(s.Binding.State, claim.StateKey)
		if err != nil {
			return err
		}
		given = &file
	}
	if err := s.Binding.checkRestoring(); err != nil {
		return err
	}
	if err := m.startEngine(ctx, s); err != nil {
		return err
	}
	// An engine that was not given the domains must not run without them.
	if s.Browser.AllowedDomains().String() != s.Binding.AllowedDomains {
		return browser.CannotConfine("in this browser")
	}
	if err := m.loadLogins(ctx, s, given, claim.StateKey); err != nil {
		return err
	}
	return m.keepGuards(s)
}

func (b Binding) checkRestoring() error {
	switch {
	case b.Restore == "" && b.hasRestoreChecks():
		return browser.Errorf(browser.CodeInvalidInput, "A --restore-check-… flag checks what --restore has loaded. Add --restore, or leave it out.")
	case b.Restore != "" && b.attaches():
		return browser.Errorf(browser.CodeUnsupported, "A running browser keeps its own logins, and --restore would overwrite them with older ones. Leave it out, or copy them once with `state save`.")
	}
	return nil
}

// settings are what every engine is started with.
func (s *Session) settings() browser.Settings {
	// CheckGuards has read them before. If it had not, startGuarded would refuse the session.
	domains, _ := browser.ParseDomains(s.Binding.AllowedDomains)
	return browser.Settings{AllowedDomains: domains}
}

// ForgetLost closes the sessions that have expired or crashed, which drops their limits.
func (m *Manager) ForgetLost(ctx context.Context) (err error) {
	files, _ := os.ReadDir(m.recordPath(""))
	for _, file := range files {
		if name, _, _ := strings.Cut(file.Name(), "~"); m.Peek(name) == nil {
			_, closeErr := m.Close(ctx, name)
			err = errors.Join(err, closeErr)
		}
	}
	return err
}
