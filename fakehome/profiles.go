package fakehome

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"abrowse/browser"
)

const localState = "Local State"

// A Profile is one of a person's browser profiles.
type Profile struct {
	// Browser names the browser that owns it, the only one that can decrypt its
	// cookies. It is empty for a data directory whose browser is unknown.
	Browser string `json:"browser"`
	// Directory is the profile's folder in DataDir, such as "Profile 1".
	Directory string `json:"directory"`
	// Name is what the browser shows, such as "Work".
	Name    string `json:"name"`
	DataDir string `json:"dataDir"`
}

// ID is a name that Find takes, and that no other profile has.
func (p Profile) ID() string {
	return p.Browser + ":" + p.Directory
}

// Application returns the full name of the browser that owns it, or "".
func (p Profile) Application() string {
	o, _ := ownerNamed(p.Browser)
	return o.app
}

func (p Profile) String() string {
	return fmt.Sprintf("%s (%s)", p.Name, p.ID())
}

// IsCalled reports whether a person may mean this profile by the name.
func (p Profile) IsCalled(name string) bool {
	name = norm.NFC.String(strings.TrimSpace(name))
	return slices.ContainsFunc([]string{p.Directory, p.Name, p.ID(), p.Browser + ":" + p.Name, p.String()},
		func(own string) bool { return strings.EqualFold(name, norm.NFC.String(own)) })
}

// A Search says where to look for profiles. The zero Search looks in the data
// directory of every known browser.
type Search struct {
	// Browser is a browser's name, or the path of its application.
	Browser string
	// DataDir is a folder that holds "Local State". It is searched instead of
	// the usual places.
	DataDir string
}

// List returns the profiles, by browser and folder. If some browser's data
// cannot be read, it returns the profiles of the others along with the error.
func (s Search) List() ([]Profile, error) {
	if err := RefuseArc(s.Browser); err != nil {
		return nil, err
	}
	chosen, known := ownerNamed(s.Browser)
	if s.DataDir != "" {
		return listGiven(s.DataDir, chosen.name)
	}
	searched := owners
	if known {
		searched = []owner{chosen}
	} else if s.Browser != "" {
		return nil, browser.Errorf(CodeNoProfile,
			"The place of %s's profiles is not known. Name its data directory (--data-dir, or Browser Data Directory in Raycast).", s.Browser)
	}
	var profiles []Profile
	var firstFailure error
	for _, o := range searched {
		found, err := readProfiles(o.dataDir(), o.name)
		if !errors.Is(err, fs.ErrNotExist) {
			profiles = append(profiles, found...)
			firstFailure = cmp.Or(firstFailure, explain(err))
		}
	}
	return profiles, firstFailure
}

// Find returns the one profile with the given folder, display name or ID.
func (s Search) Find(name string) (Profile, error) {
	if prefix, _, qualified := strings.Cut(name, ":"); qualified && s.Browser == "" {
		if o, known := ownerNamed(prefix); known {
			s.Browser = o.name
		}
	}
	// What cannot be read may be what was meant, so a match elsewhere will not do.
	profiles, err := s.List()
	if err != nil {
		return Profile{}, err
	}
	matches := slices.DeleteFunc(slices.Clone(profiles), func(p Profile) bool { return !p.IsCalled(name) })
	// An ID wins, or a profile named after another's folder would hide that one.
	if i := slices.IndexFunc(matches, func(p Profile) bool { return strings.EqualFold(p.ID(), strings.TrimSpace(name)) }); i >= 0 {
		return matches[i], nil
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return Profile{}, browser.Errorf(CodeAmbiguousProfile,
			"Several profiles are called %q. Choose one by the name in brackets: %s.", name, choices(matches))
	case len(profiles) > 0:
		return Profile{}, browser.Errorf(CodeNoProfile, "No profile is called %q. Choose one of: %s.", name, choices(profiles))
	}
	return Profile{}, browser.Errorf(CodeNoProfile,
		"No profile is called %q: none was found for %s. Leave the profile out, or name the data directory (--data-dir, or Browser Data Directory in Raycast).",
		name, cmp.Or(s.Browser, "Chrome, Chromium, Brave, Edge or Vivaldi"))
}

func choices(profiles []Profile) string {
	names := make([]string, len(profiles))
	for i, p := range profiles {
		names[i] = p.String()
	}
	return strings.Join(names, ", ")
}

func listGiven(dataDir, chosenBrowser string) ([]Profile, error) {
	if sameFile(dataDir, inConfigDir(arcDir)) {
		return nil, RefuseArc("arc")
	}
	if o, known := ownerOf(dataDir); known {
		if chosenBrowser != "" && chosenBrowser != o.name {
			return nil, browser.Errorf(browser.CodeInvalidInput,
				"%s belongs to %s, and %s could not decrypt its cookies. Choose %[2]s as the browser, or leave the data directory out.", dataDir, o.name, chosenBrowser)
		}
		chosenBrowser = o.name
	}
	profiles, err := readProfiles(dataDir, chosenBrowser)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, browser.Errorf(CodeNoProfile,
			"%s is not a browser's data directory: it has no %q file. Name the folder above the Profile Path that chrome://version shows.", dataDir, localState)
	}
	return profiles, explain(err)
}

func readProfiles(dataDir, browserName string) ([]Profile, error) {
	if dataDir == "" {
		return nil, fs.ErrNotExist
	}
	var state struct {
		Profile struct {
			InfoCache map[string]struct {
				Name string `json:"name"`
			} `json:"info_cache"`
		} `json:"profile"`
	}
	if err := readSettings(filepath.Join(dataDir, localState), &state); err != nil {
		return nil, err
	}
	var profiles []Profile
	for folder, info := range state.Profile.InfoCache {
		// The folder's name becomes part of a path in the copy, so it must be one step.
		if !filepath.IsLocal(folder) || filepath.Base(folder) != folder || folder == "." {
			continue
		}
		if _, err := os.Stat(filepath.Join(dataDir, folder)); !errors.Is(err, fs.ErrNotExist) {
			profiles = append(profiles, Profile{Browser: browserName, Directory: folder, Name: cmp.Or(strings.TrimSpace(info.Name), folder), DataDir: dataDir})
		}
	}
	// Shorter first, so that "Profile 2" precedes "Profile 10".
	slices.SortFunc(profiles, func(a, b Profile) int {
		return cmp.Or(len(a.Directory)-len(b.Directory), cmp.Compare(a.Directory, b.Directory))
	})
	return profiles, nil
}
