package places

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"
)

func TestRuntimeIsWhereTheLibraryPutsIt(t *testing.T) {
	home := t.TempDir()
	if err := os.Mkdir(filepath.Join(home, "here"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(xdg.Reload)
	t.Setenv("AGENT_BROWSER_SOCKET_DIR", "")
	values := []string{"", "relative", "/nonexistent", home + "/here/", "~/here", "$HOME/here", "~/absent"}
	for _, homeValue := range []string{home, ""} {
		for _, runtime := range values {
			for _, state := range values {
				t.Setenv("HOME", homeValue)
				t.Setenv("XDG_RUNTIME_DIR", runtime)
				t.Setenv("XDG_STATE_HOME", state)
				xdg.Reload()
				want := xdg.RuntimeDir
				if _, err := os.Stat(want); err != nil {
					want = xdg.StateHome
				}
				if want = filepath.Join(want, "abrowse", "run"); Runtime() != want || Home() != xdg.Home {
					t.Errorf("home %q, runtime %q, state %q: got %s in %s, want %s in %s", homeValue, runtime, state, Runtime(), Home(), want, xdg.Home)
				}
			}
		}
	}
}
