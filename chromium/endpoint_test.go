package chromium_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"abrowse/browser"
	"abrowse/chromium"
)

func TestEndpointsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"9222": "http://127.0.0.1:9222", "\ufeff :9222\r\n": "http://127.0.0.1:9222", "LOCALHOST:9222/": "http://127.0.0.1:9222",
		"WS://localhost:9222/devtools/browser/hush": "http://127.0.0.1:9222", "[::1]:9222": "http://[::1]:9222",
		"wss://Pool.example.com?token=hush": "wss://pool.example.com", "wss://me:hush@pool.example.com:8443/hush": "wss://pool.example.com:8443",
		"ws://localhost:3000?token=hush": "ws://localhost:3000",

		"": "", "0": "", "65536": "", "-1": "", "hush": "", "ftp://hush": "", "wss://?token=hush": "", "wss://pool:hush": "", "a b": "",
		"ws://localhost:9222/devtools/page/hush": "",
	} {
		endpoint, err := chromium.ParseEndpoint(typed, nil)
		if want == "" && (browser.CodeOf(err) != browser.CodeInvalidInput || strings.Contains(err.Error(), "hush")) {
			t.Errorf("%q: got %v (%v)", typed, endpoint, err)
		}
		if want != "" && (err != nil || endpoint.String() != want || endpoint.IsLocal() != strings.HasPrefix(want, "http:")) {
			t.Errorf("%q: got %v (%v), want %s", typed, endpoint, err, want)
		}
	}
	for name, value := range map[string]string{"": "hush", "a b": "hush", "X-Key": "hush\r\nHost: other", "Upgrade": "hush"} {
		if _, err := chromium.ParseEndpoint("9222", map[string]string{name: value}); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("header %q: got %v", name, err)
		}
	}
}

func FuzzEndpointShowsNoToken(f *testing.F) {
	f.Add("wss://pool.example.com/chromium")
	f.Add("9222")
	f.Add("me:word@[::1]:1")
	f.Fuzz(func(t *testing.T, typed string) {
		endpoint, err := chromium.ParseEndpoint(typed+"?token=hush", nil)
		if err == nil && !strings.Contains(strings.ToLower(typed), "hush") && strings.Contains(endpoint.String(), "hush") {
			t.Fatal(endpoint)
		}
	})
}

func TestFailuresToConnectNameTheCauseAndNoToken(t *testing.T) {
	var elsewhere int
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { elsewhere++ }))
	defer other.Close()
	answers := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch strings.Split(r.URL.Path, "/")[1] {
		case "denied":
			http.Error(w, r.URL.String(), http.StatusUnauthorized)
		case "busy":
			http.Error(w, r.URL.String(), http.StatusTooManyRequests)
		case "moved":
			http.Redirect(w, r, other.URL, http.StatusFound)
		case "points":
			_, _ = io.WriteString(w, `{"webSocketDebuggerUrl":"ws`+strings.TrimPrefix(other.URL, "http")+`/devtools/browser/x"}`)
		case "garbled":
			conn, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(conn, r.URL.String()+"\r\n\r\n")
			_ = conn.Close()
		}
	})
	plain, untrusted := httptest.NewServer(answers), httptest.NewTLSServer(answers)
	defer plain.Close()
	defer untrusted.Close()
	for address, want := range map[string]string{
		plain.URL + "/denied": "Check the token", plain.URL + "/busy": "no browser free", plain.URL + "/moved": "redirects are not followed",
		plain.URL + "/points": "not as a browser's", plain.URL + "/garbled": "another protocol", untrusted.URL: "not trusted",
	} {
		for _, scheme := range []string{"http", "ws"} {
			remote := chromium.Remote{Address: scheme + strings.TrimPrefix(address, "http") + "?token=hush", Headers: map[string]string{"X-Key": "hush"}}
			err := chromium.Attach(remote, browser.Settings{}).Start(t.Context())
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
				t.Errorf("%s: got %v, want %q", remote.Address, err, want)
			}
		}
	}
	if elsewhere > 0 {
		t.Error("the tokens went to another server")
	}
}

func TestUnansweredPromptEndsWithItsCaller(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan struct{})
	prompt := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(hungUp)
	}))
	defer prompt.Close()
	remote := chromium.Remote{Address: "ws" + strings.TrimPrefix(prompt.URL, "http") + "/devtools/browser/x"}
	if err := chromium.Attach(remote, browser.Settings{}).Start(ctx); err == nil {
		t.Error("it connected")
	}
	<-hungUp
}
