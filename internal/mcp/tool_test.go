package mcp

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"abrowse/internal/command"
)

func namesOf(t *testing.T, words ...string) (names []string) {
	tools, err := choose(words)
	must(t, err)
	for _, each := range tools {
		names = append(names, strings.TrimPrefix(each.name, "browser_"))
	}
	return names
}

func TestDefaultDefinitions(t *testing.T) {
	want := "navigate snapshot click type select press scroll wait_for screenshot evaluate get_state get_logs set_viewport go_back go_forward reload tabs dialog"
	if got := strings.Join(namesOf(t), " "); got != want {
		t.Errorf("got %s", got)
	}
	size := len("[")
	var readOnly, harmless []string
	for _, each := range defaults() {
		definition := each.definition()
		encoded, err := json.Marshal(definition)
		must(t, err)
		size += len(encoded) + len(",")
		if name := strings.TrimPrefix(each.name, "browser_"); definition.Annotations.ReadOnlyHint {
			readOnly = append(readOnly, name)
		} else if !*definition.Annotations.DestructiveHint {
			harmless = append(harmless, name)
		}
	}
	if t.Log(size, "characters"); size > 8000 {
		t.Errorf("the definitions take %d characters", size)
	}
	if got := strings.Join(readOnly, " "); got != "snapshot wait_for screenshot get_state get_logs" {
		t.Errorf("read-only: %s", got)
	}
	if got := strings.Join(harmless, " "); got != "navigate scroll set_viewport go_back go_forward reload" {
		t.Errorf("not destructive: %s", got)
	}
}

func TestEveryCommandHasATool(t *testing.T) {
	tools, err := choose([]string{"all"})
	must(t, err)
	for _, c := range command.All() {
		has := func(each tool) bool {
			return slices.Contains(each.covers, c.Name) || each.input == derived(c).input && each.description == c.Summary
		}
		if wanted := c.Group != "" && !c.IsForPersons(); wanted && !slices.ContainsFunc(tools, has) {
			t.Errorf("%s has no tool", c.Name)
		}
	}
	for _, each := range tools {
		definition := each.definition()
		if _, err := schemaOf(each.input).Resolve(nil); err != nil || definition.Description == "" {
			t.Errorf("%s: %q, %v", each.name, definition.Description, err)
		}
		if definition.Annotations.ReadOnlyHint && slices.Contains([]string{"browser_screenshot", "browser_wait"}, each.name) {
			t.Errorf("%s can write a file, yet is read-only", each.name)
		}
	}
}

func TestChoosingTools(t *testing.T) {
	for words, want := range map[string][2]string{
		" Act ,": {"upload", "get_text"}, "mouse": {"mouse_move", "upload"}, "get_text,core": {"get_text", "get_html"},
	} {
		if got := namesOf(t, strings.Split(words, ",")...); !slices.Contains(got, want[0]) || slices.Contains(got, want[1]) {
			t.Errorf("%q gives %v", words, got)
		}
	}
}

func TestPicturesFit(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		width, height int
		noisy, shrunk bool
		format        string
	}{{300, 200, true, false, "png"}, {900, 600, true, false, "jpeg"}, {1600, 1400, true, true, "jpeg"}, {40, 12_000, false, true, "jpeg"}} {
		whole := image.NewRGBA(image.Rect(0, 0, c.width, c.height))
		if c.noisy {
			_, _ = rand.NewChaCha8([32]byte{}).Read(whole.Pix)
		}
		for alpha := 3; alpha < len(whole.Pix); alpha += 4 {
			whole.Pix[alpha] = 0xff
		}
		var encoded bytes.Buffer
		must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&encoded, whole))
		fitted, scale, err := fit(encoded.Bytes())
		must(t, err)
		size, format, err := image.DecodeConfig(bytes.NewReader(fitted.Data))
		must(t, err)
		if base64.StdEncoding.EncodedLen(len(fitted.Data)) > 1_600_000 || size.Height > maxSide || size.Height != int(float64(c.height)*scale) ||
			format != c.format || fitted.MIMEType != "image/"+format || (scale < 1) != c.shrunk {
			t.Errorf("%+v: got %d bytes of %s, %d×%d", c, len(fitted.Data), format, size.Width, size.Height)
		}
	}
}
