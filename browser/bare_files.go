package browser

import (
	"context"
	"io"
	"mime"
	"os"
	"path/filepath"
	"strings"
)

// maxSentBytes bounds an upload that has to travel inside a script.
const maxSentBytes = 8 << 20

// A SentFile is a file as it travels inside a script.
type SentFile struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Content []byte `json:"base64"`
}

type attachRequest struct {
	Target Target     `json:"target"`
	Files  []SentFile `json:"files"`
}

const attachFiles function[struct{}] = "attachFiles"

// sendFiles attaches files by their content, since a script can name no path.
func (a *action) sendFiles(ctx context.Context, input Element, paths []string) error {
	files, err := ReadToSend(paths, maxSentBytes)
	if err != nil {
		return err
	}
	a.acted = true
	_, err = attachFiles.in(ctx, a, a.tab.top, attachRequest{byRef(input.Ref), files})
	return err
}

// ReadToSend reads files for a browser that cannot be given their paths, up to most bytes in all.
func ReadToSend(paths []string, most int64) (files []SentFile, _ error) {
	room := most
	for _, path := range paths {
		if isFolder(path) {
			return nil, Errorf(CodeUnsupported, "This browser lets no script attach a folder. Use a Chromium session on this machine for that.")
		}
		content, err := readAtMost(path, room+1)
		if err != nil {
			return nil, Errorf(CodeInvalidInput, "The file cannot be read (%v). Check its path.", err)
		}
		if room -= int64(len(content)); room < 0 {
			return nil, Errorf(CodeTooLarge, "This browser takes uploads of at most %d MB. Use a Chromium session on this machine for more.", most>>20)
		}
		kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
		files = append(files, SentFile{Name: filepath.Base(path), Type: kind, Content: content})
	}
	return files, nil
}

func readAtMost(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, most))
}
