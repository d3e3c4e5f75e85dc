// Package statefile reads and writes saved logins, as the storage-state JSON of
// Playwright and agent-browser. It touches the files that it is given, and the
// folder in which --restore keeps a namespace's.
package statefile

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2"

	"abrowse/browser"
)

// KeyVariable names the environment variable that holds the [Key].
const KeyVariable = "AGENT_BROWSER_ENCRYPTION_KEY"

// codeBadState is the failure to read a state file.
const codeBadState browser.Code = "bad_state"

const (
	encryptedSuffix = ".enc"
	maxSize         = 64 << 20
)

// A Key encrypts what is written, unless it is empty.
type Key string

// KeyFrom returns the caller's key. A daemon has none of its own.
func KeyFrom(getenv func(string) string) Key { return Key(strings.TrimSpace(getenv(KeyVariable))) }

// cipher is agent-browser's: AES-256-GCM under the key's SHA-256, with the nonce before the text.
func (k Key) cipher() cipher.AEAD {
	sum := sha256.Sum256([]byte(k))
	// Neither fails for a key of this length.
	block, _ := aes.NewCipher(sum[:])
	sealer, _ := cipher.NewGCMWithRandomNonce(block)
	return sealer
}

// A File is what a state file holds.
type File struct {
	browser.State
	// Path is where it was found.
	Path string
	// SkippedOrigins are not http or https. Neither they nor IndexedDB can be loaded.
	SkippedOrigins []string
	HasIndexedDB   bool
}

// Find returns the file for a path: itself, or the encrypted one that a save to that path made. Of both, it is the newer.
func Find(path string) (found string, exists bool) {
	plain, errPlain := os.Stat(path)
	sealed, errSealed := os.Stat(path + encryptedSuffix)
	if errSealed == nil && (errPlain != nil || !plain.ModTime().After(sealed.ModTime())) {
		return path + encryptedSuffix, true
	}
	return path, !errors.Is(errPlain, fs.ErrNotExist)
}

// Read opens the file that Find finds. It never returns part of one.
func Read(path string, key Key) (File, error) {
	path, _ = Find(path)
	file, err := read(path, key)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return File{}, browser.Errorf(codeBadState, "The state file %s cannot be used: %v. It is unchanged, and nothing was loaded.", path, err)
	}
	file.Path = path
	return file, nil
}

func read(path string, key Key) (File, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		return File{}, errors.New("it is not a file of at most 64 MB")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	if key != "" {
		// An encrypted file may have been renamed.
		if opened, err := key.cipher().Open(nil, nil, content, nil); err == nil {
			return decode(opened)
		}
	}
	switch {
	case !isEncrypted(path) || jsontext.Value(content).IsValid():
		return decode(content)
	case key == "":
		return File{}, errors.New("it is encrypted, and " + KeyVariable + " is not set")
	}
	return File{}, errors.New("it is damaged, or was encrypted with another " + KeyVariable)
}

func isEncrypted(path string) bool { return strings.HasSuffix(path, encryptedSuffix) }

// Write replaces the file in one step, for its owner alone. With a key it adds .enc to the path. It returns the path.
func Write(path string, state browser.State, key Key) (string, error) {
	if key == "" && isEncrypted(path) {
		return "", browser.Errorf(browser.CodeInvalidInput, "A name that ends in .enc is for an encrypted file. Set %s, or choose another name.", KeyVariable)
	}
	content, err := encode(state)
	if err != nil {
		return "", err
	}
	if len(content) > maxSize-64 {
		return "", browser.Errorf(browser.CodeTooLarge, "The session's storage is over 64 MB, so it was not saved. Clear what you do not need.")
	}
	if key != "" {
		content, path = key.cipher().Seal(nil, nil, content, nil), strings.TrimSuffix(path, encryptedSuffix)+encryptedSuffix
	}
	if err := replace(path, content); err != nil {
		return "", browser.Errorf(browser.CodePermission, "The logins could not be saved (%v). An earlier file is unchanged. Check the path and the free space.", err)
	}
	return path, nil
}

func replace(path string, content []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("the path is not that of a file")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// renameio.WriteFile would keep the permissions of the file that it replaces.
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }()
	if _, err := pending.Write(content); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
