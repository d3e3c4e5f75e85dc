package command

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Screenshot is the input of screenshot.
type Screenshot struct {
	Target string `json:"target,omitzero" arg:"" optional:"" help:"An element; alone, it may be the path instead."`
	Path   string `json:"path,omitzero" arg:"" optional:"" help:"Where to save it (.png or .jpg)."`
	Full   bool   `json:"full,omitzero" short:"f" help:"The whole page, not only the viewport."`
}

const defaultJPEGQuality = 80

func init() {
	declare(Spec{Name: "screenshot", Group: groupSee, Effect: Reads, Summary: "Save a picture of the viewport, the page or an element.", Example: "screenshot page.png"}, screenshot)
}

func screenshot(ctx context.Context, c *Call, in Screenshot) (Result, error) {
	// A model's target is never a path: it could name any file of the person's.
	if in.Path == "" && c.Request.Format != boundary.Model && looksLikeImagePath(in.Target) {
		in.Path, in.Target = in.Target, ""
	}
	shot := browser.Shot{FullPage: in.Full}
	if extension := strings.ToLower(filepath.Ext(in.Path)); extension == ".jpg" || extension == ".jpeg" {
		shot.JPEGQuality = defaultJPEGQuality
	}
	if in.Target != "" {
		box, err := c.Browser.Box(ctx, browser.Select(in.Target))
		if err != nil {
			return Result{}, err
		}
		shot.Clip = &box
	}
	image, err := c.Browser.Screenshot(ctx, shot)
	if err != nil {
		return Result{}, err
	}
	path, err := c.save(in.Path, "screenshot", ".png", image)
	return Result{Said: "Screenshot saved to " + path, Data: pathData{path}}, err
}

func isImagePath(text string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(text)))
}

func looksLikeImagePath(text string) bool {
	return isImagePath(text) || strings.HasPrefix(text, "./") || (strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//"))
}
