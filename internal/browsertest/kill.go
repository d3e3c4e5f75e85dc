package browsertest

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// KillDaemon ends the daemon of the sandbox's default namespace as a crash would. It skips the test where there is no /proc to find it in.
func (s *Sandbox) KillDaemon() {
	s.t.Helper()
	if runtime.GOOS != "linux" {
		s.t.Skip("the daemon is found through /proc")
	}
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		read := func(name string) []string {
			content, _ := os.ReadFile(filepath.Join("/proc", process.Name(), name))
			return strings.Split(strings.TrimSuffix(string(content), "\x00"), "\x00")
		}
		pid, err := strconv.Atoi(process.Name())
		if err != nil || !slices.Equal(read("cmdline"), []string{s.Binary, "daemon", "--namespace", "default"}) || !slices.Contains(read("environ"), "HOME="+s.Home) {
			continue
		}
		_ = syscall.Kill(pid, syscall.SIGKILL)
		Eventually(s.t, "the daemon ends", func() bool {
			conn, err := net.Dial("unix", filepath.Join(s.Home, "abrowse", "run", "default.sock"))
			return err != nil || conn.Close() != nil
		})
		return
	}
	s.t.Fatal("the sandbox has no daemon")
}
