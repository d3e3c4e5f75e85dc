package browser

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"
)

type fileInput struct {
	Element  Element `json:"element"`
	Multiple bool    `json:"multiple"`
	Folders  bool    `json:"folders"`
}

const findFileInput function[*fileInput] = "fileInput"

// Upload attaches files to a file input, or to the picker that a click on the target opens.
func (b *Browser) Upload(ctx context.Context, target Target, paths ...string) (Outcome, error) {
	for _, path := range paths {
		if err := checkReadable(path); err != nil {
			return Outcome{}, err
		}
	}
	return b.act(ctx, func(ctx context.Context, a *action) error {
		input, d, err := findFileInput.locate(ctx, a, target, alone)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(paths, isFolder) != (input != nil && input.Folders) {
			return Errorf(CodeInvalidInput, "Only a folder picker takes a folder, and it takes nothing else. Check the path.")
		}
		if input == nil {
			return a.uploadThroughPicker(ctx, target, paths)
		}
		if len(paths) > 1 && !input.Multiple {
			return Errorf(CodeBadValue, "The field takes one file only. Upload one.")
		}
		if err := a.choose(input.Element, 1); err != nil {
			return err
		}
		if a.tab.bare != nil {
			return a.sendFiles(ctx, input.Element, paths)
		}
		holder, err := capability[NodeHolder](d.frame, "uploads")
		if err != nil {
			return err
		}
		a.acted = true
		return holder.SetFiles(ctx, elementExpression(input.Element.Ref), paths)
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func checkReadable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return Errorf(CodeInvalidInput, "The file cannot be read (%v). Check its path.", err)
	}
	return file.Close()
}

func (a *action) uploadThroughPicker(ctx context.Context, target Target, paths []string) error {
	files, err := capability[Files](a.tab.Tab, "uploads through a file picker")
	if err != nil {
		return err
	}
	opened, err := files.AnswerPicker(ctx, paths, func() error { return a.click(ctx, target, ClickOptions{}, wait{}) })
	if err == nil && !opened {
		return Errorf(CodeNoEffect, "The element was clicked, but it is no file input and opened no file picker. Take a snapshot and target the one that does.")
	}
	return err
}

// Download clicks the target and waits for the file that follows.
func (b *Browser) Download(ctx context.Context, target Target) (download Download, _ Outcome, _ error) {
	outcome, err := b.act(ctx, func(ctx context.Context, a *action) error {
		files, err := capability[Files](a.tab.Tab, "downloads")
		if err != nil {
			return err
		}
		files.DropDownloads()
		if err := a.click(ctx, target, ClickOptions{}, wait{}); err != nil {
			return err
		}
		download, err = nextDownload(ctx, files, b.timeout())
		return err
	})
	return download, outcome, err
}

// WaitForDownload waits for the oldest download that no call has returned yet.
func (b *Browser) WaitForDownload(ctx context.Context) (Download, error) {
	return Use(ctx, b, "downloads", func(ctx context.Context, files Files) (Download, error) {
		return nextDownload(ctx, files, b.timeout())
	})
}

func nextDownload(ctx context.Context, files Files, timeout time.Duration) (Download, error) {
	download, err := files.NextDownload(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = Errorf(CodeTimeout, "No download finished in %v. Check that the element starts one, or allow more time.", timeout)
	}
	return download, err
}

// MoveTo moves the file to a path, on any volume.
func (d Download) MoveTo(path string) error {
	if os.Rename(d.Path, path) == nil {
		return nil
	}
	from, err := os.Open(d.Path)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = to.ReadFrom(from)
	if err = errors.Join(err, to.Close()); err != nil {
		return err
	}
	return os.Remove(d.Path)
}
