package daemon

import "os"

const maxLog = 1 << 20

// A boundedLog is a file, opened for appending, that starts over when it is full.
type boundedLog struct{ *os.File }

func (l boundedLog) Write(line []byte) (int, error) {
	if info, err := l.Stat(); err == nil && info.Size()+int64(len(line)) > maxLog {
		_ = l.Truncate(0)
	}
	return l.File.Write(line)
}
