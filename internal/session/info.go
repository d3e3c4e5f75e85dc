package session

import (
	"cmp"
	"path/filepath"
	"strings"

	"abrowse/chromium"
	"abrowse/fakehome"
)

// Info describes a session. It holds nothing from a page.
type Info struct {
	// ID tells a session from a later one of the same name.
	ID        string `json:"id"`
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	Browser   string `json:"browser"`
	Profile   string `json:"profile"`
	Headed    bool   `json:"headed"`
	IdleMs    int64  `json:"idleMs"`
	RestoreReport
	// OwnLogins is set if the session may be signed in as the person: on a profile, with saved logins, or in a browser that they run.
	OwnLogins bool `json:"ownLogins"`
}

func (m *Manager) info(s *Session) Info {
	info := Info{ID: s.id, Name: s.Name, Namespace: m.namespace, Browser: s.Binding.Browser, Profile: s.Binding.Profile}
	info.RestoreReport = s.restorer.status()
	if s.copied != nil {
		info.Browser, info.Profile = cmp.Or(s.copied.Application(), info.Browser), s.copied.Name
	}
	if info.Browser == "" {
		// A browser that has gone since the session began is left without a name.
		info.Browser, _ = chromium.Find(s.Binding.ExecutablePath)
	}
	info.Browser = strings.TrimSuffix(filepath.Base(cmp.Or(info.Browser, "unknown")), ".app")
	info.Headed, info.OwnLogins = s.Binding.headed(), s.Binding.attaches() || strings.TrimSpace(info.Profile+s.Binding.Restore+s.Binding.State) != ""
	if app, _ := s.Binding.App(); app != nil {
		// These sessions work in the person's own windows.
		info.Browser, info.Headed, info.OwnLogins = app.Product().Name, true, true
		if app.Product().ProfileAdvice != "" {
			info.Profile = ""
		}
	}
	if s.Binding.attaches() {
		info.Browser, info.Headed = s.Binding.attachedName(), s.Binding.inPersonsWindows()
	}
	return info
}

// Lookup describes the open session with the name.
func (m *Manager) Lookup(name string) (Info, bool) {
	for _, info := range m.List() {
		if info.Name == name {
			return info, true
		}
	}
	return Info{}, false
}

// A Preview describes the session that a claim would get, open or not.
type Preview struct {
	Info
	// OtherProfile is set if the claim names a profile or space other than the preferred one.
	OtherProfile bool `json:"otherProfile"`
}

// Preview starts nothing. A profile that cannot be found keeps the name that it was given, and fails when it is opened.
// The error is the conflict that the claim would meet in an open session.
func (m *Manager) Preview(claim Claim) (_ Preview, conflict error) {
	binding := claim.Binding.over(claim.Preferences)
	would := &Session{Name: claim.Name, Binding: binding, copied: findProfile(binding)}
	info := m.info(would)
	if record := readHeld(m.recordPath(claim.Name)); record != nil {
		info, conflict = record.Info, record.Binding.conflict(claim.Name, claim.Binding)
	}
	m.locked(func() {
		if s := m.sessions[claim.Name]; s != nil && s.open {
			info, conflict = m.info(s), s.conflict(claim)
		}
	})
	named, preferred := strings.TrimSpace(claim.Binding.Profile), strings.TrimSpace(claim.Preferences.Profile)
	same := named == "" || strings.EqualFold(named, preferred)
	if !same && would.copied != nil {
		other := findProfile(claim.Preferences)
		same = other != nil && *other == *would.copied
	}
	return Preview{info, !same}, conflict
}

func findProfile(b Binding) *fakehome.Profile {
	if app, _ := b.App(); b.Profile == "" || app != nil {
		return nil
	}
	profile, err := b.Profiles().Find(b.Profile)
	if err != nil {
		return nil
	}
	return &profile
}
