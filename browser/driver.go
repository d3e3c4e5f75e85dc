package browser

import "context"

// A Driver is one session's hold on a browser. It knows only the tabs that
// the session owns.
//
// Driver and Tab are all that an engine must offer. Whatever else it can do,
// it offers through the optional interfaces in capabilities.go.
type Driver interface {
	// NewTab opens a tab at the address. It returns once the page has begun
	// to load.
	NewTab(ctx context.Context, url string) (Tab, error)
	// Tabs lists the session's open tabs, popups included, oldest first. It is
	// asked after every action, so it answers from memory.
	Tabs() []Tab
	// Close lets go of the tabs and of all else that the driver holds.
	Close(ctx context.Context) error
}

// A Frame is a document in which a script can run.
type Frame interface {
	// Run evaluates a JavaScript expression whose value is a string. A driver
	// may repeat a Run whose answer was lost: the page script answers a
	// repeated call from memory.
	Run(ctx context.Context, expression string) (string, error)
}

// A Tab is one page. Its methods fail with CodeTabGone once it is closed.
type Tab interface {
	Frame
	// Info describes the tab without running a script in it.
	Info(ctx context.Context) (TabInfo, error)
	// Navigate returns once the new document has replaced the old one.
	Navigate(ctx context.Context, url string) error
	Close(ctx context.Context) error
}

// TabInfo is what a browser knows about a tab.
type TabInfo struct {
	// TargetID is the browser's own name for the tab.
	TargetID string `json:"targetId"`
	URL      string `json:"url"`
	Title    string `json:"title"`
}
