package command

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"abrowse/browser"
	"abrowse/internal/paths"
)

// Upload is the input of upload.
type Upload struct {
	On
	Files []string `json:"files" arg:"" sep:"none" help:"The files."`
}

// Download is the input of download.
type Download struct {
	On
	Path string `json:"path,omitzero" arg:"" optional:"" help:"Where to save it: a file, or a folder."`
}

type (
	uploadData struct {
		Uploaded int    `json:"uploaded"`
		Selector string `json:"selector"`
	}
	pathData struct {
		Path string `json:"path"`
	}
)

func init() {
	declare(Spec{Name: "upload", Group: groupAct, Effect: Interacts, Summary: "Attach files to a file input, or to the picker that a button opens.", Example: "upload @e6 notes.txt"},
		func(ctx context.Context, c *Call, in Upload) (_ Result, err error) {
			for i, file := range in.Files {
				if in.Files[i], err = c.path(file); err != nil {
					return Result{}, err
				}
			}
			outcome, err := c.Browser.Upload(ctx, in.target(), in.Files...)
			return acted("Attached.", uploadData{len(in.Files), in.Target}, outcome, err)
		})
	declare(Spec{Name: "download", Group: groupAct, Effect: Interacts, Summary: "Click an element and save the file that follows.", Example: "download @e7 report.csv"},
		func(ctx context.Context, c *Call, in Download) (Result, error) {
			download, outcome, err := c.Browser.Download(ctx, in.target())
			result, err := c.downloaded(download, in.Path, err)
			// Its notice names the place that the file has just left.
			outcome.Notices = slices.DeleteFunc(outcome.Notices, func(notice browser.Notice) bool { return notice.Text == download.Path })
			result.Outcome = &outcome
			return result, err
		})
}

// downloaded moves a download to where the caller wants it. The page chose its name, so the path is page text.
func (c *Call) downloaded(download browser.Download, wanted string, err error) (Result, error) {
	path := download.Path
	if err == nil && wanted != "" {
		if path, err = c.path(wanted); err != nil {
			return Result{}, err
		}
		if info, err := os.Stat(path); strings.HasSuffix(wanted, "/") || (err == nil && info.IsDir()) {
			path = filepath.Join(path, filepath.Base(download.Path))
			if _, err := os.Lstat(path); err == nil {
				return Result{}, browser.Errorf(browser.CodeInvalidInput, "The folder has a file of that name already, so the download is kept where it arrived.").Quoting(download.Path)
			}
		}
		if err = os.MkdirAll(filepath.Dir(path), 0o755); err == nil {
			err = download.MoveTo(path)
		}
		if err != nil {
			return Result{}, browser.Errorf(browser.CodePermission, "The download could not be saved there, and is kept where it arrived.").Quoting(download.Path + "\n" + err.Error())
		}
	}
	return Result{Said: "Downloaded.", PageText: path, Data: pathData{path}}, err
}

// path resolves a path that the caller gave. Every file that a command reads or writes is named through it.
func (c *Call) path(given string) (string, error) { return c.Request.Path(given) }

// Path resolves a path, and refuses one that the request's confinement does not allow.
func (r Request) Path(given string) (string, error) {
	if strings.TrimSpace(given) == "" {
		return "", invalid("A path is empty. Name a file.")
	}
	path := r.Resolve(given)
	return path, r.Confinement.admit(path)
}

// Resolve makes a path absolute, as the caller means it.
func (r Request) Resolve(given string) string {
	if inHome, ok := strings.CutPrefix(given, "~/"); ok {
		return filepath.Join(xdg.Home, inHome)
	}
	if filepath.IsAbs(given) {
		return filepath.Clean(given)
	}
	return filepath.Join(r.base(), given)
}

// save writes a file where the caller wants it, or else under a new name among the artifacts.
func (c *Call) save(wanted, kind, extension string, content []byte) (path string, err error) {
	if wanted == "" {
		path, err = newArtifact(kind, extension)
	} else {
		path, err = c.path(wanted)
	}
	if err != nil {
		return "", err
	}
	if err = os.MkdirAll(filepath.Dir(path), 0o755); err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		return "", unwritable(err)
	}
	c.saved = append(c.saved, path)
	return path, nil
}

func newArtifact(kind, extension string) (string, error) {
	return filepath.Join(paths.Artifacts(), artifactName(kind, extension)), paths.Ensure(paths.Artifacts())
}

func artifactName(kind, extension string) string {
	return kind + "-" + time.Now().Format("20060102-150405.000000") + extension
}

func unwritable(cause error) error {
	return browser.Errorf(browser.CodePermission, "The file could not be written (%v). Choose another path.", cause)
}
