package cli

import (
	"cmp"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"abrowse/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// TestScripts runs the built program as a person at a shell would. Each script has a session of its own, and:
//
//	$SITE, $OTHER   its folder, served as two different sites; /echo shows a request, and /away?to= redirects
//	$TLS, ca.pem    an HTTPS server, and the certificate that vouches for it
//	$PROXY          a proxy that wants ida:s3cret, and answers every request itself
//	ref NAME TEXT   puts the ref on the line of the last output that holds TEXT into $NAME
func TestScripts(t *testing.T) {
	sandbox := browsertest.NewSandbox(t)
	bin := t.TempDir()
	for _, name := range []string{"abrowse", "agent-browser"} {
		if err := os.Symlink(sandbox.Binary, filepath.Join(bin, name)); err != nil {
			t.Fatal(err)
		}
	}
	secure := httptest.NewUnstartedServer(http.HandlerFunc(echo))
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	proxy := httptest.NewServer(http.HandlerFunc(serveProxy))
	t.Cleanup(func() { secure.Close(); proxy.Close() })

	testscript.Run(t, testscript.Params{Dir: "testdata/scripts", Cmds: map[string]func(*testscript.TestScript, bool, []string){"ref": takeRef}, Setup: func(env *testscript.Env) error {
		mux := http.NewServeMux()
		mux.Handle("/", http.FileServer(http.Dir(env.WorkDir)))
		mux.HandleFunc("/echo", echo)
		mux.HandleFunc("/away", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
		site := httptest.NewServer(mux)
		env.Defer(site.Close)
		env.Vars = append(append(env.Vars, sandbox.Env...),
			"PATH="+bin+":"+os.Getenv("PATH"), "AGENT_BROWSER_SESSION="+filepath.Base(env.WorkDir),
			"SITE="+site.URL, "OTHER="+strings.Replace(site.URL, "127.0.0.1", "localhost", 1), "TLS="+secure.URL, "PROXY="+proxy.Listener.Addr().String())
		return os.WriteFile(filepath.Join(env.WorkDir, "ca.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600)
	}})
}

func echo(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain")
	_, _ = fmt.Fprintf(w, "key=%s agent=%s", cmp.Or(r.Header.Get("X-Key"), "none"), r.UserAgent())
}

func serveProxy(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("ida:s3cret")):
		w.Header().Set("Proxy-Authenticate", `Basic realm="proxy"`)
		w.WriteHeader(http.StatusProxyAuthRequired)
	case r.URL.Path == "/login" && r.Header.Get("Authorization") == "":
		w.Header().Set("WWW-Authenticate", `Basic realm="site"`)
		http.Error(w, "the site got no login", http.StatusUnauthorized)
	default:
		_, _ = fmt.Fprint(w, "proxied ", r.URL)
	}
}

func takeRef(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(regexp.QuoteMeta(args[1]) + `.*ref=(e\d+)`).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("no ref follows %s", args[1])
	}
	ts.Setenv(args[0], "@"+found[1])
}
