package dashboard_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"abrowse/internal/browsertest"
)

func get(t *testing.T, address, host, origin string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if request.Host = host; origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(content)
}

func start(t *testing.T, sandbox *browsertest.Sandbox, args ...string) *url.URL {
	t.Helper()
	address, err := url.Parse(fmt.Sprint(sandbox.OK(append([]string{"dashboard"}, args...)...)["url"]))
	if err != nil || address.Hostname() != "127.0.0.1" || address.Fragment != "" {
		t.Fatalf("the address is %v (%v)", address, err)
	}
	return address
}

func TestNothingIsServedWithoutTheTokenOrToAnotherSite(t *testing.T) {
	t.Parallel()
	sandbox := browsertest.NewSandbox(t)
	t.Cleanup(func() { sandbox.Run("dashboard", "stop") })
	address := start(t, sandbox)
	own, page := "http://"+address.Host, address.String()
	for _, c := range []struct {
		address, host, origin string
		served                bool
	}{
		{page, "", "", true},
		{strings.TrimSuffix(page, "/"), "", "", true},
		{page + "main.js", "", own, true},
		{page, "localhost:" + address.Port(), "", true},
		{own + "/", "", "", false},
		{own + "/main.js", "", "", false},
		{own + "/" + strings.Repeat("A", 26) + "/", "", "", false},
		{page[:len(page)-2] + "/", "", "", false},
		{page, "other.test:" + address.Port(), "", false},
		{page, "127.0.0.1", "", false},
		{page, "", "http://other.test", false},
		{page, "", "http://127.0.0.1:1", false},
		{page, "", "null", false},
	} {
		status, body := get(t, c.address, c.host, c.origin)
		if (status == http.StatusOK) != c.served || (!c.served && (status != http.StatusForbidden || strings.Contains(body, address.Path))) {
			t.Errorf("%+v gave %d: %.100s", c, status, body)
		}
	}
	for _, c := range []struct {
		path, origin string
		served       bool
	}{{address.Path, own, true}, {address.Path, "", false}, {address.Path, "http://other.test", false}, {"/", own, false}} {
		conn, response, err := websocket.DefaultDialer.Dial("ws://"+address.Host+c.path+"live", http.Header{"Origin": {c.origin}})
		if (err == nil) != c.served {
			t.Fatalf("the socket for %+v gave %v", c, err)
		}
		if _ = response.Body.Close(); conn != nil {
			_ = conn.Close()
		}
	}
}

func TestStartAndStop(t *testing.T) {
	t.Parallel()
	sandbox := browsertest.NewSandbox(t)
	t.Cleanup(func() {
		sandbox.Run("dashboard", "stop")
		sandbox.Run("dashboard", "stop", "--namespace", "other")
	})
	first := start(t, sandbox, "start")
	if again := start(t, sandbox, "start", "--port", first.Port()); *again != *first {
		t.Errorf("a second start gave %v, not %v", again, first)
	}
	if other := start(t, sandbox, "--namespace", "other"); other.Port() == first.Port() || other.Path == first.Path {
		t.Errorf("another namespace got %v beside %v", other, first)
	}
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	refuses := func(want string, args ...string) {
		t.Helper()
		if reply := sandbox.Call(args...); reply.Success || !strings.Contains(reply.Code+reply.Error, want) {
			t.Errorf("%v gave %+v, want %q", args, reply, want)
		}
	}
	refuses("dashboard stop", "dashboard", "--port", port)
	refuses("from 1 to 65535", "dashboard", "--port", "0")
	refuses("loopback only", "dashboard", "start", "--allowed-origins", "https://other.test")
	refuses("abrowse dashboard", "stream", "enable")

	if sandbox.OK("dashboard", "stop")["stopped"] != true || sandbox.OK("dashboard", "stop")["stopped"] != false {
		t.Error("only the first stop should find a dashboard")
	}
	refuses("port_in_use", "dashboard", "--port", port)
	next := start(t, sandbox)
	if status, _ := get(t, "http://"+next.Host+first.Path, "", ""); status != http.StatusForbidden {
		t.Errorf("the token of the start before gave %d", status)
	}
}
