package native

import (
	"os"
	"strings"
	"testing"
)

// These run the worker in the real osascript. They send no Apple event, and so need no permission.

func TestRealWorkspaceFindsApps(t *testing.T) {
	worker := NewWorker("/usr/bin/osascript")
	defer worker.Close()
	apps := newWorkspace(worker)

	path, err := apps.locate(t.Context(), "com.apple.Safari")
	if _, missing := os.Stat(path); err != nil || missing != nil {
		t.Errorf("Safari is at %q, %v", path, err)
	}
	const absent = "test.abrowse.absent"
	if path, err := apps.locate(t.Context(), absent); path != "" || err != nil {
		t.Errorf("an absent app is at %q, %v", path, err)
	}
	if pid, err := apps.pid(t.Context(), absent); pid != 0 || err != nil {
		t.Errorf("an absent app has pid %d, %v", pid, err)
	}
}

func TestRealWorkerReadsLongLines(t *testing.T) {
	worker := NewWorker("/usr/bin/osascript")
	defer worker.Close()
	req := request{Operation: "locate", App: "com.apple.Safari", Args: []string{strings.Repeat("Zoë 🚀", 100_000)}}
	for range 2 {
		var path string
		if err := worker.call(t.Context(), req, worker.Patience, &path); err != nil || !strings.HasSuffix(path, "Safari.app") {
			t.Fatalf("got %q, %v", path, err)
		}
	}
}
