package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// processes lists the live processes that were started from the home, and
// their descendants. Daemons detach, so they are known by the home's path,
// which is in their command line and in no other.
func (h *Home) processes() ([]int, error) {
	listing, err := exec.Command("ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,command=").Output()
	if err != nil {
		return nil, fmt.Errorf("list processes: %w", err)
	}
	var found []int
	others := map[int][]int{}
	for line := range strings.Lines(string(listing)) {
		var pid, parent int
		var state string
		if _, err := fmt.Sscan(line, &pid, &parent, &state); err != nil || state[0] == 'Z' {
			continue
		}
		if strings.Contains(line, h.Dir+"/") {
			found = append(found, pid)
		} else {
			others[parent] = append(others[parent], pid)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, others[found[i]]...)
	}
	return found, nil
}

// EndProcesses returns once nothing runs in the home.
func (h *Home) EndProcesses() error {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		pids, err := h.processes()
		for _, pid := range pids {
			_ = syscall.Kill(pid, signal) // It may have ended by itself.
		}
		for deadline := time.Now().Add(5 * time.Second); len(pids) > 0 && time.Now().Before(deadline); {
			time.Sleep(30 * time.Millisecond)
			pids, err = h.processes()
		}
		if len(pids) == 0 {
			return err
		}
	}
	return fmt.Errorf("processes of %s did not end", h.Dir)
}

// Megabytes sums the proportional set size of all that runs in the home.
func (h *Home) Megabytes() (float64, error) {
	pids, err := h.processes()
	if err != nil {
		return 0, err
	}
	total := 0
	for _, pid := range pids {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid)) // One that has ended holds nothing.
		_, rest, _ := strings.Cut(string(rollup), "\nPss:")
		var kilobytes int
		if _, err := fmt.Sscan(rest, &kilobytes); err == nil {
			total += kilobytes
		}
	}
	if total == 0 {
		return 0, errors.New("PSS is reported only by Linux")
	}
	return float64(total) / 1024, nil
}
