package session

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"abrowse/chromium"
	"abrowse/fakehome"
)

// Anchored makes the binding's folders absolute, because the daemon has another working folder than its caller.
func (b Binding) Anchored(workingDir string) Binding {
	if fakehome.IsPath(b.Profile) {
		b.Profile = absolute(b.Profile, workingDir)
	}
	for _, path := range []*string{&b.DataDir, &b.ActionPolicy, &b.State} {
		if *path != "" {
			*path = absolute(*path, workingDir)
		}
	}
	b.Launch = b.anchored(workingDir)
	return b
}

func absolute(path, workingDir string) string {
	path = strings.TrimSpace(path)
	if path == "~" || strings.HasPrefix(path, "~/") {
		return filepath.Join(xdg.Home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(workingDir, path)
}

// Profiles says where the binding's profile is looked for.
func (b Binding) Profiles() fakehome.Search {
	return fakehome.Search{Browser: strings.TrimSpace(b.Browser), DataDir: b.DataDir}
}

// useProfile points a launch at the session's profile: a person's own folder,
// or a private copy that goes when the session does.
func (m *Manager) useProfile(ctx context.Context, s *Session, options *chromium.Options) error {
	name, search := strings.TrimSpace(s.Binding.Profile), s.Binding.Profiles()
	if err := cmp.Or(fakehome.RefuseArc(search.Browser), fakehome.RefuseArc(options.Executable)); err != nil || name == "" {
		return err
	}
	if fakehome.IsPath(name) {
		options.DataDir = name
		return search.PreparePersistent(name)
	}
	profile, err := search.Find(name)
	if err != nil {
		return err
	}
	dir := filepath.Join(m.scratch, "profile-"+s.id)
	s.AfterClose(func() error { return os.RemoveAll(dir) })
	m.locked(func() { s.copied = &profile })
	if s.Binding.ExecutablePath == "" && !strings.Contains(search.Browser, "/") {
		options.Executable = cmp.Or(profile.Application(), options.Executable)
	}
	options.DataDir, options.Args = dir, append(options.Args, profile.LaunchArgs()...)
	return profile.CopyTo(ctx, dir)
}

// withoutRespellings drops the options that name the session's own profile, or its browser, in other words.
func (s *Session) withoutRespellings(given Binding) Binding {
	if s.Binding.HideScrollbars == nil && isOn(given.HideScrollbars) {
		given.HideScrollbars = nil
	}
	if s.copied == nil {
		return given
	}
	if s.copied.IsCalled(given.Profile) {
		given.Profile = ""
	}
	if strings.EqualFold(given.Browser, s.copied.Browser) {
		given.Browser = ""
	}
	if given.DataDir == s.copied.DataDir {
		given.DataDir = ""
	}
	return given
}
