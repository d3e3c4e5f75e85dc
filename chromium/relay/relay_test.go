package relay

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"abrowse/chromium/cdp"
)

// browserLimit is the most that a browser takes from a host in one message.
const browserLimit = 1 << 20

func TestMessagesSurviveBeingCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pad := strings.Repeat(rapid.SampledFrom([]string{"a", "\x01"}).Draw(t, "pad"), maxPiece-rapid.IntRange(0, 12).Draw(t, "gap"))
		message := pad + rapid.String().Draw(t, "tail")
		var wire bytes.Buffer
		if err := writeMessage(&wire, 7, []byte(message)); err != nil {
			t.Fatal(err)
		}
		var joined string
		for more := true; more; {
			length := binary.NativeEndian.Uint32(wire.Bytes())
			f, err := readFrame(&wire)
			if err != nil || f.Client != 7 || length > browserLimit {
				t.Fatalf("a frame of %d bytes for client %d: %v", length, f.Client, err)
			}
			joined, more = joined+f.Text, f.More
		}
		if joined != message || wire.Len() > 0 {
			t.Fatalf("%d bytes came through for %d, and %d were left", len(joined), len(message), wire.Len())
		}
	})
}

func FuzzReadFrame(f *testing.F) {
	for _, body := range []string{`{"hello":"0123abcd"}`, `{"client":1,"text":"\ud83d","more":true}`, `{"client":"x"}`, `{}{}`, ``} {
		f.Add(append(binary.NativeEndian.AppendUint32(nil, uint32(len(body))), body...))
	}
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, '{'})
	f.Add([]byte{9, 0, 0, 0, '{', '}'})
	f.Fuzz(func(t *testing.T, wire []byte) {
		in := bytes.NewReader(wire)
		read, err := readFrame(in)
		if err != nil {
			return
		}
		if used, told := len(wire)-in.Len(), 4+int(binary.NativeEndian.Uint32(wire)); used != told {
			t.Fatalf("took %d bytes for a frame of %d", used, told)
		}
		var again bytes.Buffer
		if err := writeFrame(&again, read); err != nil {
			t.Fatal(err)
		}
		if reread, err := readFrame(&again); err != nil || reread != read {
			t.Fatalf("%+v came back as %+v (%v)", read, reread, err)
		}
	})
}

// A fakeBrowser is the extension's end of a host.
type fakeBrowser struct {
	*testing.T
	toHost   *io.PipeWriter
	fromHost *io.PipeReader
	socket   string
	ended    chan error
}

func shortDir(t *testing.T) string {
	// The test's own folder has too long a name for a socket's path.
	dir, err := os.MkdirTemp("/tmp", "relay")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func startHost(t *testing.T, dir string) *fakeBrowser {
	in, toHost := io.Pipe()
	fromHost, out := io.Pipe()
	b := &fakeBrowser{t, toHost, fromHost, filepath.Join(dir, "0123abcd"), make(chan error, 1)}
	go func() { b.ended <- Serve(in, out, dir) }()
	t.Cleanup(func() { _, _ = toHost.Close(), fromHost.Close() })
	b.send(frame{Hello: "0123abcd"})
	b.sync()
	return b
}

func (b *fakeBrowser) send(f frame) {
	if err := writeFrame(b.toHost, f); err != nil {
		b.Fatal(err)
	}
}

// sync returns once the host has dealt with all earlier frames, because the pipe has no buffer.
func (b *fakeBrowser) sync() { b.send(frame{}) }

func (b *fakeBrowser) expect(want frame) {
	b.Helper()
	if got, err := readFrame(b.fromHost); got != want {
		b.Fatalf("got %+v (%v), want %+v", got, err, want)
	}
}

func (b *fakeBrowser) connect(client int) cdp.Transport {
	conn, err := net.Dial("unix", b.socket)
	if err != nil {
		b.Fatal(err)
	}
	daemon := cdp.Pipe(conn, conn)
	_ = daemon.Write([]byte("first"))
	b.expect(frame{Client: client, Text: "first"})
	return daemon
}

func TestHostKeepsItsClientsApart(t *testing.T) {
	b := startHost(t, shortDir(t))
	one, two := b.connect(1), b.connect(2)
	for _, f := range []frame{{Client: 1, Text: "to ", More: true}, {Client: 2, Text: "to two"}, {Client: 9, Text: "to nobody"}, {Client: 1, Text: "one"}} {
		b.send(f)
	}
	for want, daemon := range map[string]cdp.Transport{"to one": one, "to two": two} {
		if got, err := daemon.Read(); string(got) != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
	_ = one.Close()
	b.expect(frame{Client: 1, Closed: true})

	_ = b.toHost.Close()
	if _, err := two.Read(); err == nil || <-b.ended != nil {
		t.Error("the host did not end quietly with its browser")
	}
	if _, err := os.Stat(b.socket); err == nil {
		t.Error("the socket was left")
	}
}

func TestLeavingHostSparesItsSuccessor(t *testing.T) {
	dir := shortDir(t)
	old, successor := startHost(t, dir), startHost(t, dir)
	_ = old.toHost.Close()
	if err := <-old.ended; err != nil {
		t.Fatal(err)
	}
	successor.connect(1)

	_ = os.Chtimes(successor.socket, time.Time{}, time.Unix(1, 0))
	successor.send(frame{Focused: true})
	successor.sync()
	if stat, err := os.Stat(successor.socket); err != nil || stat.ModTime().Unix() == 1 || stat.Mode().Perm() != 0o600 {
		t.Errorf("the socket is %+v (%v)", stat, err)
	}
}

func TestHostRefusesANameThatIsAPath(t *testing.T) {
	var wire bytes.Buffer
	_ = writeFrame(&wire, frame{Hello: "../../ab"})
	if err := Serve(&wire, io.Discard, shortDir(t)); err == nil {
		t.Error("it listened")
	}
}

func TestIDFollowsFromTheKey(t *testing.T) {
	var declared struct {
		Key []byte `json:"key"`
	}
	if err := json.Unmarshal(manifest, &declared); err != nil {
		t.Fatal(err)
	}
	id := strings.Map(func(digit rune) rune {
		return 'a' + rune(strings.IndexRune("0123456789abcdef", digit))
	}, fmt.Sprintf("%.16x", sha256.Sum256(declared.Key)))
	if id != ExtensionID {
		t.Errorf("the key gives %s", id)
	}
}

func TestLauncherKeepsItsWordsWhole(t *testing.T) {
	word := `it's "$HOME" ; \ ` + "`id`"
	installation := Installation{Dir: filepath.Join(t.TempDir(), "Application Support"), Command: []string{"printf", "%s", word}}
	if err := installation.Write(); err != nil || !installation.IsCurrent() {
		t.Fatalf("not written: %v", err)
	}
	if output, err := exec.Command(installation.launcher(), "chrome-extension://x/").Output(); string(output) != word {
		t.Errorf("got %q (%v)", output, err)
	}
	if installation.Command[0] = "another"; installation.IsCurrent() {
		t.Error("a launcher for another program counts as current")
	}
}
