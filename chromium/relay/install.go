package relay

import (
	"bytes"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// ExtensionID follows from the key in the extension's manifest.
	ExtensionID = "lbgkmiiikbjbpffdbjaeohkkbcccifce"
	hostName    = "abrowse.relay"
)

var (
	//go:embed extension/bundle/manifest.json
	manifest []byte
	//go:embed extension/bundle/worker.js
	worker []byte
)

// An Installation says where the extension and its host are.
type Installation struct {
	// Dir holds the unpacked extension and the host's launcher, and nothing else.
	Dir string
	// Command runs [Serve].
	Command []string
}

// ExtensionDir is the folder that a person loads into the browser.
func (i Installation) ExtensionDir() string { return filepath.Join(i.Dir, "extension") }

func (i Installation) launcher() string { return filepath.Join(i.Dir, "host") }

func (i Installation) files() map[string][]byte {
	// A manifest cannot give a host arguments.
	script := "#!/bin/sh\nexec"
	for _, word := range i.Command {
		script += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return map[string][]byte{
		i.launcher(): []byte(script + "\n"),
		filepath.Join(i.ExtensionDir(), "manifest.json"): manifest,
		filepath.Join(i.ExtensionDir(), "worker.js"):     worker,
	}
}

// Write writes the extension and the launcher.
func (i Installation) Write() error {
	err := os.MkdirAll(i.ExtensionDir(), 0o700)
	for path, content := range i.files() {
		err = errors.Join(err, os.WriteFile(path, content, 0o600))
	}
	return errors.Join(err, os.Chmod(i.launcher(), 0o700))
}

// IsCurrent reports whether Write would change nothing.
func (i Installation) IsCurrent() bool {
	for path, content := range i.files() {
		if written, err := os.ReadFile(path); err != nil || !bytes.Equal(written, content) {
			return false
		}
	}
	return true
}

func manifestPath(dataDir string) string {
	return filepath.Join(dataDir, "NativeMessagingHosts", hostName+".json")
}

// Register lets the extension, and no other, start the host in the browser that has this data folder.
func (i Installation) Register(dataDir string) (path string, _ error) {
	content, err := json.Marshal(struct {
		Name        string   `json:"name"`
		Description string   `json:"description"`
		Path        string   `json:"path"`
		Type        string   `json:"type"`
		Origins     []string `json:"allowed_origins"`
	}{hostName, "Joins the abrowse extension to abrowse", i.launcher(), "stdio", []string{"chrome-extension://" + ExtensionID + "/"}}, jsontext.Multiline(true))
	path = manifestPath(dataDir)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	return path, err
}

// Remove undoes Write, and Register for each of the data folders.
func (i Installation) Remove(dataDirs []string) error {
	err := os.RemoveAll(i.Dir)
	for _, dir := range dataDirs {
		if failure := os.Remove(manifestPath(dir)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
