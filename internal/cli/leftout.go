package cli

import (
	"slices"
	"strings"

	"abrowse/browser"
)

// A leftOut is a setting of agent-browser's that the command at hand does not declare.
type leftOut struct {
	// flag, variable and key are its names on the command line, in the environment and in a config file.
	flag, short, variable, key string
	isSwitch                   bool
	// holds are the values that ask for what abrowse does anyway. A switch that is off always does.
	holds []string
	// advice completes the refusal.
	advice string
	// moot is set if it serves only a command that is refused itself, so that a
	// variable or a config file which sets it earns a warning and stops nothing.
	moot bool
	// serves names the only verb that has it, if one does.
	serves string
}

const (
	noChat      = "There is no chat: let your own agent call abrowse, or use `abrowse mcp`."
	noIOS       = "There is no iOS provider. For a phone's screen and touch in Chromium, use `set device`."
	noPlugins   = "There are no plugins."
	noStream    = "There is no streaming port. To watch a session, use `abrowse dashboard`."
	noRemoteUse = "The dashboard is served on loopback only."
)

var on = []string{"true"}

var leftOutSettings = []leftOut{
	{flag: "provider", short: "p", variable: "PROVIDER", key: "provider", advice: "There are no cloud or iOS providers. Reach a remote browser with --cdp wss://…."},
	{flag: "engine", variable: "ENGINE", key: "engine", holds: []string{"chrome"}, advice: "There is no Lightpanda or Obscura. Choose a browser with --browser."},
	{variable: "PLUGINS", key: "plugins", holds: []string{"[]"}, advice: noPlugins},
	{flag: "enable", variable: "ENABLE", key: "enable", holds: []string{"react-devtools", "react"}, advice: "The react commands work without it, and there is no other feature to enable."},
	{flag: "no-ca-cert", variable: "CLEAR_CA_CERT", key: "clearCaCert", isSwitch: true, advice: "A session keeps its --ca-cert. Close it, and open it without that."},
	{flag: "no-pin-tab", isSwitch: true, advice: "A session always keeps to its own tabs."},
	{flag: "pin-tab", variable: "PIN_TAB", key: "pinTab", isSwitch: true, holds: on},
	{flag: "use-system-ca", variable: "USE_SYSTEM_CA", key: "useSystemCa", isSwitch: true, holds: on},
	{flag: "no-webmcp", variable: "NO_WEBMCP", key: "noWebmcp", isSwitch: true, holds: on},
	{flag: "device", variable: "IOS_DEVICE", key: "device", advice: noIOS, moot: true},
	{variable: "IOS_UDID", advice: noIOS, moot: true},
	{variable: "OBSCURA_STEALTH", isSwitch: true, advice: "There is no Obscura.", moot: true},
	{flag: "model", key: "model", advice: noChat, moot: true},
	{flag: "verbose", short: "v", isSwitch: true, advice: noChat, moot: true},
	{flag: "quiet", short: "q", isSwitch: true, advice: noChat, moot: true},
	{variable: "STREAM_PORT", advice: noStream, moot: true},
	{variable: "STREAM_QUALITY", advice: noStream, moot: true},
	{variable: "STREAM_MAX_WIDTH", advice: noStream, moot: true},
	{variable: "STREAM_MAX_HEIGHT", advice: noStream, moot: true},
	{flag: "allowed-origins", variable: "DASHBOARD_ALLOWED_ORIGINS", advice: noRemoteUse, moot: true},
	{variable: "STATE_EXPIRE_DAYS", advice: "Saved logins are never deleted unasked: run `state clean --older-than DAYS`.", moot: true},
	{variable: "SKILLS_DIR", advice: "The guide is built in.", moot: true},
	{flag: "annotate", variable: "ANNOTATE", key: "annotate", isSwitch: true, serves: "screenshot"},
	{flag: "screenshot-dir", variable: "SCREENSHOT_DIR", key: "screenshotDir", serves: "screenshot"},
	{flag: "screenshot-quality", variable: "SCREENSHOT_QUALITY", key: "screenshotQuality", serves: "screenshot"},
	{flag: "screenshot-format", variable: "SCREENSHOT_FORMAT", key: "screenshotFormat", serves: "screenshot"},
}

var leftOutVerbs = []struct{ name, advice string }{
	{"chat", noChat},
	{"auth", "There is no vault of passwords. Sign in once with --headed, and keep the login with --restore or --profile."},
	{"plugin", noPlugins},
	{"plugins", noPlugins},
	{"device", noIOS},
	{"swipe", noIOS + " Then use scroll or drag."},
	{"stream", noStream},
	{"webmcp", "A page's WebMCP tools are not offered. Act on the page itself."},
	{"inspect", "The browser opens no debugging port. Open the session with --headed, and DevTools in its window."},
	{"get cdp-url", "The browser opens no debugging port, which any local program could use. Send single commands with `cdp`, or start a browser yourself and use --cdp."},
	{"addinitscript", "Give scripts with --init-script when the session is opened."},
	{"removeinitscript", "A session keeps its --init-script. Close it, and open it without that."},
	{"upgrade", "Upgrade abrowse the way that you installed it."},
	{"mcp call", "Each tool is also a command: run that instead."},
}

func unsupported(name, advice string) error {
	return browser.Errorf(browser.CodeUnsupported, "abrowse does not support %s. %s", name, advice)
}

// leftOutFlag returns nil unless the word is one of the flags above.
func leftOutFlag(spelled string) *leftOut {
	at := slices.IndexFunc(leftOutSettings, func(s leftOut) bool {
		return (s.flag != "" && spelled == "--"+s.flag) || (s.short != "" && spelled == "-"+s.short)
	})
	if at < 0 {
		return nil
	}
	return &leftOutSettings[at]
}

// meet answers a setting that was given under the name.
func (line *commandLine) meet(s *leftOut, name, value string) error {
	isFlag := strings.HasPrefix(name, "--")
	switch value = strings.ToLower(strings.TrimSpace(value)); {
	case slices.Contains(s.holds, value), s.isSwitch && value == "false":
	case s.serves != "" && s.serves != line.verb.Name:
		if isFlag {
			line.warnings = append(line.warnings, name+" has no effect on "+line.verb.Name+": it is for "+s.serves+".")
		}
	case s.moot && !isFlag:
		line.warnings = append(line.warnings, name+" is unsupported, and has no effect. "+s.advice)
	default:
		return unsupported(name, s.advice)
	}
	return nil
}

// refuseLeftOutVerb gives way to a declared verb of at least as many words.
func refuseLeftOutVerb(words []string, declaredLength int) error {
	for _, each := range leftOutVerbs {
		if count := matchedWords(each.name, words); count > declaredLength {
			return unsupported("`"+each.name+"`", each.advice)
		}
	}
	return nil
}
