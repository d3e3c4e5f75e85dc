package har

import (
	"time"

	"abrowse/browser"
)

// The names that begin with an underscore are extensions, spelled as Chrome DevTools reads them.

type archive struct {
	Log struct {
		Version string  `json:"version"`
		Creator creator `json:"creator"`
		Entries []entry `json:"entries"`
	} `json:"log"`
}

type creator struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type entry struct {
	Started  string         `json:"startedDateTime"`
	Time     float64        `json:"time"`
	Request  request        `json:"request"`
	Response response       `json:"response"`
	Cache    struct{}       `json:"cache"`
	Timings  browser.Timing `json:"timings"`
	Peer     string         `json:"serverIPAddress,omitzero"`
	Comment  string         `json:"comment,omitzero"`
	Type     string         `json:"_resourceType"`
	Messages []message      `json:"_webSocketMessages,omitzero"`
}

// part is what a request and a response have in common.
type part struct {
	Protocol    string          `json:"httpVersion"`
	Cookies     []cookie        `json:"cookies"`
	Headers     browser.Headers `json:"headers"`
	HeadersSize int             `json:"headersSize"`
	BodySize    int             `json:"bodySize"`
}

type request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	part
	Query []browser.Header `json:"queryString"`
	Body  *postData        `json:"postData,omitzero"`
}

type response struct {
	Status     int    `json:"status"`
	StatusText string `json:"statusText"`
	part
	Content     content `json:"content"`
	RedirectURL string  `json:"redirectURL"`
	Transferred int64   `json:"_transferSize"`
	Failure     string  `json:"_error,omitzero"`
}

type cookie struct {
	Name     string    `json:"name"`
	Value    string    `json:"value"`
	Path     string    `json:"path,omitzero"`
	Domain   string    `json:"domain,omitzero"`
	Expires  time.Time `json:"expires,omitzero"`
	HTTPOnly bool      `json:"httpOnly,omitzero"`
	Secure   bool      `json:"secure,omitzero"`
}

type postData struct {
	MediaType string `json:"mimeType"`
	Text      string `json:"text"`
	Encoding  string `json:"_encoding,omitzero"`
}

type content struct {
	Size      int    `json:"size"`
	MediaType string `json:"mimeType"`
	Text      string `json:"text,omitzero"`
	Encoding  string `json:"encoding,omitzero"`
}

type message struct {
	Type   string  `json:"type"`
	Time   float64 `json:"time"`
	Opcode int     `json:"opcode"`
	Data   string  `json:"data"`
}
