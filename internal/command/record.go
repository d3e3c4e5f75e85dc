package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"abrowse/browser"
	"abrowse/internal/session"
	"abrowse/internal/video"
)

const groupRecord = "Record"

// recordStartInput is the input of record start and record restart.
type recordStartInput struct {
	Path string `json:"path" arg:"" help:"Where to save the video (.webm or .mp4)."`
	Visit
	FPS          int      `json:"fps,omitzero" name:"fps" range:"1,60" placeholder:"N" help:"Frames a second (default 30)."`
	Cursor       *bool    `json:"cursor,omitzero" help:"Draw the pointer (default true)."`
	ContactSheet bool     `json:"contactSheet,omitzero" help:"Also save the frames that changed, as one PNG."`
	Threshold    *float64 `json:"contactSheetThreshold,omitzero" name:"contact-sheet-threshold" range:"0,1" placeholder:"RATIO" help:"The share of pixels that makes a change (default 0.05). Implies --contact-sheet."`
}

type videoData struct {
	Path      string   `json:"path"`
	FPS       int      `json:"fps"`
	SheetPath string   `json:"contactSheetPath,omitzero"`
	Threshold *float64 `json:"contactSheetThreshold,omitzero"`
}

type videoStartData struct {
	videoData
	Started      bool   `json:"started"`
	Cursor       bool   `json:"cursor"`
	ContactSheet bool   `json:"contactSheet"`
	Restarted    bool   `json:"restarted,omitzero"`
	Previous     string `json:"previousPath,omitzero"`
}

type videoStopData struct {
	videoData
	Frames   int `json:"frames"`
	Captured int `json:"capturedFrames"`
	Stills   int `json:"contactSheetFrames,omitzero"`
}

// A take is written among the artifacts and moved when it is whole, so that a failure spoils no file of the caller's.
type take struct {
	videoData
	working  string
	recorder *video.Recorder
	camera   browser.Camera
	unfollow func()
}

type filmable interface {
	browser.Camera
	browser.Screencaster
}

type recordState struct {
	take *take
	// savesOnClose is set once the session's end has been told to save the take.
	savesOnClose bool
}

const (
	lastPaintLimit        = 3 * time.Second
	defaultFPS            = 30
	defaultSheetThreshold = 0.05
)

func init() {
	declare(Spec{Name: "record start", Group: groupRecord, Effect: Navigates, Summary: "Begin a video of the current tab. It needs ffmpeg.", Example: "record start demo.webm --contact-sheet"},
		func(ctx context.Context, c *Call, in recordStartInput) (Result, error) {
			return c.record(ctx, in, false)
		})
	declare(Spec{Name: "record restart", Group: groupRecord, Effect: Navigates, Summary: "Save the video, if there is one, and begin another.", Example: "record restart take2.webm"},
		func(ctx context.Context, c *Call, in recordStartInput) (Result, error) {
			return c.record(ctx, in, true)
		})
	declare(Spec{Name: "record stop", Group: groupRecord, Effect: Manages, Summary: "Save the video.", Example: "record stop"},
		func(_ context.Context, c *Call, _ None) (Result, error) { return c.saveTake() })
}

func (c *Call) record(ctx context.Context, in recordStartInput, restart bool) (Result, error) {
	state := session.State[recordState](c.Session)
	if state.take != nil && !restart {
		return Result{}, alreadyRecording("record")
	}
	planned, err := c.planTake(ctx, in)
	if err != nil {
		return Result{}, err
	}
	data := videoStartData{videoData: planned.videoData, Started: true, Cursor: *cmp.Or(in.Cursor, new(true)), ContactSheet: planned.SheetPath != "", Restarted: restart}
	result := Result{Said: "Recording this tab."}
	if state.take != nil {
		data.Previous = state.take.Path
		saved, err := c.saveTake()
		if err != nil {
			return Result{}, err
		}
		result.Said = saved.Said + "\n" + result.Said
	}
	if err := c.visit(ctx, in.Visit); err != nil {
		return Result{}, err
	}
	planned.recorder, err = browser.Use(ctx, c.Browser, "video", func(ctx context.Context, tab filmable) (*video.Recorder, error) {
		planned.camera = tab
		pictures, release, err := tab.Screencast(ctx)
		if err != nil {
			return nil, err
		}
		return video.Start(ctx, planned.working, video.Options{FPS: planned.FPS, SheetThreshold: planned.Threshold}, pictures, release)
	})
	if err != nil {
		return Result{}, err
	}
	if state.take = planned; data.Cursor {
		planned.unfollow = c.Browser.FollowPointer(planned.recorder.Point)
	}
	if !state.savesOnClose {
		state.savesOnClose = true
		c.Session.AfterClose(func() (err error) {
			if state.take != nil {
				_, err = c.saveTake()
			}
			return err
		})
	}
	result.Data = data
	return result, nil
}

func (c *Call) planTake(ctx context.Context, in recordStartInput) (planned *take, err error) {
	planned = &take{videoData: videoData{FPS: cmp.Or(in.FPS, defaultFPS)}, unfollow: func() {}}
	if planned.Path, err = c.path(in.Path); err != nil {
		return nil, err
	}
	extension := filepath.Ext(planned.Path)
	if in.ContactSheet || in.Threshold != nil {
		planned.SheetPath, planned.Threshold = strings.TrimSuffix(planned.Path, extension)+".contact-sheet.png", cmp.Or(in.Threshold, new(defaultSheetThreshold))
	}
	if err := video.Check(ctx, planned.Path); err != nil {
		return nil, err
	}
	if err := checkWritable(planned.Path); err != nil {
		return nil, unwritable(err)
	}
	planned.working, err = newArtifact("recording", extension)
	return planned, err
}

// checkWritable leaves a file that is there as it is, and makes none.
func checkWritable(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	_, errBefore := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if errBefore != nil {
		err = os.Remove(path)
	}
	return errors.Join(err, file.Close())
}

func (c *Call) saveTake() (Result, error) {
	state := session.State[recordState](c.Session)
	ended := state.take
	if ended == nil {
		return Result{}, notRecording("record")
	}
	state.take = nil
	ended.unfollow()
	// A screenshot returns once the last change is painted. A tab that cannot take one has nothing more to show.
	painting, cancel := context.WithTimeout(context.Background(), lastPaintLimit)
	defer cancel()
	_, _ = ended.camera.Screenshot(painting, browser.Shot{JPEGQuality: 1})
	summary, err := ended.recorder.Stop()
	if err == nil {
		if err = errors.Join(os.Chmod(ended.working, 0o600), browser.Download{Path: ended.working}.MoveTo(ended.Path)); err != nil {
			err = unwritable(err)
		}
	}
	if _, errKept := os.Stat(ended.working); err != nil && errKept == nil {
		err = keptAt(ended.working, err)
	}
	if err != nil {
		return Result{}, err
	}
	seconds := summary.Duration.Seconds()
	result := Result{
		Said: fmt.Sprintf("Saved %.1f s of video to %s", seconds, ended.Path),
		Data: videoStopData{ended.videoData, int(math.Round(seconds * float64(ended.FPS))), summary.Pictures, summary.Stills},
	}
	if summary.EndedEarly {
		result.Notes = []string{"It ended early: its tab closed, or it reached the limit of one hour."}
	}
	if summary.Sheet != nil {
		result.Said += fmt.Sprintf("\nA contact sheet of %s is in %s", counted(summary.Stills, "frame"), ended.SheetPath)
		if _, err := c.saveOrKeep(ended.SheetPath, "contact-sheet", ".png", summary.Sheet); err != nil {
			return Result{}, browser.Prefixed(err, "The video is saved, but not its contact sheet.")
		}
	}
	return result, nil
}
