package fakehome

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

// switchedOff lists the preferences through which "Web Data", which a login
// needs, would hand addresses, cards or past form entries to a page.
var switchedOff = []string{
	"autofill.profile_enabled",
	"autofill.credit_card_enabled",
	"autofill.payment_cvc_storage",
	"autofill.autofill_ai.identity_entities_enabled",
	"autofill.autofill_ai.travel_entities_enabled",
	"payments.can_make_payment_enabled",
	"credentials_enable_service",
	"credentials_enable_autosignin",
}

// loginSiteSettings lists the per-site settings on which a login may depend.
// The others are grants (camera, location, clipboard, files) that the person
// gave to themselves and not to a model, and records of the sites they visit.
var loginSiteSettings = []string{
	"cookies", "storage_access", "top_level_storage_access", "auto_select_certificate",
	"fedcm_idp_signin", "fedcm_share", "javascript", "popups", "braveShields", "shieldsCookiesV3",
}

// settings is a JSON object of the browser's. What is not edited stays as it was.
type settings map[string]jsontext.Value

// edit changes the object at a dotted path, and makes it if it is missing.
func (s settings) edit(path string, change func(settings)) {
	if path == "" {
		change(s)
		return
	}
	key, rest, _ := strings.Cut(path, ".")
	var child settings
	if json.Unmarshal(s[key], &child, lenient()) != nil || child == nil {
		child = settings{}
	}
	child.edit(rest, change)
	s[key] = encode(child)
}

func (s settings) set(path string, value jsontext.Value) {
	dot := strings.LastIndexByte(path, '.')
	s.edit(path[:max(dot, 0)], func(parent settings) { parent[path[dot+1:]] = value })
}

func (s settings) keepOnly(keys ...string) {
	maps.DeleteFunc(s, func(key string, _ jsontext.Value) bool { return !slices.Contains(keys, key) })
}

func encode[T settings | string | []string](value T) jsontext.Value {
	encoded, _ := json.Marshal(value, lenient()) // Strings, and JSON that was just parsed, always encode.
	return encoded
}

func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// readSettings needs no retry: a browser replaces these files in one rename.
func readSettings(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), into, lenient()); err != nil {
		return browser.Errorf(CodeBadProfile, "%s is damaged (%v). Start and quit its browser, which rewrites it.", path, err)
	}
	return nil
}

// copySettings writes an edited copy of a settings file, also of a missing one.
func copySettings(from, to string, change func(settings)) error {
	var file settings
	if err := readSettings(from, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if file == nil {
		file = settings{}
	}
	change(file)
	return os.WriteFile(to, encode(file), fileMode)
}

// copyLocalState leaves the browser with this one profile, so that it shows no picker.
func (p Profile) copyLocalState(dir string) error {
	return copySettings(filepath.Join(p.DataDir, localState), filepath.Join(dir, localState), func(state settings) {
		state.edit("profile", func(profiles settings) {
			profiles.edit("info_cache", func(cache settings) { cache.keepOnly(p.Directory) })
			profiles["last_used"] = encode(p.Directory)
			profiles["last_active_profiles"] = encode([]string{p.Directory})
			profiles["profiles_order"] = encode([]string{p.Directory})
		})
		state.edit("local", forgetPasswordHashes)
	})
}

// copyPreferences keeps profile.exit_type: a running browser has "Crashed"
// there, and only that makes the copy restore session cookies.
func copyPreferences(from, to string) error {
	return copySettings(filepath.Join(from, "Preferences"), filepath.Join(to, "Preferences"), func(preferences settings) {
		for _, path := range switchedOff {
			preferences.set(path, jsontext.Value("false"))
		}
		preferences.edit("profile", func(profile settings) {
			profile.edit("content_settings.exceptions", func(sites settings) { sites.keepOnly(loginSiteSettings...) })
			forgetPasswordHashes(profile)
		})
	})
}

func forgetPasswordHashes(s settings) {
	delete(s, "password_hash_data_list")
}
