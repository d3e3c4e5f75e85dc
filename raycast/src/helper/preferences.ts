import { getPreferenceValues } from "@raycast/api";

export function preferences(): Preferences {
  return getPreferenceValues<Preferences>();
}

/** The preferences as flags of `abrowse tool`, which applies them to new sessions only. */
export function preferenceFlags(overrides: Partial<Preferences> = {}): string[] {
  const chosen = { ...preferences(), ...overrides };
  const launch = chosen.useRunningBrowser
    ? { browser: "extension" }
    : {
        browser: chosen.browserApplication?.path,
        profile: chosen.browserProfile?.trim(),
        "data-dir": chosen.browserDataDirectory,
        headed: String(chosen.showBrowserWindow),
      };
  return Object.entries({ ...launch, "min-wait": chosen.postInteractionDelayMs })
    .filter(([, value]) => value)
    .map(([flag, value]) => `--${flag}=${value}`);
}
