package mcp

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"abrowse/internal/command"
	"abrowse/internal/picture"
)

const (
	// maxPicture is 1.6 MB once it is in base64.
	maxPicture = 1_600_000 / 4 * 3
	// maxSide is the longest that models' APIs take.
	maxSide     = 8000
	jpegQuality = 80
)

// glance pictures the page after an action. That has happened, so a failure here is only a note.
func (s *server) glance(ctx context.Context) []sdk.Content {
	reply, after := s.send(ctx, command.NewStep("screenshot", command.None{}))
	if len(after.Pictures) == 0 {
		return []sdk.Content{&sdk.TextContent{Text: fmt.Sprintf("No screenshot could be taken (%s).", reply.Code)}}
	}
	// Nobody was told its path.
	defer func() { _ = os.Remove(after.Pictures[0]) }()
	return inline(after.Pictures[0])
}

// inline is a saved image as a client can show it.
func inline(path string) []sdk.Content {
	encoded, err := os.ReadFile(path)
	var fitted *sdk.ImageContent
	scale := 1.0
	if err == nil {
		fitted, scale, err = fit(encoded)
	}
	switch {
	case err != nil:
		return []sdk.Content{&sdk.TextContent{Text: "The picture cannot be shown here: " + err.Error()}}
	case scale < 1:
		return []sdk.Content{fitted, &sdk.TextContent{Text: fmt.Sprintf("The picture is shown at %.0f%% of its size.", scale*100)}}
	}
	return []sdk.Content{fitted}
}

// fit leaves a small image as it is. A large one becomes a JPEG, and loses pixels only if that is not enough.
func fit(encoded []byte) (_ *sdk.ImageContent, scale float64, _ error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(encoded))
	if err != nil {
		return nil, 0, err
	}
	scale = min(1, maxSide/float64(max(size.Width, size.Height)))
	if scale == 1 && len(encoded) <= maxPicture {
		return &sdk.ImageContent{Data: encoded, MIMEType: "image/" + format}, 1, nil
	}
	whole, err := picture.Decode(encoded)
	for err == nil {
		var out bytes.Buffer
		if err = jpeg.Encode(&out, scaled(whole, scale), &jpeg.Options{Quality: jpegQuality}); err == nil && out.Len() <= maxPicture {
			return &sdk.ImageContent{Data: out.Bytes(), MIMEType: "image/jpeg"}, scale, nil
		}
		// Bytes follow the area, roughly.
		scale *= 0.9 * math.Sqrt(maxPicture/float64(out.Len()))
	}
	return nil, 0, err
}

func scaled(whole *image.RGBA, scale float64) image.Image {
	side := func(pixels int) int { return max(1, int(float64(pixels)*scale)) }
	small, _ := picture.Fit(whole, image.Pt(side(whole.Rect.Dx()), side(whole.Rect.Dy())))
	return small
}
