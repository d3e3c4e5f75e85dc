package credentials_test

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"abrowse/browser/credentials"
)

func TestTextLosesItsCredentialsAndNothingElse(t *testing.T) {
	for text, want := range map[string]string{
		`https://ann:pw@a.test/x?q=1&access_token=abc#id_token=def`: `https://•@a.test/x?q=1&access_token=•#id_token=•`,
		`/cb?code=4f9a8b7c6d5e4f3a&state=1`:                         `/cb?code=•&state=1`,
		`user%5Bpassword%5D=a%26b&user%5Bname%5D=ann`:               `user%5Bpassword%5D=•&user%5Bname%5D=ann`,
		`{"accessToken": "a\"b", "pin": 1234, "token_type": "x"}`:   `{"accessToken": "•", "pin": "•", "token_type": "x"}`,
		`{"credentials":{"u":"}","p":[1]},"n":2}`:                   `{"credentials":"•","n":2}`,
		`{"body":"{\"password\":\"abc\",\"n\":1}"}`:                 `{"body":"{\"password\":\"•\",\"n\":1}"}`,
		`{"next":"/a?b=1\u0026token=abc"}`:                          `{"next":"/a?b=1\u0026token=•"}`,
		`{"password":"cut sho`:                                      `{"password":"•`,
		`window.csrfToken = 'abc'; x = {apiKey: 'def'}`:             `window.csrfToken = '•'; x = {apiKey: '•'}`,
		`<input value="abc" type=hidden name="_csrf">`:              `<input value="•" type=hidden name="_csrf">`,
		`<meta name="csrf-token" content="abc"><pin>12</pin>`:       `<meta name="csrf-token" content="•"><pin>•</pin>`,
		`it is eyJhbGciOi.eyJzdWIi.c2ln, Bearer abcdef123456xyz.`:   `it is •, Bearer •`,
		"-----BEGIN EC PRIVATE KEY-----\nMHc\n-----END":             "-----BEGIN EC PRIVATE KEY-----•-----END",
		"form-data; name=\"password\"\r\n\r\nabc\r\n--x":            "form-data; name=\"password\"\r\n\r\n•\r\n--x",

		`/a?code=DE&key=name&author=ann&passenger=2`:              "",
		`{"author":"ann","code":404,"session":null,"auth":false}`: "",
		`<label>Password: <input type=password></label>`:          "",
	} {
		if want == "" {
			want = text
		}
		if got := credentials.NewHider("•", nil).Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestHeadersKeepWhatHelpsToDebug(t *testing.T) {
	for _, c := range [][3]string{
		{"Cookie", "sid=abc; theme=dark", "sid=•; theme=•"},
		{"set-cookie", "sid=abc; Path=/; HttpOnly", "sid=•; Path=/; HttpOnly"},
		{"Authorization", "Bearer abc", "Bearer •"},
		{"X-API-Key", "abc", "•"},
		{"Referer", "https://a.test/?token=abc", "https://a.test/?token=•"},
		{"Access-Control-Allow-Credentials", "true", "true"},
	} {
		if got := credentials.NewHider("•", nil).Header(c[0], c[1]); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}

func TestAKnownSecretIsHiddenUnderAnyName(t *testing.T) {
	hider := credentials.NewHider("•", []string{`p&ss "word"`})
	hider.Learn("Cookie", "theme=dark; sid=0a1b2c3d4e5f6a7b")
	if got := hider.Text(`dark /s/0a1b2c3d4e5f6a7b?x=p%26ss+%22word%22 "p&ss \"word\""`); got != `dark /s/•?x=• "•"` {
		t.Error(got)
	}
}

func TestACodeIsHiddenOnlyAsAWholeValue(t *testing.T) {
	if got := credentials.NewHider("•", []string{"123456"}).Addresses(`{"ts":9123456,"dur":123456,"c":"123456","u":"/?c=123456&d=1234567"}`); got != `{"ts":9123456,"dur":123456,"c":"•","u":"/?c=•&d=1234567"}` {
		t.Error(got)
	}
}

func TestJSONStaysJSONAndLosesItsSecret(t *testing.T) {
	names := rapid.SampledFrom([]string{"token", "password", "apiKey", "client_secret"})
	pieces := rapid.SampledFrom([]string{"a", " ", `"`, `'`, `\`, ":", "=", "?token=", "password", "://", "@", "<pin>", "{", "]", "\n", "é", "Bearer "})
	noise := rapid.Map(rapid.SliceOfN(pieces, 0, 8), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		secret := noise.Draw(t, "before") + "SECRET"
		encoded, _ := json.Marshal(map[string]any{
			"a": noise.Draw(t, "a"), names.Draw(t, "name"): secret, "z": []string{noise.Draw(t, "z"), "/x?token=" + url.QueryEscape(secret)},
		})
		if got := credentials.NewHider("•", nil).Text(string(encoded)); !json.Valid([]byte(got)) || strings.Contains(got, "SECRET") {
			t.Fatalf("%s became %s", encoded, got)
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add(`{"token":[1,"\"]"],"a":"<input name=pwd value='x'>; name="pin"` + "\r\n\r\n://a@ eyJ.. ?sig=")
	f.Fuzz(func(t *testing.T, text string) {
		if got := credentials.NewHider("\x00", nil).Text(text); got != text && !strings.Contains(got, "\x00") {
			t.Fatalf("%q became %q without a mark", text, got)
		}
	})
}
