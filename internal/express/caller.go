package express

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// A Caller is a client, as the daemon sees it. Reading from it reads its standard input.
type Caller struct {
	Line
	// Stdout and Stderr are printed once the line has been accepted and finished.
	Stdout, Stderr bytes.Buffer

	from  *bufio.Reader
	to    io.Writer
	input io.Reader
	waits bool
}

// Begins reports whether a connection brings a command line.
func Begins(from *bufio.Reader) bool {
	first, err := from.Peek(1)
	return err == nil && first[0] == kindLine
}

// Receive reads a command line. It refuses one from another program, whose grammar may differ.
func Receive(from *bufio.Reader, to io.Writer) (*Caller, error) {
	_, payload, err := readFrame(from, MaxRequest)
	if err != nil {
		return nil, err
	}
	line, err := decodeLine(payload)
	if err != nil {
		return nil, err
	}
	if line.program != ThisProgram() {
		return nil, errors.New("the line is from another program")
	}
	return &Caller{Line: line, from: from, to: to}, nil
}

// Read must not be called after Accept.
func (c *Caller) Read(into []byte) (int, error) {
	if c.input == nil {
		err := c.tell(kindWantInput)
		var payload []byte
		if err == nil {
			_, payload, err = readFrame(c.from, MaxRequest+1)
		}
		if err != nil {
			// An end of the connection must not pass for the end of the input.
			return 0, errors.Join(io.ErrUnexpectedEOF, err)
		}
		c.input = bytes.NewReader(payload)
	}
	return c.input.Read(into)
}

// Accept takes the line out of the client's hands. Nothing may be done before it has succeeded.
func (c *Caller) Accept() error { return c.tell(kindAccepted) }

// tell first makes sure that the client has not given up on a daemon that was slow to greet it.
func (c *Caller) tell(kind byte) error {
	if !c.waits {
		if _, _, err := readFrame(c.from, 0); err != nil {
			return err
		}
		c.waits = true
	}
	return writeFrame(c.to, kind, nil)
}

// Finish has the client print the output and exit.
func (c *Caller) Finish(exitCode int) error {
	frames := appendFrame(appendFrame(nil, kindStderr, c.Stderr.Bytes()), kindStdout, c.Stdout.Bytes())
	_, err := c.to.Write(appendFrame(frames, kindExit, []byte{byte(exitCode)}))
	return err
}
