package express

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestALineArrivesAsItWas(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.ByteMin(1)), func(b []byte) string { return string(b) })
	rapid.Check(t, func(t *rapid.T) {
		sent := Line{text.Draw(t, "dir"), rapid.SliceOf(text).Draw(t, "args"), rapid.SliceOf(text).Draw(t, "env"), ThisProgram()}
		caller, err := Receive(bufio.NewReader(bytes.NewReader(appendFrame(nil, kindLine, sent.encode()))), io.Discard)
		if err != nil || caller.Dir != sent.Dir || !slices.Equal(caller.Args, sent.Args) || !slices.Equal(caller.Env, sent.Env) {
			t.Fatalf("got %+v (%v)", caller, err)
		}
	})
}

func FuzzReceive(f *testing.F) {
	f.Add(appendFrame(nil, kindLine, Line{"/", []string{"get", "title"}, []string{"A=b"}, ThisProgram()}.encode()))
	f.Add(appendFrame(nil, kindLine, []byte("\x00\x00-1")))
	f.Add(appendFrame(nil, kindLine, Line{program: "another"}.encode()))
	f.Add([]byte("L\xff\xff\xff\xff\xff\xff\xff\xff\x7f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if caller, err := Receive(bufio.NewReader(bytes.NewReader(data)), io.Discard); err == nil && caller.program != ThisProgram() {
			t.Errorf("took the line of %q", caller.program)
		}
	})
}

func TestGetenv(t *testing.T) {
	line := Line{Env: []string{"AB=long", "A", "A=a=b", "A=later"}}
	if a, absent := line.Getenv("A"), line.Getenv("B"); a != "a=b" || absent != "" {
		t.Errorf("got %q and %q", a, absent)
	}
}

func TestALineThatItsClientGaveUpOnIsNotAccepted(t *testing.T) {
	caller, err := Receive(bufio.NewReader(bytes.NewReader(appendFrame(nil, kindLine, Line{program: ThisProgram()}.encode()))), io.Discard)
	if err != nil || caller.Accept() == nil {
		t.Errorf("accepted, or not received (%v)", err)
	}
}

func TestHowAnAttemptEnds(t *testing.T) {
	accept := func(c *Caller) {
		input, _ := io.ReadAll(c)
		_ = c.Accept()
		_, _ = c.to.Write([]byte{SignOfLife, SignOfLife})
		c.Stdout.Write(input)
		c.Stderr.WriteString("careful")
	}
	for name, test := range map[string]struct {
		serve          func(*Caller)
		want           Attempt
		stdout, stderr string
	}{
		"left to the client":       {serve: func(*Caller) {}},
		"left after reading input": {serve: func(c *Caller) { _, _ = io.ReadAll(c) }},
		"lost":                     {serve: accept, want: Attempt{Lost: ErrEnded}},
		"done":                     {func(c *Caller) { accept(c); _ = c.Finish(1) }, Attempt{Done: true, ExitCode: 1}, "\ntyped", "careful"},
	} {
		t.Run(name, func(t *testing.T) {
			client, daemon := net.Pipe()
			go func() {
				defer daemon.Close()
				if caller, err := Receive(bufio.NewReader(daemon), daemon); err == nil {
					test.serve(caller)
				}
			}()
			var stdout, stderr strings.Builder
			got := Attempt{Input: strings.NewReader("\ntyped")}
			_ = writeFrame(client, kindLine, Line{program: ThisProgram()}.encode())
			got.converse(client, &stdout, &stderr)
			if got.Done != test.want.Done || got.ExitCode != test.want.ExitCode || !errors.Is(got.Lost, test.want.Lost) {
				t.Errorf("got %+v", got)
			}
			if input, _ := io.ReadAll(got.Input); string(input) != "\ntyped" || stdout.String() != test.stdout || stderr.String() != test.stderr {
				t.Errorf("input %q, output %q, warnings %q", input, &stdout, &stderr)
			}
		})
	}
}
