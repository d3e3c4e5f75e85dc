package cdp

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// maxMessage is above a full-page screenshot of a very long page.
const maxMessage = 512 << 20

type pipe struct {
	messages *bufio.Scanner
	in       io.Closer
	out      io.WriteCloser
	// searched is how much of the message in the buffer is known to hold no end.
	searched int
}

// Pipe is the transport of --remote-debugging-pipe, on which a zero byte ends each message.
func Pipe(in io.ReadCloser, out io.WriteCloser) Transport {
	p := &pipe{messages: bufio.NewScanner(in), in: in, out: out}
	p.messages.Buffer(make([]byte, 256<<10), maxMessage)
	p.messages.Split(p.split)
	return p
}

func (p *pipe) split(data []byte, _ bool) (advance int, message []byte, _ error) {
	at := bytes.IndexByte(data[p.searched:], 0)
	if at < 0 {
		p.searched = len(data)
		return 0, nil, nil
	}
	end := p.searched + at
	p.searched = 0
	return end + 1, data[:end], nil
}

func (p *pipe) Read() ([]byte, error) {
	if !p.messages.Scan() {
		return nil, errors.Join(io.EOF, p.messages.Err())
	}
	return p.messages.Bytes(), nil
}

func (p *pipe) Write(message []byte) error {
	_, err := p.out.Write(append(message, 0))
	return err
}

func (p *pipe) Close() error { return errors.Join(p.out.Close(), p.in.Close()) }
