package daemon

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"abrowse/internal/boundary"
	"abrowse/internal/places"
	"abrowse/internal/version"
)

// A Status is what a daemon says about itself.
type Status struct {
	Build      string `json:"build"`
	Sessions   int    `json:"sessions"`
	Goroutines int    `json:"goroutines"`
	// HeapBytes is what is in use after a collection.
	HeapBytes uint64 `json:"heapBytes"`
	OpenFiles int    `json:"openFiles"`
}

func (s *server) status() boundary.Reply {
	// The second collection frees what finalizers and pools held through the first.
	runtime.GC()
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	status := Status{Build: version.String(), Sessions: len(s.sessions.List()), Goroutines: runtime.NumGoroutine(), HeapBytes: memory.HeapAlloc}
	if folder, err := os.Open("/dev/fd"); err == nil {
		names, _ := folder.Readdirnames(0)
		status.OpenFiles = len(names)
		_ = folder.Close()
	}
	data, _ := json.Marshal(status)
	return boundary.Reply{Success: true, Data: data}
}

// A Sighting is what stands behind one namespace's socket.
type Sighting struct {
	Namespace, Log string
	// PID is that of the last daemon that started there.
	PID int
	// Listens is false for the socket of a daemon that was killed. Status is nil unless it answered.
	Listens bool
	Status  *Status
}

// Survey looks at every namespace that has a socket. It starts no daemon.
func Survey(ctx context.Context) (sightings []Sighting) {
	files, _ := os.ReadDir(places.Runtime())
	for _, file := range files {
		namespace, isSocket := strings.CutSuffix(file.Name(), ".sock")
		if !isSocket {
			continue
		}
		pid, _ := os.ReadFile(lockPath(namespace))
		seen := Sighting{Namespace: namespace, Log: logPath(namespace)}
		seen.PID, _ = strconv.Atoi(string(pid))
		conn, err := dial(namespace)
		if seen.Listens = err == nil; seen.Listens {
			seen.Status, err = askStatus(ctx, conn)
		}
		// One that is just leaving is no fault.
		if !errors.Is(err, errNoGreeting) && !errors.Is(err, fs.ErrNotExist) {
			sightings = append(sightings, seen)
		}
	}
	return sightings
}

func askStatus(ctx context.Context, conn net.Conn) (*Status, error) {
	patience, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	reply, err := exchange(patience, conn, []byte(`{"status":true}`))
	if err != nil && patience.Err() != nil {
		return nil, patience.Err()
	}
	var status Status
	if err == nil {
		err = json.Unmarshal(reply.Data, &status)
	}
	if err != nil {
		return nil, err
	}
	return &status, nil
}

// RemoveSocket removes a namespace's socket, unless a daemon listens on it by now.
func RemoveSocket(ctx context.Context, namespace string) error {
	unlock, err := lockStart(ctx, namespace)
	if err != nil {
		return err
	}
	defer unlock()
	if conn, err := dial(namespace); err == nil {
		return conn.Close()
	}
	return os.Remove(places.Socket(namespace))
}
