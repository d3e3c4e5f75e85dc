package session

import (
	"iter"
	"reflect"
	"strings"
	"sync"

	"abrowse/browser"
)

// A Binding is the options that a session keeps from its first command until it
// is closed. In a later command, one that is left out means unchanged.
type Binding struct {
	Browser        string `json:"browser,omitzero" name:"browser" env:"ABROWSE_BROWSER" placeholder:"NAME_OR_PATH" help:"chrome, chromium, brave, edge, vivaldi, dia, safari, extension (your running browser), or an application's path."`
	ExecutablePath string `json:"executablePath,omitzero" name:"executable-path" env:"AGENT_BROWSER_EXECUTABLE_PATH" placeholder:"PATH" help:"The Chromium executable to run."`
	Headed         *bool  `json:"headed,omitzero" name:"headed" env:"AGENT_BROWSER_HEADED" help:"Show the browser's window."`
	Profile        string `json:"profile,omitzero" name:"profile" env:"AGENT_BROWSER_PROFILE" placeholder:"NAME_OR_PATH" help:"A browser profile to copy, a Dia space, or a folder to keep a profile in."`
	DataDir        string `json:"dataDir,omitzero" name:"data-dir" placeholder:"DIR" help:"The browser's data directory, if its profiles are not found."`
	AllowedDomains string `json:"allowedDomains,omitzero" name:"allowed-domains" env:"AGENT_BROWSER_ALLOWED_DOMAINS" placeholder:"LIST" help:"The only hosts that the session may reach, such as example.com,*.example.com."`
	ActionPolicy   string `json:"actionPolicy,omitzero" name:"action-policy" env:"AGENT_BROWSER_ACTION_POLICY,AGENT_BROWSER_POLICY" placeholder:"FILE" help:"A JSON file of the actions to allow, deny and confirm."`
	ConfirmActions string `json:"confirmActions,omitzero" name:"confirm-actions" env:"AGENT_BROWSER_CONFIRM_ACTIONS" placeholder:"LIST" help:"The actions that wait for confirm or deny, such as eval,download."`

	State            string `json:"state,omitzero" name:"state" env:"AGENT_BROWSER_STATE" placeholder:"FILE" help:"Start with the logins in this storage-state file."`
	Restore          string `json:"restore,omitzero" name:"restore" aliases:"session-name" bare:"true" env:"AGENT_BROWSER_RESTORE,AGENT_BROWSER_SESSION_NAME" placeholder:"[NAME]" help:"Load and save the session's logins under this name (default: the session's)."`
	RestoreSave      string `json:"restoreSave,omitzero" name:"restore-save" env:"AGENT_BROWSER_RESTORE_SAVE" oneof:"auto,always,never" placeholder:"WHEN" help:"auto (the default: not after a failed load or check), always or never."`
	RestoreCheckURL  string `json:"restoreCheckUrl,omitzero" name:"restore-check-url" env:"AGENT_BROWSER_RESTORE_CHECK_URL" placeholder:"PATTERN" help:"The address that shows that restored logins work."`
	RestoreCheckText string `json:"restoreCheckText,omitzero" name:"restore-check-text" env:"AGENT_BROWSER_RESTORE_CHECK_TEXT" placeholder:"TEXT" help:"The text that shows it."`
	RestoreCheckFn   string `json:"restoreCheckFn,omitzero" name:"restore-check-fn" env:"AGENT_BROWSER_RESTORE_CHECK_FN" placeholder:"SCRIPT" help:"The JavaScript expression that shows it."`
	AutosaveInterval *int   `json:"autosaveInterval,omitzero" name:"autosave-interval" env:"AGENT_BROWSER_AUTOSAVE_INTERVAL_MS" range:"0,86400000" placeholder:"MS" help:"How often --restore saves (default 30000; 0 for only at the end)."`

	CDP         string `json:"cdp,omitzero" name:"cdp" env:"AGENT_BROWSER_CDP" placeholder:"PORT_OR_URL" help:"Work in the running browser at this debugging port or address."`
	CDPHeaders  string `json:"cdpHeaders,omitzero" name:"cdp-headers" env:"AGENT_BROWSER_CDP_HEADERS" placeholder:"JSON" help:"Headers for the --cdp address, such as Authorization."`
	AutoConnect *bool  `json:"autoConnect,omitzero" name:"auto-connect" env:"AGENT_BROWSER_AUTO_CONNECT" help:"Work in the running browser that has remote debugging on."`

	Launch
}

var bindingFields = sync.OnceValue(func() []reflect.StructField { return reflect.VisibleFields(reflect.TypeFor[Binding]()) })

// options yields each option, those of embedded structs too.
func (b *Binding) options() iter.Seq2[reflect.StructField, reflect.Value] {
	return func(yield func(reflect.StructField, reflect.Value) bool) {
		for _, field := range bindingFields() {
			if !field.Anonymous && !yield(field, reflect.ValueOf(b).Elem().FieldByIndex(field.Index)) {
				return
			}
		}
	}
}

func isAmbient(option reflect.StructField) bool { return option.Tag.Get("ambient") != "" }

func isSet(value reflect.Value) bool { return !value.IsZero() && !reflect.Indirect(value).IsZero() }

func (b Binding) headed() bool { return b.Headed != nil && *b.Headed }

// conflict refuses an option that differs from the one that the session was opened with.
func (b Binding) conflict(name string, given Binding) error {
	given = b.withoutAppRespelling(given)
	if b.sameEndpoint(given) {
		given.CDP, given.CDPHeaders = "", ""
	} else if b.CDP != "" && given.CDP != "" {
		// A token's letter case counts.
		b.CDP = ""
	}
	bound := reflect.ValueOf(b)
	for field, value := range given.options() {
		if !value.IsZero() && !isAmbient(field) && !sameOption(bound.FieldByIndex(field.Index), value) {
			return browser.Errorf(CodeSessionConflict, "Session %q was opened with another --%s, and keeps it. Close the session first, or use another name.", name, field.Tag.Get("name"))
		}
	}
	return nil
}

func sameOption(bound, given reflect.Value) bool {
	switch {
	case given.Kind() == reflect.String:
		return strings.EqualFold(strings.TrimSpace(bound.String()), strings.TrimSpace(given.String()))
	case given.Kind() == reflect.Pointer && bound.IsNil():
		return given.Elem().IsZero()
	}
	return reflect.DeepEqual(bound.Interface(), given.Interface())
}

// over fills the options that b leaves out from defaults.
func (b Binding) over(defaults Binding) Binding {
	for field, value := range b.options() {
		if value.IsZero() {
			value.Set(reflect.ValueOf(defaults).FieldByIndex(field.Index))
		}
	}
	return b
}
