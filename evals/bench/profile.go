package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"abrowse/evals/rig"
)

// bulk is what makes a profile of some years' use a gigabyte.
var bulk = []struct {
	path             string
	files, kilobytes int
}{
	{"Cache/Cache_Data", 4000, 80},
	{"Code Cache/js", 2500, 80},
	{"Service Worker/CacheStorage/site", 1200, 128},
	{"Extensions/unpacked", 2500, 48},
	{"IndexedDB/https_mail.example_0.indexeddb.leveldb", 40, 2048},
	{"File System/000/t", 20, 1024},
	{"GPUCache/blobs", 10, 1024},
	{"Local Extension Settings/store", 15, 1024},
	// No count: one database, which grows by so much.
	{"History", 0, 80 * 1024},
	{"Favicons", 0, 25 * 1024},
}

// profileRow opens a session on a person's profile, and checks that it is logged in.
func (b *bench) profileRow(ctx context.Context) {
	if !b.wants("profile") {
		return
	}
	progress("a 1 GB profile")
	dataDir := filepath.Join(b.agentBrowser.Dir, "written")
	writeErr := b.writeProfile(ctx, dataDir)
	ours, theirs := b.both(ctx, func(cli *rig.CLI) figure {
		if writeErr != nil {
			return figure{err: writeErr}
		}
		// The same files move to where each tool looks for them.
		installed := filepath.Join(cli.Dir, ".config", "chromium")
		if err := replaceDir(dataDir, installed); err != nil {
			return figure{err: err}
		}
		dataDir = installed
		return b.coldOpen(ctx, cli, "document.cookie", "login=kept", "--profile", "Default")
	})
	b.add(row{key: "profile", work: "Opening on a 1 GB profile", ours: ours, theirs: theirs, goal: timesBetter(2)})
}

func replaceDir(from, to string) error {
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return os.Rename(from, to)
}

// writeProfile has a real Chromium store a login, then adds the bulk.
func (b *bench) writeProfile(ctx context.Context, dataDir string) error {
	for _, args := range [][]string{{"open", b.url("small")}, {"eval", "document.cookie = 'login=kept; max-age=86400'"}, {"close"}} {
		if _, err := b.agentBrowser.Print(ctx, session, append([]string{"--profile", dataDir}, args...)...); err != nil {
			return err
		}
	}
	if err := b.agentBrowser.Stop(ctx); err != nil {
		return err
	}
	for _, part := range bulk {
		data := make([]byte, part.kilobytes*1024)
		_, _ = rand.Read(data) // It never fails.
		for n := range max(part.files, 1) {
			path := filepath.Join(dataDir, "Default", part.path)
			if part.files > 0 {
				path = filepath.Join(path, fmt.Sprintf("f_%06x", n))
			}
			if err := appendFile(path, data); err != nil {
				return err
			}
		}
	}
	syscall.Sync() // Or the first tool would share the disk with these writes.
	return nil
}

// appendFile keeps a database valid: SQLite ignores what lies past its last page.
func appendFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
