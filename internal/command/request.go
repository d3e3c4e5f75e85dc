package command

import (
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/session"
	"abrowse/internal/statefile"
)

// Options are the flags that every command takes.
type Options struct {
	Session           string `json:"session" name:"session" env:"AGENT_BROWSER_SESSION" default:"default" placeholder:"NAME" help:"The session to use."`
	SessionID         string `json:"sessionId,omitzero" name:"session-id" placeholder:"ID" help:"Fail unless the session is still the one that was listed with this id."`
	Namespace         string `json:"namespace" name:"namespace" env:"AGENT_BROWSER_NAMESPACE" default:"default" placeholder:"NAME" help:"Keeps a daemon and its sessions apart from the others."`
	Timeout           *int   `json:"timeout,omitzero" name:"timeout" env:"AGENT_BROWSER_DEFAULT_TIMEOUT" range:"1,3600000" placeholder:"MS" help:"The longest that a command may take (default 25000)."`
	Settle            *int   `json:"settle,omitzero" name:"settle" range:"0,600000" placeholder:"MS" help:"The longest wait for the page to settle (default 5000; 0 for none)."`
	MinWait           int    `json:"minWait,omitzero" name:"min-wait" range:"0,10000" placeholder:"MS" help:"The shortest wait after an action."`
	MaxOutput         *int   `json:"maxOutput,omitzero" name:"max-output" env:"AGENT_BROWSER_MAX_OUTPUT" range:"0,1000000000" placeholder:"N" help:"The most characters of page text (default 30000; 0 for no cap)."`
	ContentBoundaries *bool  `json:"contentBoundaries,omitzero" name:"content-boundaries" env:"AGENT_BROWSER_CONTENT_BOUNDARIES" help:"Fence page text (default true)."`
	AllowSensitive    bool   `json:"allowSensitive,omitzero" name:"allow-sensitive" help:"Let passwords, card numbers and one-time codes be entered."`
	IdleTimeout       string `json:"idleTimeout,omitzero" name:"idle-timeout" env:"AGENT_BROWSER_IDLE_TIMEOUT_MS" placeholder:"TIME" help:"Close the session after this long unused: 10s, 3m, 1h or milliseconds (default 1h; 0 for never)."`
	Headers           string `json:"headers,omitzero" name:"headers" placeholder:"JSON" help:"With open, tab new and read: headers for that address's origin, and for no other."`
	ColorScheme       string `json:"colorScheme,omitzero" name:"color-scheme" env:"AGENT_BROWSER_COLOR_SCHEME" oneof:"dark,light,no-preference" placeholder:"SCHEME" help:"dark, light or no-preference, from this command on."`
	InputMode         string `json:"inputMode,omitzero" name:"input-mode" oneof:"instant,smooth,human" placeholder:"MODE" help:"How the pointer travels from now on: instant, smooth or human."`

	session.Binding
}

// A Step is a command with its input.
type Step struct {
	Command string         `json:"command"`
	Input   jsontext.Value `json:"input"`
}

// NewStep pairs a command's name with its input struct.
func NewStep(name string, input any) Step {
	// An input struct holds nothing that JSON cannot.
	encoded, _ := json.Marshal(input, jsontext.AllowInvalidUTF8(true))
	return Step{name, encoded}
}

// A Request is what a front end sends to the daemon.
type Request struct {
	Step
	Options Options         `json:"options"`
	Format  boundary.Format `json:"format"`
	// Dir is the caller's working folder.
	Dir string `json:"dir"`
	// Preferences are launch options that count only when a session is created.
	Preferences session.Binding `json:"preferences,omitzero"`
	// Existing keeps any command from starting a session.
	Existing bool    `json:"existing,omitzero"`
	Phrases  Phrases `json:"phrases,omitzero"`
	// StateKey encrypts saved logins. It comes from the caller's environment.
	StateKey statefile.Key `json:"stateKey,omitzero"`
	// Confinement is set for an MCP client.
	Confinement *Confinement `json:"confinement,omitzero"`
}

// Phrases are the next steps that each front end spells in its own way.
type Phrases struct {
	AnswerDialog string `json:"answerDialog,omitzero"`
	// SwitchTab has a %s for the tab's id, and Continue one for a ref.
	SwitchTab string `json:"switchTab,omitzero"`
	Continue  string `json:"continue,omitzero"`
}

func (o Options) maxOutput() int {
	if o.MaxOutput == nil {
		return browser.DefaultMaxOutput
	}
	return *o.MaxOutput
}

// Patience is how long one call to the browser may take.
func (o Options) Patience() time.Duration {
	if o.Timeout == nil {
		return browser.DefaultTimeout
	}
	return milliseconds(*o.Timeout)
}

func (r Request) settings() browser.Settings {
	o := r.Options
	settings := browser.Settings{
		Timeout: o.Patience(), MinWait: milliseconds(o.MinWait), MaxOutput: browser.None,
		AllowSensitive: o.AllowSensitive, WebOnly: r.Format == boundary.Model || r.Confinement != nil,
	}
	if most := o.maxOutput(); most > 0 {
		// The address, the title and the notices share the cap with the snapshot.
		settings.MaxOutput = most - min(most/10, 600)
	}
	if o.Settle != nil {
		if settings.Settle = milliseconds(*o.Settle); settings.Settle == 0 {
			settings.Settle = browser.None
		}
	}
	return settings
}

func (o Options) idle() (*time.Duration, error) {
	text := strings.ToLower(strings.TrimSpace(o.IdleTimeout))
	if text == "" {
		return nil, nil
	}
	if _, err := strconv.Atoi(text); err == nil {
		text += "ms"
	}
	idle, err := time.ParseDuration(text)
	if err != nil || idle < 0 {
		return nil, invalid("The idle timeout %q is not a length of time. Write 10s, 3m, 1h, or milliseconds.", o.IdleTimeout)
	}
	return &idle, nil
}

func milliseconds(count int) time.Duration { return time.Duration(count) * time.Millisecond }

func invalid(format string, args ...any) error {
	return browser.Errorf(browser.CodeInvalidInput, format, args...)
}
