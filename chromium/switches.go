package chromium

import (
	"os"
	"slices"
	"strings"
)

const (
	viewportWidth  = 1280
	viewportHeight = 720
)

const inProcessGPU = "--in-process-gpu"

// environmentFor keeps a browser from crashing as it starts. Its graphics code sets this variable for a moment, and
// adding one makes glibc move the environment under the threads that read it. Changing one that is there does not.
func environmentFor(switches []string) []string {
	if slices.Contains(switches, inProcessGPU) {
		return append([]string{"VK_ICD_FILENAMES=/dev/null"}, os.Environ()...)
	}
	return os.Environ()
}

// switchesFor returns the command line. dataDir is the caller's profile folder or a temporary one.
func switchesFor(options Options, dataDir string) []string {
	switches := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + dataDir, "--no-startup-window",
		"--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen", "--hide-crash-restore-bubble",
		// Sync from a copy of a profile would write to the person's account.
		"--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--disable-default-apps", "--disable-breakpad",
		"--disable-component-extensions-with-background-pages", "--disable-field-trial-config",
		// A covered window must keep running, and a busy page must not raise a dialog.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-hang-monitor", "--disable-prompt-on-repost", "--disable-ipc-flooding-protection", "--disable-popup-blocking",
	}
	disabled := []string{
		// A killed Chrome would leave a clone of its bundle behind.
		"MacAppCodeSignClone",
		// These cost a process for each session, or for each window.
		"SpareRendererForSitePerProcess", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
		// A cached or prerendered page is swapped in without the events of a load.
		"BackForwardCache", "Prerender2",
		// Input sent before a page's first paint would be dropped.
		"PaintHolding",
		"Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication",
	}
	if options.DataDir == "" {
		// A profile's cookies can only be read with the real keychain; a fresh session should not ask for it.
		switches = append(switches, "--use-mock-keychain", "--password-store=basic")
	}
	if !options.Headed {
		switches = append(switches, "--headless", "--mute-audio",
			// Without a real mouse, pages would think that nothing can hover.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
	}
	if !options.Headed && !options.ShowScrollbars {
		switches = append(switches, "--hide-scrollbars")
	}
	if !options.Headed && !options.WebGPU {
		switches = append(switches, "--disable-gpu", inProcessGPU)
	}
	if os.Geteuid() == 0 {
		switches = append(switches, "--no-sandbox")
	}
	var enabled []string
	for _, arg := range options.allArgs() {
		// The browser heeds only the last of these.
		if features, ok := strings.CutPrefix(arg, "--disable-features="); ok {
			disabled = append(disabled, features)
		} else if features, ok := strings.CutPrefix(arg, "--enable-features="); ok {
			enabled = append(enabled, features)
		} else {
			switches = append(switches, arg)
		}
	}
	if enabled != nil {
		switches = append(switches, "--enable-features="+strings.Join(enabled, ","))
	}
	switches = append(switches, confiningSwitches(options.allowed)...)
	return append(switches, "--disable-features="+strings.Join(disabled, ","))
}
