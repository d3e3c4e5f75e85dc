package statefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/paths"
)

const plainSuffix = ".json"

// A Store is the folder of a namespace's named states.
type Store string

// StoreOf returns a namespace's store.
func StoreOf(namespace string) Store { return Store(filepath.Join(paths.States(), namespace)) }

// An Entry describes a file of the store.
type Entry struct {
	Filename string `json:"filename"`
	Path     string `json:"path"`
	Size     int64  `json:"size"`
	// Modified is in seconds since 1970.
	Modified  int64 `json:"modified"`
	Encrypted bool  `json:"encrypted"`
}

// Describe returns the entry for any file.
func Describe(path string) (Entry, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Entry{}, err
	}
	return Entry{info.Name(), path, info.Size(), info.ModTime().Unix(), isEncrypted(path)}, nil
}

// Path returns the place of a name, which may be given with its file's ending.
func (s Store) Path(name string) (string, error) {
	name, err := paths.CheckName("state", strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(name), encryptedSuffix), plainSuffix))
	return filepath.Join(string(s), name+plainSuffix), err
}

// List returns the files by name.
func (s Store) List() (entries []Entry, _ error) {
	files, err := os.ReadDir(string(s))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, browser.Errorf(browser.CodePermission, "The saved states cannot be listed (%v). Run `abrowse doctor`.", err)
	}
	for _, file := range files {
		if strings.HasSuffix(strings.TrimSuffix(file.Name(), encryptedSuffix), plainSuffix) {
			if entry, err := Describe(filepath.Join(string(s), file.Name())); err == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

// Save writes a state to its place. Once it is encrypted, no plain copy stays beside it.
func (s Store) Save(path string, state browser.State, key Key) (string, error) {
	if err := paths.Ensure(string(s)); err != nil {
		return "", err
	}
	written, err := Write(path, state, key)
	if err == nil && written != path {
		err = ignoreMissing(os.Remove(path))
	}
	return written, err
}

// Remove deletes a place's files, and counts them.
func (s Store) Remove(path string) (count int, _ error) {
	for _, each := range []string{path, path + encryptedSuffix} {
		if err := os.Remove(each); err == nil {
			count++
		} else if ignoreMissing(err) != nil {
			return count, err
		}
	}
	return count, nil
}

// Move gives a state another place, unless that is taken. It returns the new path.
func (s Store) Move(from, to string) (string, error) {
	if _, taken := Find(to); taken {
		return "", browser.Errorf(browser.CodeInvalidInput, "A state of that name is saved already. Clear it first, or choose another name.")
	}
	if from, _ = Find(from); isEncrypted(from) {
		to += encryptedSuffix
	}
	return to, os.Rename(from, to)
}

// SetAside moves a state to a name of its own, so that a save in its place loses nothing.
func (s Store) SetAside(path string) error {
	if _, exists := Find(path); !exists {
		return nil
	}
	_, err := s.Move(path, filepath.Join(string(s), "kept-"+time.Now().Format("20060102-150405.000")+"-"+filepath.Base(path)))
	return err
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
