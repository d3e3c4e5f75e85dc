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

type sentFile struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Content []byte `json:"base64"`
}

type attachRequest struct {
	Target Target     `json:"target"`
	Files  []sentFile `json:"files"`
}

const attachFiles function[struct{}] = "attachFiles"

// sendFiles attaches files by their content, since a script can name no path.
func (a *action) sendFiles(ctx context.Context, input Element, paths []string) error {
	request, room := attachRequest{Target: byRef(input.Ref)}, int64(maxSentBytes)
	for _, path := range paths {
		if isFolder(path) {
			return Errorf(CodeUnsupported, "This browser lets no script attach a folder. Use a Chromium session for that.")
		}
		content, err := readAtMost(path, room+1)
		if err != nil {
			return Errorf(CodeInvalidInput, "The file cannot be read (%v). Check its path.", err)
		}
		if room -= int64(len(content)); room < 0 {
			return Errorf(CodeTooLarge, "This browser takes uploads of at most %d MB. Use a Chromium session for more.", maxSentBytes>>20)
		}
		kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
		request.Files = append(request.Files, sentFile{Name: filepath.Base(path), Type: kind, Content: content})
	}
	a.acted = true
	_, err := attachFiles.in(ctx, a, a.tab.top, request)
	return err
}

func readAtMost(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, most))
}
