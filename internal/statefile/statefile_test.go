package statefile

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"abrowse/browser"
)

const sampleKey Key = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

// Each sample was saved by the tool that it is named after, from a page that set the same cookie and item.
func TestEverySampleOpens(t *testing.T) {
	for _, name := range []string{"abrowse-1.json", "abrowse-1-sealed.json.enc", "agent-browser.json", "agent-browser-sealed.json.enc", "playwright.json"} {
		file, err := Read(filepath.Join("../../testdata/states", name), sampleKey)
		if err != nil || len(file.Cookies) != 1 || file.Cookies[0].Value != "ada" || len(file.Origins) != 1 ||
			!reflect.DeepEqual(file.Origins[0].LocalStorage, []browser.StorageItem{{Name: "user", Value: "ada"}}) {
			t.Errorf("%s: %+v: %v", name, file, err)
		}
	}
}

func TestAStateSurvivesTheRoundTrip(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		cookie := browser.Cookie{Name: "a", Value: text, Domain: ".example.com", Path: "/", Expires: rapid.SampledFrom([]float64{-1, 1900000000.5}).Draw(t, "expires")}
		if rapid.Bool().Draw(t, "partitioned") {
			cookie.Partition = &browser.CookiePartition{TopLevelSite: "https://example.org", HasCrossSiteAncestor: rapid.Bool().Draw(t, "ancestor")}
		}
		items := []browser.StorageItem{{Name: text, Value: "secret-value"}}
		state := browser.State{Cookies: []browser.Cookie{cookie}, Origins: []browser.OriginState{{Origin: "https://example.com", LocalStorage: items, SessionStorage: items}}}
		key := rapid.SampledFrom([]Key{"", sampleKey}).Draw(t, "key")
		written, errWrite := Write(path, state, key)
		file, errRead := Read(path, key)
		content, _ := os.ReadFile(written)
		if errWrite != nil || errRead != nil || !reflect.DeepEqual(file.State, state) || bytes.Contains(content, []byte("secret-value")) != (key == "") {
			t.Fatalf("%+v: %v, %v", file, errWrite, errRead)
		}
		_ = os.Remove(written)
	})
}

func TestWritesArePrivateAndLeaveNoPlainCopy(t *testing.T) {
	store := Store(t.TempDir())
	path, _ := store.Path(" shop.json ")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, key := range []Key{"", sampleKey} {
		written, err := store.Save(path, browser.State{}, key)
		files, _ := os.ReadDir(string(store))
		if info, _ := os.Stat(written); err != nil || info.Mode().Perm() != 0o600 || len(files) != 1 {
			t.Errorf("%v in %v: %v", info.Mode(), files, err)
		}
	}
	for _, key := range []Key{"", "another"} {
		if _, err := Read(path, key); browser.CodeOf(err) != codeBadState || !strings.Contains(err.Error(), KeyVariable) {
			t.Errorf("with the key %q: %v", key, err)
		}
	}
	if _, err := store.Path("../shop"); err == nil {
		t.Error("a name led out of the store")
	}
}

func TestDecodeTakesWhatPeopleSaveAndNothingPartial(t *testing.T) {
	file, err := decode([]byte("\ufeff{\r\n\"origins\": [{\"origin\": \" HTTPS://Example.com:443/\", \"indexedDB\": [{}]}, {\"origin\": \"file://\"}]}\r\n"))
	if err != nil || len(file.Origins) != 1 || file.Origins[0].Origin != "https://example.com" || len(file.SkippedOrigins) != 1 || !file.HasIndexedDB {
		t.Errorf("%+v: %v", file, err)
	}
	for _, content := range []string{"", "null", "[]", `{"name": "a package"}`, `{"version": 2, "cookies": []}`, `{"cookies": [{"name": "a", "value": "secret"}]}`, `{"cookies": [{"value": "secret`} {
		if _, err := decode([]byte(content)); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"cookies": [{"name": "a", "domain": "b", "partitionKey": {"topLevelSite": "c"}}], "origins": [{"origin": "http://b", "localStorage": []}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := decode(content)
		if err != nil {
			return
		}
		encoded, _ := encode(file.State)
		if again, err := decode(encoded); err != nil || len(again.Cookies) != len(file.Cookies) || len(again.Origins) != len(file.Origins) {
			t.Errorf("%s does not read back: %v", encoded, err)
		}
	})
}
