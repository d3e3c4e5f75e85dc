package fakehome

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"abrowse/chromium"
)

// signIn stores a login in each kind of storage, then never stops writing.
// Chromium saves cookies every 30 seconds, or at once after 512 changes.
const signIn = `<script type="module">
localStorage.user = "ida";
const opening = indexedDB.open("app");
opening.onupgradeneeded = () => opening.result.createObjectStore("data");
await new Promise((done) => (opening.onsuccess = done));
const put = (key, value) => new Promise((done) => {
  const change = opening.result.transaction("data", "readwrite");
  change.objectStore("data").put(value, key);
  change.oncomplete = done;
});
await put("token", new Blob(["ida".repeat(50000)]));
for (let n = 0; ; n++) {
  await put("note" + (n % 50), crypto.getRandomValues(new Uint8Array(30000)));
  localStorage.count = n;
  for (let i = 0; i < 20; i++) document.cookie = "noise" + ((n * 20 + i) % 100) + "=" + n + "; Path=/noise; Max-Age=999";
  if (n === 50) fetch("/report?writing");
  await new Promise((done) => setTimeout(done, 10));
}
</script>`

const whoAmI = `<script type="module">
const opening = indexedDB.open("app");
await new Promise((done) => (opening.onsuccess = done));
let token = "none";
try {
  const reading = opening.result.transaction("data").objectStore("data").get("token");
  await new Promise((done) => (reading.onsuccess = done));
  token = (await reading.result.text()).length;
} finally {
  fetch("/report?" + localStorage.user + "," + token);
}
</script>`

func TestCopyOfARunningBrowserIsSignedIn(t *testing.T) {
	newHome(t)
	reports := make(chan string, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/sign-in":
			w.Header().Add("Set-Cookie", "lasting=ida; Max-Age=9999; HttpOnly")
			w.Header().Add("Set-Cookie", "session=ida; HttpOnly")
			_, _ = fmt.Fprint(w, signIn)
		case "/who":
			_, _ = fmt.Fprint(w, whoAmI)
		case "/report":
			reports <- r.URL.RawQuery + " " + r.Header.Get("Cookie")
		}
	}))
	t.Cleanup(site.Close)
	report := func() string {
		select {
		case text := <-reports:
			return text
		case <-time.After(time.Minute):
			return "no report"
		}
	}

	dataDir := t.TempDir()
	startBrowser(t, dataDir, "--profile-directory=Profile 1", site.URL+"/sign-in")
	if got := report(); !strings.HasPrefix(got, "writing") {
		t.Fatal(got)
	}
	for file, text := range map[string]string{
		localState: "Profile 1", "Profile 1/Preferences": `"exit_type":"Crashed"`,
		"Profile 1/Cookies": "lasting", "Profile 1/Local Storage/leveldb/*.log": "ida",
	} {
		awaitOnDisk(t, filepath.Join(dataDir, file), text)
	}

	profile, err := Search{DataDir: dataDir}.Find("profile 1")
	check(t, err)
	for range 2 {
		dir := t.TempDir()
		check(t, profile.CopyTo(t.Context(), dir))
		stop := startBrowser(t, dir, append(profile.LaunchArgs(), site.URL+"/who")...)
		if got, want := report(), "ida,150000 lasting=ida; session=ida"; got != want {
			t.Errorf("the copy reports %q, want %q", got, want)
		}
		stop()
	}
}

func startBrowser(t *testing.T, dataDir string, args ...string) (stop func()) {
	t.Helper()
	executable, err := chromium.Find(os.Getenv("AGENT_BROWSER_EXECUTABLE_PATH"))
	check(t, err)
	process := exec.Command(executable, append([]string{
		"--headless", "--no-sandbox", "--no-first-run", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
		"--password-store=basic", "--use-mock-keychain", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + dataDir,
	}, args...)...)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// With a pipe for its output, Wait also waits for the browser's children.
	process.Stderr = new(strings.Builder)
	process.WaitDelay = 5 * time.Second
	check(t, process.Start())
	stop = func() {
		if process.ProcessState == nil {
			_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
			_ = process.Wait()
		}
	}
	t.Cleanup(stop)
	return stop
}

// awaitOnDisk waits for the browser, which saves on timers of its own.
func awaitOnDisk(t *testing.T, pattern, text string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if data, _ := os.ReadFile(path); strings.Contains(string(data), text) {
				return
			}
		}
	}
	t.Fatalf("%s never held %s", pattern, text)
}
