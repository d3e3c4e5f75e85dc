package native

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"
)

const (
	// The ObjC bridge may never free what a request allocated.
	requestsPerProcess = 2000
	// macOS ties the Automation permission to the app that started us, and an
	// update of that app can break the tie for a process that stays.
	workerIdleTime = 2 * time.Minute
)

// errWorkerEnded says that osascript ended during a request, which may have had its effect.
var errWorkerEnded = errors.New("osascript ended before it answered")

// A Worker keeps one osascript process, because starting one takes longer than
// most Apple events. It starts the process when needed, and serves one request
// at a time.
type Worker struct {
	// Patience is how long an app may take over one event. Set it before the first use.
	Patience time.Duration

	osascript string
	turn      chan struct{} // Whoever holds the token may touch the fields below.
	process   *process
	idle      *time.Timer
}

// NewWorker returns a worker that runs the given program. The default is
// $ABROWSE_OSASCRIPT, and then the system's osascript.
func NewWorker(osascript string) *Worker {
	return &Worker{
		Patience:  10 * time.Second,
		osascript: cmp.Or(osascript, os.Getenv("ABROWSE_OSASCRIPT"), "/usr/bin/osascript"),
		turn:      make(chan struct{}, 1),
	}
}

// Close ends the process. A later request starts another.
func (w *Worker) Close() {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	w.stop()
}

// call makes a request and decodes its value into result, unless that is nil.
func (w *Worker) call(ctx context.Context, req request, limit time.Duration, result any) error {
	line, err := encodeLine(req)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}

	// A caller that gives up leaves the exchange running, so that its answer
	// is never taken for the next request's.
	var answer reply
	done := make(chan error, 1)
	go func() {
		defer func() { <-w.turn }()
		var err error
		answer, err = w.exchange(line, limit)
		done <- err
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		return ctx.Err()
	}

	switch {
	case err != nil:
		return err
	case answer.Error != nil:
		return answer.Error
	case result == nil || answer.Value == nil:
		return nil
	}
	return decode(answer.Value, result)
}

func (w *Worker) exchange(line []byte, limit time.Duration) (reply, error) {
	if w.process == nil {
		started, err := startProcess(w.osascript)
		if err != nil {
			return reply{}, err
		}
		w.process = started
		w.idle = time.AfterFunc(workerIdleTime, w.Close)
	}
	answer, err := w.process.exchange(line, limit)
	w.idle.Reset(workerIdleTime)
	// A process keeps its refusal even after the person has granted the permission.
	denied := answer.Error != nil && answer.Error.Number == numberDenied
	if err != nil || denied || w.process.served >= requestsPerProcess {
		w.stop()
	}
	return answer, err
}

func (w *Worker) stop() {
	if w.process != nil {
		w.idle.Stop()
		w.process.stop()
		w.process = nil
	}
}
