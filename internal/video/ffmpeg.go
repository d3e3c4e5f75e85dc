// Package video turns a screencast into a WebM or MP4 file. It runs ffmpeg, and writes only the file that it is given.
package video

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"abrowse/browser"
)

// codeFFmpeg is for an ffmpeg that is missing or fails.
const codeFFmpeg browser.Code = "ffmpeg_failed"

const installAdvice = "Install it (brew install ffmpeg, or apt install ffmpeg), close all sessions so that it is found, and start again."

// encoderOptions begin with the encoder's name. Both are set to keep up with a live page;
// libvpx has one thread because its others spin, which stalls it on a busy machine.
func encoderOptions(path string) []string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".webm":
		return []string{"libvpx", "-threads", "1", "-deadline", "realtime", "-cpu-used", "8", "-crf", "10", "-b:v", "3M"}
	case ".mp4":
		return []string{"libx264", "-preset", "ultrafast", "-crf", "23", "-movflags", "+faststart"}
	}
	return nil
}

// Check refuses a video that could not be made, before anything is recorded.
func Check(ctx context.Context, path string) error {
	options := encoderOptions(path)
	if options == nil {
		return browser.Errorf(browser.CodeInvalidInput, "A video's name must end in .webm or .mp4.")
	}
	encoders, err := exec.CommandContext(ctx, "ffmpeg", "-hide_banner", "-encoders").Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return browser.Errorf(codeFFmpeg, "Recording needs ffmpeg, which is not on the PATH. "+installAdvice)
	case err != nil:
		return browser.Errorf(codeFFmpeg, "ffmpeg does not run (%v). "+installAdvice, err)
	case !slices.Contains(strings.Fields(string(encoders)), options[0]):
		return browser.Errorf(codeFFmpeg, "This ffmpeg has no %s encoder. Record to the other of .webm and .mp4, or install a full build.", options[0])
	}
	return nil
}

// An encoder is a running ffmpeg. It is fed IVF, the simplest container that gives each frame its time,
// so only the frames that differ cross the pipe.
type encoder struct {
	command   *exec.Cmd
	input     io.WriteCloser
	complaint bytes.Buffer
}

type ivfHeader struct {
	Signature       [4]byte
	Version, Length uint16
	Codec           [4]byte
	Width, Height   uint16
	Rate, Scale     uint32
	_               [8]byte
}

func startEncoder(path string, size image.Point, fps int) (_ *encoder, err error) {
	e := &encoder{command: exec.Command("ffmpeg", slices.Concat(
		[]string{"-hide_banner", "-loglevel", "error", "-y", "-probesize", "32", "-f", "ivf", "-c:v", "rawvideo", "-i", "pipe:0"},
		[]string{"-vf", "format=yuv420p,fps=" + strconv.Itoa(fps), "-c:v"}, encoderOptions(path), []string{"file:" + path},
	)...)}
	e.command.Stderr = &e.complaint
	if e.input, err = e.command.StdinPipe(); err == nil {
		err = e.command.Start()
	}
	if err != nil {
		return nil, browser.Errorf(codeFFmpeg, "ffmpeg did not start (%v). "+installAdvice, err)
	}
	// If this fails, so does the first frame.
	_ = binary.Write(e.input, binary.LittleEndian, ivfHeader{
		Signature: [4]byte([]byte("DKIF")), Length: 32, Codec: [4]byte([]byte("RGBA")), Width: uint16(size.X), Height: uint16(size.Y), Rate: 1000, Scale: 1,
	})
	return e, nil
}

func (e *encoder) write(frame *image.RGBA, at time.Duration) error {
	header := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(nil, uint32(len(frame.Pix))), uint64(at.Milliseconds()))
	_, err := e.input.Write(header)
	if err == nil {
		_, err = e.input.Write(frame.Pix)
	}
	return err
}

// finish waits until the file is whole.
func (e *encoder) finish() error {
	_ = e.input.Close()
	if err := e.command.Wait(); err != nil {
		return browser.Errorf(codeFFmpeg, "ffmpeg failed (%v): %.300s. Record again.", err, strings.TrimSpace(e.complaint.String()))
	}
	return nil
}
