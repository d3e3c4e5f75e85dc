package command

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
)

// Screenshot is the input of screenshot.
type Screenshot struct {
	Target   string `json:"target,omitzero" arg:"" optional:"" help:"An element; alone, it may be the path instead."`
	Path     string `json:"path,omitzero" arg:"" optional:"" help:"Where to save it (.png or .jpg)."`
	Full     bool   `json:"full,omitzero" short:"f" help:"The whole page, not only the viewport."`
	Annotate bool   `json:"annotate,omitzero" env:"AGENT_BROWSER_ANNOTATE" help:"Frame each control and number it after its ref."`
	IfChanged
	Dir     string `json:"dir,omitzero" name:"screenshot-dir" env:"AGENT_BROWSER_SCREENSHOT_DIR" placeholder:"DIR" help:"The folder for a picture that is given no path."`
	Format  string `json:"format,omitzero" name:"screenshot-format" env:"AGENT_BROWSER_SCREENSHOT_FORMAT" oneof:"png,jpeg,jpg" placeholder:"FORMAT" help:"png (the default) or jpeg, unless the path says."`
	Quality *int   `json:"quality,omitzero" name:"screenshot-quality" env:"AGENT_BROWSER_SCREENSHOT_QUALITY" range:"0,100" placeholder:"N" help:"For a JPEG, from 0 to 100 (default 80)."`
}

type screenshotData struct {
	Path        string       `json:"path,omitzero"`
	Annotations []annotation `json:"annotations,omitzero"`
	Change      *changeData  `json:",inline"`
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
	shot, extension := browser.Shot{FullPage: in.Full}, ".png"
	if format := cmp.Or(imageFormat(in.Path), in.Format); format == "jpg" || format == "jpeg" {
		shot.JPEGQuality, extension = max(*cmp.Or(in.Quality, new(defaultJPEGQuality)), 1), ".jpg"
	}
	if in.Path == "" && in.Dir != "" {
		in.Path = filepath.Join(in.Dir, artifactName("screenshot", extension))
	}
	image, err := c.photograph(ctx, in.Target, &shot)
	if err != nil {
		return Result{}, err
	}
	var data screenshotData
	taken := sighting{of: view{"screenshot", in.Target, in.Full}, image: image}
	if in.asked() {
		if data.Change = c.compareWithLast(taken, in.threshold(0)); !data.Change.Changed {
			return Result{Said: data.Change.sameText(), Data: data}, nil
		}
	}
	if in.Annotate {
		if image, data.Annotations, err = c.annotate(ctx, image, shot); err != nil {
			return Result{}, err
		}
	}
	if data.Path, err = c.saveOrKeep(in.Path, "screenshot", extension, image); err != nil {
		return Result{}, err
	}
	c.remember(taken)
	return Result{Said: "Screenshot saved to " + data.Path, PageText: legend(data.Annotations), Data: data}, nil
}

// photograph sets the shot's clip if there is a target.
func (c *Call) photograph(ctx context.Context, target string, shot *browser.Shot) ([]byte, error) {
	if target != "" {
		box, err := c.Browser.Expose(ctx, browser.Select(target))
		if err != nil {
			return nil, err
		}
		shot.Clip = &box
	}
	return c.Browser.Screenshot(ctx, *shot)
}

func imageFormat(path string) string {
	if format := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."); slices.Contains([]string{"png", "jpg", "jpeg"}, format) {
		return format
	}
	return ""
}

func isImagePath(text string) bool { return imageFormat(text) != "" }

func looksLikeImagePath(text string) bool {
	return isImagePath(text) || strings.HasPrefix(text, "./") || (strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//"))
}

// saveOrKeep is save for what cannot be had again: if the path fails, the error names a copy among the artifacts.
func (c *Call) saveOrKeep(wanted, kind, extension string, content []byte) (string, error) {
	path, err := c.save(wanted, kind, extension, content)
	if err == nil || wanted == "" {
		return path, err
	}
	if kept, keepErr := c.save("", kind, extension, content); keepErr == nil {
		err = keptAt(kept, err)
	}
	return "", err
}

func keptAt(path string, err error) error {
	failure := *browser.AsError(err)
	failure.Message += " What was captured is kept at " + path
	return &failure
}
