package tool

// The inputs of the five tools. raycast/src/tools has the same in TypeScript.

// Common is what every tool takes.
type Common struct {
	Session string `json:"session,omitzero"`
}

// OpenBrowser is the input of open-browser.
type OpenBrowser struct {
	Common
	URL     string `json:"url"`
	Profile string `json:"profile,omitzero"`
}

// InspectPage is the input of inspect-page.
type InspectPage struct {
	Common
	Operation       string `json:"operation" oneof:"snapshot,read,get-text,get-html,get-value,get-attribute,get-title,get-url,get-count,get-box,get-styles,is-visible,is-enabled,is-checked,wait-for-selector,wait-for-text,wait-for-url,wait-for-load,wait-for-time,tabs,back,forward,reload,console,errors,screenshot"`
	Target          string `json:"target,omitzero"`
	Attribute       string `json:"attribute,omitzero"`
	Milliseconds    *int   `json:"milliseconds,omitzero" range:"1,10000"`
	InteractiveOnly bool   `json:"interactiveOnly,omitzero"`
	Find            string `json:"find,omitzero"`
	After           string `json:"after,omitzero"`
	IncludeURLs     bool   `json:"includeUrls,omitzero"`
}

// A Step is one action of interact-with-page.
type Step struct {
	Action    string  `json:"action,omitzero" oneof:"click,double-click,fill,type,press,hover,focus,select,check,uncheck,scroll,scroll-into-view,accept-dialog,dismiss-dialog,switch-tab,close-tab,claim-tab"`
	Target    string  `json:"target,omitzero"`
	Value     *string `json:"value,omitzero"`
	Direction string  `json:"direction,omitzero" oneof:"up,down,left,right"`
	Pixels    *int    `json:"pixels,omitzero" range:"1,10000000"`
}

// Asking is what the tools that ask first have in common.
type Asking struct {
	PermissionLevel string `json:"permissionLevel" oneof:"interactive,consequential"`
	WaitAfterMs     *int   `json:"waitAfterMs,omitzero" range:"0,10000"`
}

// InteractWithPage is the input of interact-with-page. It has one action, or steps.
type InteractWithPage struct {
	Common
	Asking
	Step
	Steps []Step `json:"steps,omitzero"`
}

// TypeWithKeyboard is the input of type-with-keyboard.
type TypeWithKeyboard struct {
	Common
	Asking
	Text        string   `json:"text"`
	KeyRefs     []string `json:"keyRefs,omitzero"`
	Submit      bool     `json:"submit,omitzero"`
	SubmitLabel string   `json:"submitLabel,omitzero"`
}

// CloseBrowser is the input of close-browser.
type CloseBrowser struct {
	Common
}
