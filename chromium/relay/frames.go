package relay

import (
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A frame is one native message: JSON after its length, in four bytes of the machine's order.
type frame struct {
	// Hello is the extension's first word, and names its browser profile.
	Hello string `json:"hello,omitzero"`
	// Focused says that the person has turned to this browser.
	Focused bool `json:"focused,omitzero"`

	// Text is a piece of a CDP message to or from a client; More is set on all but the last.
	Client int    `json:"client,omitzero"`
	Text   string `json:"text,omitzero"`
	More   bool   `json:"more,omitzero"`
	// Closed tells the extension that the client has gone.
	Closed bool `json:"closed,omitzero"`
}

const (
	// maxPiece keeps a frame under the browser's limit of 1 MB even if each byte needs a six-byte escape.
	maxPiece = 160 << 10
	// maxFrame is the browser's limit for a message to a host.
	maxFrame = 64 << 20
)

var lenient = jsontext.AllowInvalidUTF8(true)

func readFrame(in io.Reader) (f frame, _ error) {
	var length uint32
	if err := binary.Read(in, binary.NativeEndian, &length); err != nil {
		return f, err
	}
	if length > maxFrame {
		return f, fmt.Errorf("a native message of %d bytes is over the limit", length)
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(in, body); err != nil {
		return f, err
	}
	if err := json.Unmarshal(body, &f, lenient); err != nil {
		return f, fmt.Errorf("a native message is not valid: %w", err)
	}
	return f, nil
}

// writeFrame makes one write, so that frames from several goroutines do not mix in a file.
func writeFrame(out io.Writer, f frame) error {
	encoded, err := json.Marshal(f, lenient)
	if err == nil {
		_, err = out.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(encoded))), encoded...))
	}
	return err
}

// writeMessage cuts a message into frames, and never cuts a character.
func writeMessage(out io.Writer, client int, message []byte) error {
	for {
		end := min(len(message), maxPiece)
		for end < len(message) && end > maxPiece-utf8.UTFMax && !utf8.RuneStart(message[end]) {
			end--
		}
		more := end < len(message)
		if err := writeFrame(out, frame{Client: client, Text: string(message[:end]), More: more}); err != nil || !more {
			return err
		}
		message = message[end:]
	}
}
